// The ARC's command box, and the replies to any command.
import { button, byId, fill, form, html } from "dbu/dom";
import { reasonOf } from "dbu/table";

/** @import { Values } from "dbu/dom" */
/** @import { Playhead } from "dbu/playhead" */
/** @import { Table } from "dbu/table" */

/** @param {Playhead} playhead @param {Table} table */
export function mountConsole(playhead, table) {
  const output = html("pre", { id: "reply", role: "alert", hidden: true });
  const ways = html("div", { id: "ways", class: "row" });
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

  /** @param {string} command */
  function suggest(command) {
    box.value = command;
    box.focus();
  }

  /** @param {Refusal} refusal @param {Said} said */
  const waysOut = ({ waivable, way_out: way }, said) => [
    way &&
      button([`${way.advice}: `, html("code", {}, way.command)], () => suggest(way.command), {
        title: "Put it in the command box",
      }),
    waivable && button("Do it anyway", () => send(typeof said === "string" ? `${said} --force` : [...said, "--force"])),
  ];

  /** @param {Said} said @returns {Promise<boolean>} */
  async function send(said) {
    const reply = await table.command(said);
    const failed = "error" in reply;
    output.textContent = failed ? reasonOf(reply) : reply.lines.join("\n");
    output.hidden = !output.textContent;
    output.className = failed ? "refused" : "";
    fill(ways, failed && reply.refusal && waysOut(reply.refusal, said));
    if (!failed && !playhead.atHead) playhead.open(playhead.film.head);
    return !failed;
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
  fill(byId("console"), output, ways, form(submit, box, html("button", {}, "Send"))).hidden = false;
  return send;
}
