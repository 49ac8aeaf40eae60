// The menu that chooses a house rule's form, on a fight's page and a campaign's.
import { html } from "dbu/common/dom";
import { state, update } from "dbu/common/store";

/** @param {Form[]} forms @returns {[menu: HTMLSelectElement, chosen: Form]} */
export function houseMenu(forms) {
  const chosen = state.houseForm ?? 0;
  /** @param {Event & { currentTarget: HTMLSelectElement }} event */
  const onchange = (event) => update({ houseForm: event.currentTarget.selectedIndex });
  const options = forms.map(({ title }, index) => html("option", { selected: index === chosen }, title));
  return [html("select", { "aria-label": "What it changes", onchange }, options), forms[chosen]];
}
