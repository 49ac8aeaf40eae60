// The ARC's mouse: the selection, the tool in hand, and the preview of what a click would do.
import { mountConsole } from "dbu/console";

import { button, byId, fill, html, svg, valuesOf, within } from "dbu/dom";
import { areaOf, blockBetween, pathOf } from "dbu/geometry";
import { Banner } from "dbu/question";
import { sketch } from "dbu/stage";
import { reasonOf } from "dbu/table";
import { answering, TOOLS } from "dbu/tools";

/** @import { Board, Picked } from "dbu/board" */
/** @import { Attributes } from "dbu/dom" */
/** @import { Playhead } from "dbu/playhead" */
/** @import { Table } from "dbu/table" */
/** @import { Field, Tool, View } from "dbu/tools" */

/** @param {Field} field */
function input([name, label, kind]) {
  if (Array.isArray(kind)) {
    return html(
      "select",
      { name, "aria-label": label },
      kind.map(([value, text]) => html("option", { value }, text)),
    );
  }
  const field = html("input", { name, type: kind, min: 0, placeholder: label, "aria-label": label });
  return kind === "checkbox" ? html("label", {}, field, label) : field;
}

/** @param {Event} event @param {string} selector */
const nameAt = (event, selector) => within(event, selector)?.getAttribute("data-name") ?? "";

export class Toolbar {
  #main = html("div", { class: "row" });
  #fields = html("form", { class: "row", onsubmit: (event) => event.preventDefault() });
  #tool = TOOLS.Move;
  #asked = 0;
  #who = "";
  // What was last drawn, to tell when it changes.
  #drawn = { acting: "", fields: "", pointed: "" };

  /** @param {Playhead} playhead @param {Board} board @param {Table} table */
  constructor(playhead, board, table) {
    this.playhead = playhead;
    this.board = board;
    this.table = table;
    this.send = mountConsole(playhead, table);
    this.banner = new Banner(table, this.send, (words) => {
      this.#tool = answering(words);
      this.#clear();
    });
    fill(byId("toolbar"), this.#main, this.#fields).hidden = byId("preview").hidden = false;
    playhead.addEventListener("moment", () => this.#follow());
    board.picker = {
      drags: () => Boolean(this.#tool.drags),
      point: (pick) => (pick ? this.#point(pick) : this.#clear()),
      choose: (pick) => this.#click(pick),
    };
    byId("roster").onclick = (event) => this.#select(nameAt(event, "li"));
    addEventListener("keydown", ({ key }) => key === "Escape" && this.#take(TOOLS.Move));
  }

  /** @returns {View} */
  get #view() {
    const [{ scene }, who] = [this.playhead, this.#who];
    const body = scene.body(who);
    const selected = { who, body: body?.life ? body : undefined, token: scene.characters.get(who) };
    return { ...scene.turn, ...selected, grid: scene.map.grid, cast: [...scene.characters.keys()] };
  }

  /** @param {Tool} tool */
  #usable({ needs, needsGrid }) {
    const view = this.#view;
    return this.playhead.atHead && (view.grid || !needsGrid) && (!needs || Boolean(view[needs]));
  }

  #follow() {
    const { acting } = this.#view;
    if (this.playhead.atHead && String(acting) !== this.#drawn.acting) {
      this.#drawn.acting = String(acting);
      this.#who = acting[0] ?? this.#who;
      if (!this.#tool.once) this.#tool = TOOLS.Move;
    }
    this.#take(Object.values(TOOLS).includes(this.#tool) ? this.#tool : TOOLS.Move);
  }

  /** @param {string} name */
  #select(name) {
    this.#who = name || this.#who;
    this.#take(this.#usable(this.#tool) && !this.#tool.once ? this.#tool : TOOLS.Move);
  }

  /** @param {Tool} tool */
  #take(tool) {
    const [{ playhead }, view] = [this, this.#view];
    const [past, fields] = [!playhead.atHead, this.#usable(tool) && tool.fields ? tool.fields(view) : []];
    /** @param {string} label @param {Words} words @param {Attributes} [more] */
    const command = (label, words, more) => button(label, () => this.send(words), { disabled: past, ...more });
    /** @param {string} label @param {string} verb @param {string[]} rest */
    const about = (label, verb, ...rest) => command(label, [verb, view.who, ...rest]);
    this.#tool = tool;
    fill(
      this.#main,
      command(view.round ? "End turn" : "Start", [view.round ? "next" : "start"], { class: "primary" }),
      command("Undo", ["undo"]),
      command("Redo", ["redo"]),
      html("span", { class: "gap" }),
      Object.entries(TOOLS).map(([label, it]) =>
        button(label, () => this.#take(it), { disabled: !this.#usable(it), "aria-pressed": String(it === tool) }),
      ),
    );
    // What the ARC has half filled in outlives a step that is played elsewhere.
    const wanted = JSON.stringify([tool.hint, fields, tool.needs && view.who, past]);
    if (wanted !== this.#drawn.fields) {
      const more = tool.selects &&
        view.body &&
        !past && [
          view.token && [
            about("Up", "move", "--up", "1"),
            about("Down", "move", "--down", "1"),
            about("Stand", "stand"),
          ],
          about("Remove", "remove"),
        ];
      fill(this.#fields, tool.needs && view.body && html("b", {}, view.who), fields.map(input), more);
      this.#drawn.fields = wanted;
    }
    fill(
      byId("rewind"),
      past &&
        playhead.frame &&
        command("Rewind to here", ["rewind", String(playhead.frame.entry)], { class: "primary", disabled: false }),
    );
    this.banner.draw(past ? undefined : playhead.frame, view);
    this.#clear();
  }

  #clear() {
    const { body, grid } = this.#view;
    this.#asked += 1;
    this.#drawn.pointed = "";
    fill(
      this.board.hints,
      body && this.playhead.atHead && svg("path", { class: "selection", d: pathOf(areaOf(body)) }),
    );
    let hint = this.#usable(this.#tool)
      ? (!grid && this.#tool.gridless) || this.#tool.hint
      : "Click a character or a Feature to select it.";
    if (!this.playhead.atHead) hint = "This is the past. Go back to now, or rewind to play on from here.";
    fill(byId("preview"), hint).className = "";
  }

  /**
   * What a click here would do.
   * @param {Picked} pick @returns {{ square?: Square, select?: string, words?: Words }}
   */
  #meaning(pick) {
    const { square, from } = pick;
    const [under = ""] = pick.bodies;
    if (!this.playhead.atHead) return {};
    if (!this.#usable(this.#tool) || (this.#tool.selects && under)) return { square, select: under };
    const words = this.#tool.words(valuesOf(this.#fields), { ...this.#view, square, under, from });
    return words ? { square, words } : { square };
  }

  /** @param {Picked} pick */
  async #point(pick) {
    const { square, words } = this.#meaning(pick);
    if (this.#drawn.pointed === String([square, words])) return;
    this.#clear();
    this.#drawn.pointed = String([square, words]);
    if (!square || !words) return;
    const block = blockBetween(pick.from ?? square, square);
    const [cursor, asked] = [svg("path", { class: "cursor", d: pathOf([block]) }), this.#asked];
    this.board.hints.append(cursor);
    await new Promise((done) => setTimeout(done, 40));
    const reply = asked === this.#asked && (await this.table.ask("preview", { words }));
    if (!reply || asked !== this.#asked) return;
    if ("error" in reply) {
      cursor.classList.add("refused");
      fill(byId("preview"), reasonOf(reply)).className = "refused";
    } else {
      this.board.hints.append(svg("g", {}, sketch(this.board, reply.cues)));
      fill(byId("preview"), reply.text);
    }
  }

  /** @param {Picked} pick */
  async #click(pick) {
    const [{ square, select, words }, tool] = [this.#meaning(pick), this.#tool];
    if (select) return this.#select(select);
    // A finger cannot hover, so its first tap previews and its second confirms.
    if (pick.finger && this.#drawn.pointed !== String([square, words])) return this.#point(pick);
    if (!words || !(await this.send(words)) || !tool.once) return;
    this.#who = words[1];
    this.#take(TOOLS.Move);
  }
}
