// The map tools, in a rail beside the map, each with a key of its own.
import { icon } from "dbu/arc/icons";
import { chooseTool } from "dbu/arc/tools";
import { button, byId, html, within } from "dbu/common/dom";
import { mount, state } from "dbu/common/store";
import { board, playhead } from "dbu/play/context";

/** @type {Record<string, string | undefined>} */
const SHORTCUTS = {
  move: "M",
  attack: "A",
  push: "U",
  place: "P",
  ground: "G",
  environment: "E",
  weather: "W",
  light: "L",
  wall: "B",
  door: "D",
  erase: "X",
  character: "C",
  feature: "F",
  bring: "I",
};

/** The first tool selects and drags pieces, so it needs no selection. @param {Form} tool @param {number} index */
const isUsable = (tool, index) => playhead.atHead && (index === 0 || Boolean(tool.click));

/** Draws the tool buttons. Pressing the chosen tool goes back to the first. @param {State} state */
function rail({ tools, tool: chosen = 0 }) {
  const held = tools?.data?.map[chosen]?.click ? chosen : 0;
  return tools?.data?.map.map((it, index) =>
    button(icon(it.key), () => chooseTool(index === held ? 0 : index), {
      key: it.key,
      class: "icon",
      disabled: !isUsable(it, index),
      title: `${it.title} (${SHORTCUTS[it.key]})${it.click || index === 0 ? "" : ": select a piece first"}`,
      "data-tool": it.key,
      "aria-label": it.title,
      "aria-keyshortcuts": SHORTCUTS[it.key],
      "aria-pressed": `${index === held}`,
    }),
  );
}

/** Chooses a tool by its key, and focuses the map so that the arrow keys work at once. @param {KeyboardEvent} event */
function onShortcut(event) {
  const typing = within(event, "input:not([type=checkbox], [type=range]), select, textarea");
  if (typing || document.querySelector("dialog:modal") || event.ctrlKey || event.altKey || event.metaKey) return;
  const tools = state.tools?.data?.map ?? [];
  const index = tools.findIndex((it, at) => isUsable(it, at) && SHORTCUTS[it.key] === event.key.toUpperCase());
  if (index < 0) return;
  chooseTool(index);
  board.node.focus({ preventScroll: true });
}

export function mountRail() {
  const host = html("div", { id: "rail", role: "group", "aria-label": "Map tools" });
  byId("field").prepend(host);
  mount(host, rail);
  addEventListener("keydown", onShortcut);
}
