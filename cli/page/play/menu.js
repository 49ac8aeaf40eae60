// The table's options as buttons, each with its cost.
import { button, html } from "dbu/common/dom";
import { state, update } from "dbu/common/store";

/** @typedef {(option: Option) => void} Choose */

const MOST_WITHOUT_TABS = 6;

/** Those with the same reason share one line of it. @param {Unavailable[]} unavailable */
const unavailableRows = (unavailable) =>
  [...new Set(unavailable.map((it) => it.reason))].map((reason) =>
    html(
      "div",
      { key: reason, class: "unavailable", role: "group", "aria-label": reason },
      unavailable.map((it) => it.reason === reason && html("button", { key: it.id, disabled: true }, it.title)),
      html("small", {}, reason),
    ),
  );

/** @param {Option[]} options @param {Choose} choose @param {Option} [primary] @param {Unavailable[]} [unavailable] */
export function optionButtons(options, choose, primary, unavailable = []) {
  const buttons = options.map((option) => {
    const { id, title, needs, cost, about } = option;
    const label = [needs ? `${title}…` : title, cost && [" ", html("small", {}, cost)]];
    return button(label, () => choose(option), { key: id, title: about, class: option === primary && "primary" });
  });
  return html("div", { class: "offers" }, buttons, unavailableRows(unavailable));
}

/** @param {Option[]} options @param {Unavailable[]} [unavailable] @returns {[group: string, Option[], Unavailable[]][]} */
const grouped = (options, unavailable = []) =>
  [...new Set([...options, ...unavailable].map((it) => it.group))].map((group) => [
    group,
    options.filter((it) => it.group === group),
    unavailable.filter((it) => it.group === group),
  ]);

/** The arrows go to the next tab, where they would otherwise step through the story. @param {KeyboardEvent & { currentTarget: Element }} event */
function stepTabs(event) {
  const { key, currentTarget: tab } = event;
  if (key !== "ArrowLeft" && key !== "ArrowRight") return;
  event.stopPropagation();
  const next = key === "ArrowLeft" ? tab.previousElementSibling : tab.nextElementSibling;
  if (!(next instanceof HTMLElement)) return;
  next.focus();
  next.click();
}

/** @param {string[]} names @param {string} current @param {(name: string) => void} choose */
export const tabButtons = (names, current, choose) =>
  names.map((name) =>
    button(name, () => choose(name), {
      key: name,
      role: "tab",
      "aria-selected": `${name === current}`,
      onkeydown: stepTabs,
    }),
  );

/** For a small screen, a long menu shows one group at a time. @param {Option[]} options @param {Choose} choose @param {Unavailable[]} [unavailable] */
export function menu(options, choose, unavailable = []) {
  if (options.length + unavailable.length <= MOST_WITHOUT_TABS)
    return optionButtons(options, choose, undefined, unavailable);
  const groups = grouped(options, unavailable);
  const [current, shown, lacking] = groups.find(([name]) => name === state.menuGroup) ?? groups[0];
  const names = groups.map(([name]) => name);
  const tabs = tabButtons(names, current, (menuGroup) => update({ menuGroup }));
  return [html("div", { class: "tabs", role: "tablist" }, tabs), optionButtons(shown, choose, undefined, lacking)];
}
