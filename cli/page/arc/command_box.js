// The ARC's command box, which sends a line as it would be typed in the shell.
import { byId, fill, form, html } from "dbu/common/dom";
import { send } from "dbu/play/send";

/** @type {string[]} */
const history = [];
let position = 0;

/** @param {KeyboardEvent} event */
function recall(event) {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  position = Math.max(0, Math.min(history.length, position + step));
  box.value = history[position] ?? "";
}

const box = html("input", {
  type: "text",
  name: "line",
  class: "wide",
  placeholder: "› Type a command",
  "aria-label": "Command",
  autocapitalize: "off",
  spellcheck: "false",
  onkeydown: recall,
});

/** @param {string} line */
function runLine(line) {
  if (!line.trim()) return;
  // The address of a Discord webhook is a secret.
  position = /\/webhooks\//i.test(line) ? history.length : history.push(line);
  send({ line }, () => {
    if (box.value === line) box.value = "";
  });
}

export function mountCommandBox() {
  fill(
    byId("console"),
    form(({ line }) => runLine(line), box, html("button", {}, "Send")),
  ).hidden = false;
}
