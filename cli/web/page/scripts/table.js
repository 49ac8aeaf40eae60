// The connection to a live table.

const TRIES = 4;

export class Table {
  // A stream that reconnects sends all the frames again, so nothing that was missed stays missed.
  constructor(film, onUpdate, onConnection) {
    this.film = film;
    const listen = () => {
      const stream = new EventSource("events");
      stream.onmessage = ({ data }) => {
        const update = JSON.parse(data);
        onConnection(update.error);
        if (!update.error) onUpdate(update);
      };
      stream.onerror = () => {
        onConnection("Reconnecting…");
        if (stream.readyState === EventSource.CLOSED) setTimeout(listen, 3000);
      };
    };
    listen();
  }

  async ask(route, body, tries = 1) {
    try {
      const headers = { "Content-Type": "application/json" };
      return await (await fetch(route, { method: "POST", headers, body: JSON.stringify(body) })).json();
    } catch {
      if (tries === 1) return { error: "The table cannot be reached. Look at the story before you try again." };
      await new Promise((done) => setTimeout(done, 400));
      return this.ask(route, body, tries - 1);
    }
  }

  // The id lets the table apply it once, however often it is sent.
  write(route, body) {
    const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
    return this.ask(route, { ...body, id, seen: this.film.seen }, TRIES);
  }

  // A typed line, or its words.
  command(said) {
    return this.write("command", typeof said === "string" ? { line: said } : { words: said });
  }
}
