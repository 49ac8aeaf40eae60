// For the ARC: all that one character can do now, as their own seat would offer it, and their sheet.
import { html } from "dbu/dom";
import { grouped, offers } from "dbu/menu";
import { failed } from "dbu/offered";
import { panel } from "dbu/panel";
import { drawSheet } from "dbu/sheet";

/** @import { Take } from "dbu/menu" */
/** @import { Sender } from "dbu/sender" */

/** Gives what opens it. @param {Sender} sender @param {Take} take */
export function mountActions({ table }, take) {
  const show = panel("actions");
  /** @param {Choice} choice */
  const taken = (choice) => {
    show.close();
    take(choice);
  };
  /** @param {string} who */
  return async function open(who) {
    const asked = Promise.all([table.get("reactions", { who }), table.get("sheet", { who })]);
    const [offered, [late, sheets]] = [await table.get("options", { who }), await asked];
    if ("error" in offered)
      return show(
        who,
        failed(offered, () => open(who)),
      );
    const all = [...offered.options, ...("error" in late ? [] : late.options)];
    const groups = grouped(all).map(([name, choices]) => [html("h3", {}, name), offers(choices, taken)]);
    const sheet = !("error" in sheets) && sheets.pages[who];
    show(
      who,
      groups.length ? groups : html("p", {}, "They can do nothing just now."),
      sheet && html("details", {}, html("summary", {}, "Sheet"), drawSheet(sheet)),
    );
  };
}
