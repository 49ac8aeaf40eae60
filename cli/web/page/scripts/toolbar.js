// The ARC's mouse: the selection, the tool in hand, and the preview of what a click would do.
import { drawQuestion, mountConsole } from "dbu/console";
import { sketch } from "dbu/cues";
import { button, byId, classes, fill, html, svg } from "dbu/dom";
import { things } from "dbu/film";
import { areaOf, pathOf } from "dbu/geometry";
import { TOOLS, answering } from "dbu/tools";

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

export class Toolbar {
  #main = html("div", { class: "row" });
  #fields = html("form", { class: "row", onsubmit: (event) => event.preventDefault() });
  #tool = TOOLS.Move;
  #asked = 0;

  constructor(playhead, board, table) {
    Object.assign(this, { playhead, board, table, send: mountConsole(playhead, table) });
    fill(byId("toolbar"), this.#main, this.#fields).hidden = byId("preview").hidden = false;
    playhead.addEventListener("moment", () => this.#follow());
    board.node.onpointermove = (event) => event.pointerType === "mouse" && this.#point(event);
    board.node.onpointerleave = (event) => event.pointerType === "mouse" && this.#clear();
    board.node.onpointerdown = (event) => (this.from = this.#tool.drags ? board.squareAt(event) : null);
    board.node.onpointerup = (event) => event.button === 0 && this.#click(event);
    byId("roster").onclick = ({ target }) => this.#select(target.closest("li")?.dataset.name);
    addEventListener("keydown", ({ key }) => key === "Escape" && this.#take(TOOLS.Move));
  }

  get #view() {
    const { scene } = this.playhead;
    const body = scene.get(`c:${this.who}`) ?? scene.get(`f:${this.who}`);
    const cast = things(scene, "c").map(([name]) => name);
    return { ...scene.get("turn"), grid: scene.get("map").grid, who: this.who, body: body?.life ? body : null, cast };
  }

  #usable(tool) {
    const { body, grid } = this.#view;
    return (
      this.playhead.atHead &&
      (grid || !tool.needsGrid) &&
      (!tool.needs || Boolean(body && (tool.needs === "body" || body.at)))
    );
  }

  #follow() {
    const { acting } = this.#view;
    if (this.playhead.atHead && String(acting) !== this.acting) {
      this.acting = String(acting);
      this.who = acting[0] ?? this.who;
      if (!this.#tool.once) this.#tool = TOOLS.Move;
    }
    this.#take(this.#tool.fields ? this.#tool : TOOLS.Move);
  }

  #select(name) {
    this.who = name ?? this.who;
    this.#take(this.#usable(this.#tool) && !this.#tool.once ? this.#tool : TOOLS.Move);
  }

  #take(tool) {
    const [{ playhead }, view] = [this, this.#view];
    const [past, fields] = [!playhead.atHead, this.#usable(tool) ? tool.fields(view) : []];
    const command = (label, words, more) => button(label, () => this.send(words), { disabled: past, ...more });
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
    if (wanted !== this.fields) {
      const more = tool.selects &&
        view.body &&
        !past && [
          view.body.at && [
            about("Up", "move", "--up", "1"),
            about("Down", "move", "--down", "1"),
            about("Stand", "stand"),
          ],
          about("Remove", "remove"),
        ];
      fill(this.#fields, tool.needs && view.body && html("b", {}, view.who), fields.map(input), more);
      this.fields = wanted;
    }
    fill(
      byId("rewind"),
      past &&
        command("Rewind to here", ["rewind", String(playhead.frame.entry)], { class: "primary", disabled: false }),
    );
    drawQuestion(
      !past && view.question,
      this.send,
      view.grid &&
        ((choice) => {
          this.#tool = answering(choice);
          this.#clear();
        }),
    );
    this.#clear();
  }

  #clear() {
    const { body, grid } = this.#view;
    this.#asked += 1;
    this.pointed = null;
    fill(
      this.board.hints,
      body && this.playhead.atHead && svg("path", { class: "selection", d: pathOf(areaOf(body)) }),
    );
    let hint = this.#usable(this.#tool)
      ? (!grid && this.#tool.gridless) || this.#tool.hint
      : "Click a character or a Feature to select it.";
    if (!this.playhead.atHead) hint = "This is the past. Go back to now, or rewind to play on from here.";
    Object.assign(byId("preview"), { textContent: hint, className: "" });
  }

  // What a click here would do: { select } or { words }.
  #meaning(event) {
    const square = this.board.squareAt(event);
    const under = event.target.closest(".token, .feature")?.dataset.name;
    if (!square || !this.playhead.atHead) return {};
    if (!this.#usable(this.#tool) || (this.#tool.selects && under)) return { square, select: under };
    const values = Object.fromEntries(new FormData(this.#fields));
    return { square, words: this.#tool.words(values, { ...this.#view, square, under, from: this.from }) };
  }

  async #point(event) {
    const { square, words } = this.#meaning(event);
    if (this.pointed === String([square, words])) return;
    this.#clear();
    this.pointed = String([square, words]);
    if (!words) return;
    const corners = [this.from ?? square, square];
    const block = [Math.min, Math.max].flatMap((end) => [0, 1].map((axis) => end(...corners.map((at) => at[axis]))));
    const [cursor, asked] = [svg("path", { class: "cursor", d: pathOf([block]) }), this.#asked];
    this.board.hints.append(cursor);
    await new Promise((done) => setTimeout(done, 40));
    const reply = asked === this.#asked && (await this.table.ask("preview", { words }));
    if (asked !== this.#asked) return;
    cursor.setAttribute("class", classes("cursor", reply.error && "refused"));
    this.board.hints.append(fill(svg("g"), sketch(this.board, reply.cues ?? [])));
    Object.assign(byId("preview"), {
      textContent: reply.error?.replace("To waive that, add --force.", "") ?? reply.text,
      className: reply.error ? "refused" : "",
    });
  }

  async #click(event) {
    const [{ square, select, words }, tool] = [this.#meaning(event), this.#tool];
    this.from = null;
    if (select) return this.#select(select);
    // A finger cannot hover, so its first tap previews and its second confirms.
    if (event.pointerType !== "mouse" && this.pointed !== String([square, words])) return this.#point(event);
    if (!words || !(await this.send(words)) || !tool.once) return;
    this.who = words[1];
    this.#take(TOOLS.Move);
  }
}
