// The open question, with the answers that the table offers.
import { button, byId, fill, form, html } from "dbu/dom";
import { reasonOf } from "dbu/table";

/** @import { Table } from "dbu/table" */

export class Banner {
  #node = byId("banner");
  /** The frame whose question is shown. @type {Frame | undefined} */
  #frame;

  /**
   * `pick` has the next click on the map finish an answer.
   * @param {Table} table @param {(said: Said) => void} send @param {(words: Words) => void} pick
   */
  constructor(table, send, pick) {
    this.table = table;
    this.send = send;
    this.pick = pick;
  }

  /** @param {Frame | undefined} now None while the past is shown. @param {Turn} view */
  draw(now, { question }) {
    this.#node.hidden = !now || !question;
    this.#node.className = "";
    if (now === this.#frame) return;
    this.#frame = now;
    if (now && question) this.#offer(question);
  }

  /** @param {Question} question */
  async #offer(question) {
    // A reply that comes late fills a row that has left the page.
    const [prompt, row] = [html("p", {}, question.prompt), html("div", { class: "row" })];
    fill(this.#node, prompt, row);
    const reply = await this.table.options();
    if ("error" in reply) {
      fill(
        row,
        html("span", { class: "refused" }, reasonOf(reply)),
        button("Try again", () => this.#offer(question)),
      );
      return;
    }
    if (reply.options.length > 1) prompt.append(html("b", {}, ` ${question.who} chooses:`));
    fill(
      row,
      reply.options.map((option, n) => this.#answer(option, !n && "primary")),
    );
  }

  /** @param {Choice} option @param {string | false} look */
  #answer({ title, words, needs, cost }, look) {
    const price = cost && [" ", html("small", {}, cost)];
    if (needs && needs !== "square") {
      const placeholder = needs === "faces" ? "7 3" : title;
      const box = html("input", { type: "text", name: "given", required: true, placeholder, "aria-label": title });
      return form(({ given }) => this.send([...words, given]), box, html("button", { class: look }, "Answer", price));
    }
    if (!needs) return button([title, price], () => this.send(words), { class: look });
    const aim = () => {
      this.#node.className = "aside";
      this.pick(words);
    };
    return button([`${title}…`, price], aim, { class: look });
  }
}
