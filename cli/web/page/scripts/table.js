// The connection to a live table.

/** @import { Film } from "dbu/film" */

const TRIES = 4;
const UNREACHED = "The table cannot be reached.";

/** @param {Failure} failure */
export const reasonOf = ({ error, refusal }) => refusal?.reason ?? error;

export class Table {
  /**
   * A stream that reconnects sends all the frames again, so nothing that was missed stays missed.
   * @param {Film} film @param {(update: Update) => void} onUpdate @param {(trouble?: string) => void} onConnection
   */
  constructor(film, onUpdate, onConnection) {
    this.film = film;
    const listen = () => {
      const stream = new EventSource("events");
      stream.onmessage = ({ data }) => {
        /** @type {Update | Failure} */
        const update = JSON.parse(data);
        if ("error" in update) return onConnection(update.error);
        onConnection();
        onUpdate(update);
      };
      stream.onerror = () => {
        onConnection("Reconnecting…");
        if (stream.readyState === EventSource.CLOSED) setTimeout(listen, 3000);
      };
    };
    listen();
  }

  /** @returns {Promise<{ options: Choice[] } | Failure>} */
  options() {
    return fetch("options")
      .then((reply) => reply.json())
      .catch(() => ({ error: UNREACHED }));
  }

  /** @template {keyof Posts} R @param {R} route @param {Posts[R]["sent"]} body @returns {Promise<Reply<R>>} */
  async ask(route, body, tries = 1) {
    try {
      const headers = { "Content-Type": "application/json" };
      return await (await fetch(route, { method: "POST", headers, body: JSON.stringify(body) })).json();
    } catch {
      if (tries === 1) return { error: `${UNREACHED} Look at the story before you try again.` };
      await new Promise((done) => setTimeout(done, 400));
      return this.ask(route, body, tries - 1);
    }
  }

  /**
   * The id lets the table apply it once, however often it is sent.
   * @template {keyof Posts} R @param {R} route @param {Posts[R]["sent"]} body
   */
  write(route, body) {
    const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
    return this.ask(route, { ...body, id, seen: this.film.seen }, TRIES);
  }

  /** @param {Said} said */
  command(said) {
    return this.write("command", typeof said === "string" ? { line: said } : { words: said });
  }
}
