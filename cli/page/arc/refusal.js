// Tells the ARC what a player tried, and why they were told to ask.
import { button, byId, html } from "dbu/common/dom";
import { load, save } from "dbu/common/storage";
import { mount, update } from "dbu/common/store";

const KEY = "dismissed refusal";

/** @param {State} state */
function notice({ refused, dismissedRefusal }) {
  if (!refused || refused.id === dismissedRefusal) return [];
  const dismiss = () => {
    save(KEY, refused.id);
    update({ dismissedRefusal: refused.id });
  };
  return [html("span", {}, refused.text), button("✕", dismiss, { class: "icon", "aria-label": "Dismiss the refusal" })];
}

export function mountRefusal() {
  const panel = html("div", { id: "refused", role: "status" });
  byId("notices").before(panel);
  update({ dismissedRefusal: load(KEY) ?? "" });
  mount(panel, notice, ["refused", "dismissedRefusal"]);
}
