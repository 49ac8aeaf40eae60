// "Try it": the server plays the trait in a scratch fight, and this shows what happened.
import { button, classes, html } from "dbu/common/dom";
import { state, update } from "dbu/common/store";
import { reasonOf } from "dbu/common/table";
import { currentCharacter, editorTable } from "dbu/editor/draft";
import { keyOf } from "dbu/editor/parts";

/** @import { Path } from "./wire" */
/** @import { Showing } from "./trials" */

/** The key of a result. It includes the character, so that any edit makes the result stale. @param {Path} path */
const resultKey = (path) => keyOf(path) + JSON.stringify(currentCharacter());

export async function loadStartingPoints() {
  if (state.startingPoints) return;
  const reply = await editorTable().get("editor/starting-points");
  if (!("error" in reply)) update({ startingPoints: reply.starting_points });
}

/** @param {Path} path */
async function tryIt(path) {
  const asked = resultKey(path);
  update({ trial: { asked } });
  const reply = await editorTable().post("editor/try", { value: currentCharacter(), path });
  if (state.trial?.asked !== asked) return;
  await update({ trial: { asked, ...("error" in reply ? { error: reasonOf(reply) } : reply) } });
  document.querySelector(".trial:not(:empty)")?.scrollIntoView({ block: "nearest" });
}

/** @param {Path} path */
export const tryButton = (path) => button("Try it", () => tryIt(path), { class: "primary" });

/** @param {Showing} showing @param {boolean} titled */
function shown({ reading, acted, setting, lines, numbers, remark }, titled) {
  /** @param {"th" | "td"} tag @param {(string | number)[]} cells */
  const row = (tag, ...cells) =>
    html(
      "tr",
      {},
      cells.map((it) => html(tag, {}, String(it))),
    );
  return html(
    "div",
    {},
    titled && html("strong", {}, reading),
    setting.length > 0 && html("small", {}, `To set the scene: ${setting.join(" ")}`),
    numbers.length > 0 &&
      html(
        "table",
        {},
        row("th", "Number", "Without it", "With it"),
        numbers.map((it) => row("td", it.title, it.without, it.value)),
      ),
    html(
      "ol",
      {},
      lines.map((it) =>
        html(
          "li",
          { class: classes(it.own && "own"), title: it.working },
          html(it.own ? "mark" : "span", {}, it.text),
          it.without && html("small", {}, `Without it: ${it.without}`),
        ),
      ),
    ),
    remark && html("p", { class: classes(!acted && "unmet") }, remark),
  );
}

/** @param {Path} path */
export function trial(path) {
  const found = state.trial?.asked === resultKey(path) ? state.trial : undefined;
  const { showings, error } = found ?? {};
  return html(
    "div",
    { class: "trial", role: "status" },
    found && !showings && html("p", { class: classes(error && "unmet") }, error ?? "Setting up a practice fight…"),
    showings?.map((it) => shown(it, showings.length > 1)),
    showings?.some((it) => it.lines.length) &&
      html("small", {}, "A practice fight: nothing is saved. The marked lines are the trait’s doing."),
  );
}
