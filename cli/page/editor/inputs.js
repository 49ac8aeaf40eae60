// Draws any field from its declaration, going down through lists, tables and records.
import { button, classes, form, html } from "dbu/common/dom";
import { afterPress } from "dbu/common/press";
import * as controls from "dbu/editor/controls";
import { currentDraft, currentSchema, entryKey, renameAt, setAt, valueAt } from "dbu/editor/draft";
import { isRow, same, startsWith } from "dbu/editor/paths";
import { focusOn, idOf } from "dbu/editor/places";
import { drawProblems, problems, problemsAt } from "dbu/editor/problems";

/** @import { Child } from "dbu/common/dom" */
/** @import { Slot } from "dbu/editor/controls" */
/** @import { Field, Input, Path, RecordType, Value } from "./wire" */
/** @typedef {Extract<Input, { type: "table" }>} TableInput */

const MOST_TILES = 8; // A table with no more keys than this shows them all.
const MOST_CHIPS = 12;
const KINDS = {
  flag: "Yes or no",
  number: "A number",
  amount: "An amount",
  comparison: "By number",
  list: "From a list",
  table: "By name",
  record: "In detail",
};

/** @param {Input} input @returns {boolean} */
const holdsRecords = (input) =>
  input.type === "record" || ((input.type === "list" || input.type === "table") && holdsRecords(input.of));

/** @param {Input} input @returns {boolean} */
const isCompound = (input) =>
  input.type === "either" ? input.of.some(isCompound) : ["list", "table", "record"].includes(input.type);

/** An emptied entry keeps its place, so that it does not vanish while being retyped. @param {Path} path @param {string} label @returns {Slot} */
const entrySlot = (path, label) => ({
  id: idOf(path),
  label,
  value: valueAt(path),
  set: (it) => setAt(path, it ?? ""),
});

/** Removes an entry, and its list or table too if that is then empty. @param {Path} path */
function remove(path) {
  const parent = path.slice(0, -1);
  setAt(Object.keys(valueAt(parent) ?? {}).length > 1 ? path : parent, undefined);
}

/** @param {Path} path @param {Value} value */
async function add(path, value) {
  await setAt(path, value);
  focusOn(path);
  // Typing replaces the value that it began with, or a 2 typed beside a 1 would make 21.
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.select();
}

/** @param {Input} input @param {Path} path @param {string} label @param {Child} heading */
function entry(input, path, label, heading) {
  const drop = button("✕", () => remove(path), { class: "icon quiet", "aria-label": `Remove ${label}` });
  const drawn = control(input, path, entrySlot(path, label));
  const attributes = { key: entryKey(path), "data-place": idOf(path) };
  if (!holdsRecords(input)) return html("div", { ...attributes, class: "entry" }, heading, drawn, drop);
  const reading = currentDraft()?.readings.find((it) => same(it.path, path));
  return html(
    "div",
    { ...attributes, class: "record", role: "group", "aria-label": label },
    html("div", { class: "entry" }, heading ?? html("b", {}, label), drop),
    reading && html("p", { class: "reading" }, reading.lines.join(" ")),
    problemsAt(path),
    drawn,
  );
}

/** @param {Extract<Input, { type: "list" }>} input @param {Path} path @param {Slot} slot */
function listControl({ of, most }, path, { value, label, set }) {
  const items = Array.isArray(value) ? value : value === undefined ? [] : [value];
  const choices = of.type === "choice" && !of.open ? controls.choicesOf(of) : [];
  if (
    choices.length &&
    choices.length <= MOST_CHIPS &&
    items.every((it) => choices.some(({ value }) => value === it))
  ) {
    const chips = choices.map(({ value: word, title, help }) => {
      const next = items.includes(word) ? items.filter((it) => it !== word) : [...items, word];
      return button(title, () => set(next.length ? next : undefined), {
        title: help,
        "aria-pressed": `${items.includes(word)}`,
      });
    });
    return html("div", { class: "row chips" }, chips);
  }
  /** @param {Value} item */
  const append = async (item) => {
    await setAt(path, [...items, item]);
    focusOn([...path, items.length]);
  };
  return html(
    "div",
    { class: "entries" },
    Array.isArray(value) || value === undefined
      ? items.map((_, n) => entry(of, [...path, n], `${label} ${n + 1}`, null))
      : html("div", { class: "entry" }, control(of, path, { id: idOf(path), label, value, set })),
    items.length < most &&
      button("+ Add", () => append(of.type === "choice" || of.type === "phrase" ? "" : controls.blank(of)), {
        class: "adder",
        "aria-label": `Add to ${label}`,
      }),
  );
}

/** @param {Pick<TableInput, "key" | "of">} input @param {Path} path @param {string} label @param {string[]} taken */
function adder({ key, of }, path, label, taken) {
  /** @param {Value | undefined} name */
  const begin = (name) =>
    name &&
    (taken.includes(String(name))
      ? focusOn([...path, String(name)])
      : add([...path, String(name)], controls.blank(of)));
  const free = "choices" in key ? controls.choicesOf(key).filter((it) => !taken.includes(it.value)) : [];
  const slot = { id: `${idOf(path)}-add`, label: `Add to ${label}`, value: undefined, set: begin, acts: true };
  const listed = free.length > 0 && controls.menu(free, slot, "+ Add…");
  const typed =
    (!("choices" in key) || key.open) &&
    form(
      ({ name }) => begin(name.trim()),
      html("input", {
        type: "text",
        name: "name",
        required: true,
        placeholder: listed ? "Or another" : "Name",
        "aria-label": `${label}: a new name`,
      }),
      html("button", { "aria-label": `Add the new name to ${label}` }, "Add"),
    );
  // The key empties it after each use.
  return html("div", { key: `add ${taken.length}`, class: "row adder" }, listed, typed);
}

/** @param {Pick<TableInput, "key" | "of">} input @param {Path} path @param {string} label @param {string[]} names */
function tableEntries({ key, of }, path, label, names) {
  const choices = "choices" in key ? controls.choicesOf(key) : [];
  return names.map((name) => {
    const choice = choices.find((it) => it.value === name);
    /** @param {import("dbu/editor/controls").Typed} event */
    const onchange = ({ currentTarget: box }) =>
      afterPress(() => {
        if (!renameAt([...path, name], box.value.trim())) box.value = name;
      });
    const heading = choice
      ? html("span", { class: "key", title: choice.help }, choice.title)
      : html("input", { type: "text", class: "key", value: name, "aria-label": `${label}: name of ${name}`, onchange });
    return entry(of, [...path, name], `${label}: ${choice?.title ?? name}`, heading);
  });
}

/** @param {TableInput} input @param {Path} path @param {Slot} slot */
function tableControl(input, path, { value, label }) {
  const { key, of, most } = input;
  const names = Object.keys(isRow(value) ? value : {});
  if (key.type === "choice" && !key.open && !key.own && key.choices.length <= MOST_TILES && of.type === "number") {
    const tiles = key.choices.map(({ value: name, title, help }) => {
      const place = [...path, name];
      /** @type {Slot} */
      const slot = {
        ...entrySlot(place, title),
        usual: 0,
        set: (it) => (it === undefined ? remove(place) : setAt(place, it)),
      };
      return html(
        "div",
        { key: name, class: "tile", title: help, "data-place": slot.id },
        html("label", { for: slot.id }, title),
        controls.numberControl(of, slot),
      );
    });
    return html("div", { class: "tiles" }, tiles);
  }
  return html(
    "div",
    { class: "entries" },
    tableEntries(input, path, label, names),
    names.length < most && adder(input, path, label, names),
  );
}

/** @param {Input} input @param {Value | undefined} value @returns {boolean} */
function suits(input, value) {
  if (Array.isArray(value)) return input.type === "list";
  if (isRow(value)) return input.type === "table" || input.type === "record";
  if (typeof value === "boolean") return input.type === "flag";
  // The file may hold a list of one word as that word.
  if (input.type === "list") return typeof value === "string" && !/^[<>=!]/.test(value) && suits(input.of, value);
  if (input.type === "choice" || input.type === "phrase")
    return input.open || controls.choicesOf(input).some((it) => it.value === value);
  return input.type === "number" ? typeof value === "number" : input.type !== "flag" && !isCompound(input);
}

/** @param {Input[]} inputs @param {Path} path @param {Slot} slot */
function eitherControl(inputs, path, slot) {
  const chosen = Math.max(
    0,
    inputs.findIndex((it) => slot.value === undefined || suits(it, slot.value)),
  );
  const kinds = inputs.map(({ type }, n) => ({ value: String(n), title: Reflect.get(KINDS, type) ?? "One" }));
  /** @type {Slot} */
  const kind = {
    id: `${slot.id}-kind`,
    label: `${slot.label}: kind`,
    value: String(chosen),
    set: (n) => slot.set(controls.blank(inputs[Number(n)])),
  };
  return html("div", { class: "row" }, controls.menu(kinds, kind), control(inputs[chosen], path, slot));
}

/** @param {Input} input @param {Path} path @param {Slot} slot @returns {Child} */
function control(input, path, slot) {
  switch (input.type) {
    case "number":
      return controls.numberControl(input, slot);
    case "text":
      return controls.textControl(input, slot);
    case "flag":
      return controls.flagControl(slot);
    case "choice":
      return controls.choiceControl(input, slot);
    case "phrase":
      return controls.phraseControl(input, slot);
    case "amount":
      return controls.amountControl(input, slot);
    case "comparison":
      return controls.comparisonControl(input, slot);
    case "list":
      return listControl(input, path, slot);
    case "table":
      return tableControl(input, path, slot);
    case "either":
      return eitherControl(input.of, path, slot);
    case "record":
      // A record may hold its own kind, so one that is absent is drawn only on request.
      return isRow(slot.value)
        ? recordBody(currentSchema().records[input.record], path)
        : button("+ Add", () => add(path, {}), { class: "adder", "aria-label": `Add ${slot.label}` });
  }
}

/** A field's label, control, help and problems. @param {Field} field @param {Path} path It ends in the field's name. @returns {HTMLElement} */
export function fieldRow(field, path) {
  const { input, title, help } = field;
  const [id, nested] = [idOf(path), holdsRecords(input)];
  const found = problems().filter((it) => (nested ? same : startsWith)(it.path, path));
  const total = field.total && currentDraft()?.totals.find((it) => it.name === field.total && !it.overridden);
  /** @type {Slot} */
  const slot = {
    id,
    label: title,
    value: valueAt(path),
    set: (it) => setAt(path, it),
    usual: total ? total.value : field.default,
    notes: `${id}-notes`,
    invalid: found.some((it) => !it.warning),
  };
  const compound = isCompound(input);
  return html(
    "div",
    {
      key: field.name,
      class: classes("declared-field", `is-${input.type}`, compound && "compound"),
      "data-place": id,
      role: compound && "group",
      "aria-label": compound && title,
    },
    compound ? html("span", { class: "label" }, title) : html("label", { class: "label", for: id }, title),
    control(input, path, slot),
    html("div", { id: slot.notes, class: "notes" }, drawProblems(found), html("small", {}, help)),
  );
}

/** @param {Field[]} fields @param {Path} path Of their record. */
export const fieldRows = (fields, path) =>
  html(
    "div",
    { class: "declared-fields" },
    fields.map((it) => fieldRow(it, [...path, it.name])),
  );

/** The keys that a record takes besides its fields, if they belong in this section. @param {RecordType} record @param {string} section @param {Path} path */
export function restRows({ rest, fields }, section, path) {
  if (rest?.section !== section) return null;
  const names = Object.keys(valueAt(path) ?? {}).filter((key) => !fields.some((it) => it.name === key));
  return html(
    "div",
    { class: "declared-field compound", role: "group", "aria-label": rest.title },
    html("span", { class: "label" }, rest.title),
    html(
      "div",
      { class: "entries" },
      tableEntries(rest, path, rest.title, names),
      adder(rest, path, rest.title, names),
    ),
    names.map((name) => problemsAt([...path, name])),
  );
}

/** @param {RecordType} record @param {Path} path @returns {Child} */
const recordBody = (record, path) =>
  record.sections.map(({ id, title, rare }) => {
    const body = [
      fieldRows(
        record.fields.filter((it) => it.section === id),
        path,
      ),
      restRows(record, id, path),
    ];
    return rare ? html("details", { key: id }, html("summary", {}, title), body) : html("div", { key: id }, body);
  });
