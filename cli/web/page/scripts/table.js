// What a page asks of a live table.
import { Connection } from "dbu/connection";

/** @import { Film } from "dbu/film" */

const TRIES = 4;
const PATIENCE = 15_000; // On a silent connection, no reply would ever come.
const UNREACHED = "The table cannot be reached.";

/** @param {Failure} failure */
export const reasonOf = ({ error, refusal }) => refusal?.reason ?? error;

export class Table {
  /** @param {Film} film @param {(update: Update) => void} onUpdate @param {(trouble?: string) => void} onTrouble */
  constructor(film, onUpdate, onTrouble) {
    this.film = film;
    new Connection(onUpdate, onTrouble);
  }

  /** @template {keyof Gets} R @param {R} route @returns {Promise<Gets[R] | Failure>} */
  get(route, query = {}) {
    return fetch([route, new URLSearchParams(query).toString()].filter(Boolean).join("?"), {
      signal: AbortSignal.timeout(PATIENCE),
    })
      .then((reply) => reply.json())
      .catch(() => ({ error: UNREACHED }));
  }

  /** @param {string} suffix @param {boolean} whole @returns {Promise<File | Failure>} */
  async download(suffix, whole) {
    try {
      const reply = await fetch(`export?${new URLSearchParams({ as: suffix, copy: whole ? "arc" : "players" })}`);
      if (!reply.ok) return await reply.json();
      const name = reply.headers.get("Content-Disposition")?.split("''")[1] ?? suffix;
      return new File([await reply.blob()], decodeURIComponent(name));
    } catch {
      return { error: UNREACHED };
    }
  }

  options() {
    return this.get("options");
  }

  /** @template {keyof Posts} R @param {R} route @param {Posts[R]["sent"]} body @returns {Promise<Reply<R>>} */
  async ask(route, body, tries = 1) {
    try {
      const headers = { "Content-Type": "application/json" };
      const signal = AbortSignal.timeout(PATIENCE);
      return await (await fetch(route, { method: "POST", headers, signal, body: JSON.stringify(body) })).json();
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
