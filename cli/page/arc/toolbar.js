// The buttons above the ARC's map, and the hint or preview beneath it.

import { icon } from "dbu/arc/icons";
import { importButton, mountImporting } from "dbu/arc/importing";
import { mountRail } from "dbu/arc/rail";
import { pauseButton } from "dbu/arc/requests";
import { chooseRewind, confirmRewind, mountRewind } from "dbu/arc/rewind";
import { currentTool, currentTools, resetTool } from "dbu/arc/tools";
import { endTurnButton } from "dbu/arc/turn";
import { button, byId, html } from "dbu/common/dom";
import { mount, state, update } from "dbu/common/store";
import { currentOrder } from "dbu/play/choices";
import { playhead } from "dbu/play/context";
import { declaredForm, fieldInput, readFields } from "dbu/play/fields";
import { loadError } from "dbu/play/loader";
import { figureList, previewBody } from "dbu/play/preview";
import { send } from "dbu/play/send";

/** The fields of the chosen tool. A brush remembers its last values. @param {Form} tool */
function toolForm(tool) {
  const kept = state.preset ?? state.brushes?.[tool.key] ?? {};
  /** @param {Field} field */
  const draw = (field) => {
    const node = fieldInput(field);
    const input = node.querySelector("input") ?? node;
    if (field.name in kept) Reflect.set(input, field.kind === "toggle" ? "checked" : "value", kept[field.name]);
    return node;
  };
  /** @param {Event & { currentTarget: HTMLFormElement }} event */
  const oninput = ({ currentTarget: form }) =>
    tool.keeps && update({ brushes: { ...state.brushes, [tool.key]: readFields(form, tool.fields) } });
  const key = JSON.stringify([tool.click, state.preset]);
  const attributes = { id: "tool", key, "aria-label": `${tool.title} tool`, oninput };
  const heading = tool.keeps && html("strong", {}, tool.title);
  return declaredForm(tool, (command) => send(command, () => resetTool(tool)), attributes, heading, draw);
}

/** @param {State} state */
function toolbar({ inbox, tools }) {
  const [{ atHead }, tool] = [playhead, currentTool()];
  /** @param {"undo" | "redo"} type @param {string} title */
  const historyButton = (type, title) =>
    button(icon(type), () => send({ request: { type } }), {
      class: "icon",
      disabled: !atHead,
      title,
      "aria-label": title,
    });
  return [
    endTurnButton(),
    historyButton("undo", "Undo"),
    historyButton("redo", "Redo"),
    button("Rewind…", chooseRewind, { title: "Go back to a round or a turn" }),
    pauseButton(inbox),
    importButton(),
    loadError(tools),
    atHead && tool && toolForm(tool),
  ];
}

/** @param {State} state */
function caption({ frame, preview }) {
  if (!frame) return null;
  if (!playhead.atHead) return "This is the past. Go back to now, or rewind to play on from here.";
  if (currentOrder() || !currentTools()) return null;
  const shown = figureList(preview?.figures) || previewBody(preview);
  if (shown) return html("span", { class: preview?.refused && "refused" }, shown);
  const tool = currentTool();
  if (!tool) return "Click a character or a Feature to select it, or drag it.";
  return tool.keeps ? `${tool.hint} To stop, press Escape or the tool again.` : tool.hint;
}

/** @param {State} state */
const rewindButton = ({ frame }) =>
  frame && !playhead.atHead && button("Rewind to here", () => confirmRewind(frame.entry), { class: "primary" });

export function mountToolbar() {
  byId("toolbar").hidden = byId("preview").hidden = false;
  mount(byId("toolbar"), toolbar);
  mountRail();
  mountRewind();
  mountImporting();
  mount(byId("preview"), caption);
  mount(byId("rewind"), rewindButton);
}
