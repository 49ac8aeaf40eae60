// The ARC's command box, the replies to any command, and the open question.
import { button, byId, fill, form, html } from "dbu/dom";

/** @import { Values } from "dbu/dom" */
/** @import { Playhead } from "dbu/playhead" */
/** @import { Table } from "dbu/table" */

/** @type {Record<string, string | undefined>} */
const LABELS = {
  dodge: "Dodge",
  parry: "Parry",
  "direct-hit": "Take a Direct Hit",
  guard: "Guard",
  none: "Do nothing",
  move: "Move aside…",
  clash: "Might Clash",
  exploit: "Exploit",
  ahead: "Slide ahead",
  slide: "Steer…",
};
const NEED_A_SQUARE = ["move", "slide"];

/** @param {Playhead} playhead @param {Table} table */
export function mountConsole(playhead, table) {
  const output = html("pre", { id: "reply", role: "alert", hidden: true });
  const force = button("Do it anyway", null, { hidden: true });
  const box = html("input", {
    type: "text",
    name: "line",
    class: "wide",
    placeholder: "Any command, or: help",
    "aria-label": "Command",
    autocapitalize: "off",
    spellcheck: "false",
  });
  /** @type {string[]} */
  const past = [];
  let back = 0;

  /** @param {Said} said */
  async function send(said) {
    const reply = await table.command(said);
    const error = "error" in reply ? reply.error : "";
    output.textContent = "error" in reply ? error : reply.lines.join("\n");
    output.hidden = !output.textContent;
    output.className = error ? "refused" : "";
    force.hidden = !error.includes("add --force");
    force.onclick = () => send(typeof said === "string" ? `${said} --force` : [...said, "--force"]);
    if (!error && !playhead.atHead) playhead.open(playhead.film.head);
    return !error;
  }

  /** @param {Values} values */
  async function submit({ line }) {
    if (!line.trim()) return;
    back = past.push(line);
    if ((await send(line)) && box.value === line) box.value = "";
  }

  box.onkeydown = (event) => {
    const way = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!way) return;
    event.preventDefault();
    back = Math.max(0, Math.min(past.length, back + way));
    box.value = past[back] ?? "";
  };
  fill(byId("console"), output, force, form(submit, box, html("button", {}, "Send"))).hidden = false;
  return send;
}

/**
 * `pick` has the next click on the map finish an answer.
 * @param {Question | null} question @param {(said: Said) => void} send @param {false | ((choice: string) => void)} pick
 */
export function drawQuestion(question, send, pick) {
  const banner = byId("banner");
  banner.hidden = !question;
  banner.className = "";
  if (!question) return;
  /** @param {string} option */
  const choose = (option) => {
    if (!pick || !NEED_A_SQUARE.includes(option)) return send(["answer", option]);
    banner.className = "aside";
    return pick(option);
  };
  const faces = html("input", {
    type: "text",
    name: "faces",
    required: true,
    placeholder: "7 3",
    "aria-label": "Faces",
  });
  const answers =
    question.kind === "roll"
      ? form((given) => send(["answer", given.faces]), faces, html("button", { class: "primary" }, "Answer"))
      : html(
          "div",
          { class: "row" },
          question.options?.map((option, n) =>
            button(LABELS[option] ?? option, () => choose(option), { class: !n && "primary" }),
          ),
        );
  fill(
    banner,
    html("p", {}, question.prompt, question.kind !== "roll" && html("b", {}, ` ${question.who} chooses:`)),
    answers,
  );
}
