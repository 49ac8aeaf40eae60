// A button beneath the roster for each of the campaign's characters who can be brought into the fight.
import { chooseTool } from "dbu/arc/tools";
import { button, html } from "dbu/common/dom";
import { mount } from "dbu/common/store";
import { board, playhead } from "dbu/play/context";

/**
 * Chooses the map tool with that name filled in. The map takes the focus, so that the arrow keys work at once.
 * @param {number} tool @param {string} who
 */
function takeUp(tool, who) {
  chooseTool(tool, { who });
  board.node.focus();
}

/** @param {State} state */
function buttons({ tools }) {
  const map = tools?.data?.map ?? [];
  const tool = map.findIndex((it) => it.key === "bring");
  return map[tool]?.fields[0].choices?.map(([who, title]) =>
    button(`Bring in ${title}`, () => takeUp(tool, who), { key: who, disabled: !playhead.atHead }),
  );
}

export function latecomers() {
  const host = html("div", { id: "latecomers", role: "group", "aria-label": "Absent or on the bench" });
  mount(host, buttons, ["frame", "tools"]);
  return host;
}
