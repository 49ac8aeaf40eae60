// The draft's problems, as the editor shows them.
import { classes, html } from "dbu/common/dom";
import { editing, valueAt } from "dbu/editor/draft";
import { same } from "dbu/editor/paths";

/** @import { Path, Problem } from "./wire" */

export function problems() {
  const { draft, tried, copies, schema } = editing();
  return (draft?.problems ?? []).filter(({ path }) => {
    // Do not report an empty field that the user has not reached yet.
    if (path.length === 1 && valueAt(path) === undefined) return tried;
    return copies === 1 || !same(path, [schema.keys.name]); // Copies are numbered, so their name may be in use.
  });
}

/** @param {Problem[]} found */
export const drawProblems = (found) =>
  found.map(({ text, warning }) => html("p", { class: classes("problem", warning && "warning") }, text));

/** The problems of this very path, drawn. @param {Path} path */
export const problemsAt = (path) => drawProblems(problems().filter((it) => same(it.path, path)));
