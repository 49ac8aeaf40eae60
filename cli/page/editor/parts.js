// What the trait builder and the pickers share: cards, and fields that appear when they are asked for.
import { button, html } from "dbu/common/dom";
import { openOnKey } from "dbu/common/focus";
import { afterPress } from "dbu/common/press";
import { state, update } from "dbu/common/store";
import { currentDraft, currentSchema, setAt, valueAt } from "dbu/editor/draft";
import { fieldRow } from "dbu/editor/inputs";
import { isRow, same, startsWith } from "dbu/editor/paths";
import { focusOn, idOf } from "dbu/editor/places";

/** @import { Child } from "dbu/common/dom" */
/** @import { Field, Input, Path, Row } from "./wire" */

/** @param {Path} path */
export const keyOf = (path) => JSON.stringify(path);

/** @param {Path} path @returns {Row} */
export function rowAt(path) {
  const value = valueAt(path);
  return isRow(value) ? value : {};
}

/** The file may hold a list of one as that one. @param {Path} path */
export const listAt = (path) => [valueAt(path) ?? []].flat();

/** The record that a list or a table holds. @param {Input} input */
export function recordIn(input) {
  const inner = input.type === "list" || input.type === "table" ? input.of : input;
  return inner.type === "record" ? currentSchema().records[inner.record] : undefined;
}

/** @param {Path} path */
export const readingAt = (path) => currentDraft()?.readings.find((it) => same(it.path, path));

/** @param {Path} path */
export const hasProblems = (path) => currentDraft()?.problems.some((it) => !it.warning && startsWith(it.path, path));

/** @param {string} wanted @param {unknown[]} taken */
export function freeName(wanted, taken) {
  let name = wanted;
  for (let number = 2; taken.includes(name); number++) name = `${wanted} ${number}`;
  return name;
}

/** Unfolds the card that was just added. @param {Path} path */
export async function openCard(path) {
  await update({ startingAt: undefined });
  focusOn(path);
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.select();
}

/** @param {string} text @param {string} [kind] */
export const badge = (text, kind = "") => html("span", { class: `tag ${kind}` }, text);

/** @param {string} label @param {() => void} remove */
export const removeButton = (label, remove) =>
  button("✕", remove, { class: "remove", "aria-label": label, title: label });

/**
 * A trait, technique or form. Folded, it shows its name and how it reads.
 * @param {{ kind: string, name: string, paths: Path[], key: string, rename: (name: string) => void, remove: () => void }} about
 * @param {Child[]} body
 */
export function card({ kind, name, paths, key, rename, remove }, ...body) {
  const readings = paths.flatMap((it) => readingAt(it) ?? []);
  /** @param {Event & { currentTarget: HTMLInputElement }} event */
  const onchange = ({ currentTarget: box }) =>
    afterPress(() => {
      if (box.value.trim()) rename(box.value.trim());
      else box.value = name;
    });
  return html(
    "details",
    { class: "built", key, "aria-label": name, "data-place": idOf(paths[0]) },
    html(
      "summary",
      {},
      html("strong", {}, name),
      readings[0]?.cost && badge(readings[0].cost, "cost"),
      readings.some((it) => it.reminder) && badge("Reminder"),
      paths.some(hasProblems) && badge("Needs a fix", "wrong"),
      html("span", { class: "reads", "aria-live": "polite" }, readings.flatMap((it) => it.lines).join(" ")),
    ),
    html(
      "div",
      { class: "named" },
      html("label", {}, `${kind} name`, html("input", { type: "text", value: name, maxlength: 80, onchange })),
      button("Remove", remove, { "aria-label": `Remove ${name}` }),
    ),
    body,
  );
}

/**
 * The fields that are in use, each with a way to take it out, and a menu of those that could be added.
 * @param {Field[]} fields @param {Path} path
 * @param {{ add: string, fits?: string[], draw?: (field: Field, path: Path) => Child }} how
 */
export function fieldsInUse(fields, path, { add, fits, draw = fieldRow }) {
  const asked = state.askedFields ?? [];
  /** @param {Field} field */
  const inUse = ({ name }) => name in rowAt(path) || asked.includes(keyOf([...path, name]));
  const offered = fields.filter((it) => !inUse(it) && (!fits || fits.includes(it.name)));
  /** @param {Event & { currentTarget: HTMLSelectElement }} event */
  async function onchange({ currentTarget: menu }) {
    const field = offered.find((it) => it.name === menu.value);
    menu.value = "";
    if (!field) return;
    const at = [...path, field.name];
    if ((field.input.type === "either" ? field.input.of[0] : field.input).type === "flag") setAt(at, true);
    await update({ askedFields: [...asked, keyOf(at)] });
    focusOn(at);
  }
  /** @param {Field} field */
  function used(field) {
    const at = [...path, field.name];
    const remove = () => {
      setAt(Object.keys(rowAt(path)).some((it) => it !== field.name) ? at : path, undefined);
      update({ askedFields: asked.filter((it) => it !== keyOf(at)) });
    };
    const attributes = { class: "in-use", key: field.name, "data-place": idOf(at) };
    return html("div", attributes, html("div", {}, draw(field, at)), removeButton(`Remove ${field.title}`, remove));
  }
  return [
    fields.filter(inUse).map(used),
    offered.length > 0 &&
      html(
        "select",
        { class: "adder", key: "add", "aria-label": add, onchange, onkeydown: openOnKey },
        html("option", { value: "" }, `+ ${add}`),
        offered.map((it) => html("option", { value: it.name, key: it.name, title: it.help }, it.title)),
      ),
  ];
}
