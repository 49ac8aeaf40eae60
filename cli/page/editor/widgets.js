// The editor's sections that hold records, such as techniques and gear. What each holds is read from the schema.
import { button, html } from "dbu/common/dom";
import { entryKey, renameAt, setAt } from "dbu/editor/draft";
import { fieldRow, restRows } from "dbu/editor/inputs";
import { card, freeName, hasProblems, listAt, openCard, recordIn, rowAt } from "dbu/editor/parts";
import { isCatalogue, picker } from "dbu/editor/picker";
import { idOf } from "dbu/editor/places";
import { problemsAt } from "dbu/editor/problems";
import { traitBuilder } from "dbu/editor/traits";

/** @import { Child } from "dbu/common/dom" */
/** @import { Field, Path, RecordType, Section } from "./wire" */

/** @param {RecordType} type @param {Field} field @param {Path} path @returns {Child} */
function drawn(type, field, path) {
  const widget = widgetOf(field);
  if (widget) return widget(field, path);
  if (type.fields.some((it) => it.names_in === field.name) && !hasProblems(path)) return null;
  return isCatalogue(field) ? picker(field, path) : fieldRow(field, path);
}

/** @param {RecordType} type @param {Path} path */
function sections(type, path) {
  const row = rowAt(path);
  /**
   * Whether to draw a field: one that suits the row's kind, but not the name, which the card shows.
   * @param {Field} field
   */
  const wanted = ({ name, kinds }) =>
    name !== type.name_in && (!kinds || name in row || kinds.includes(String(row[type.kind_in ?? ""])));
  /** @param {Section} section */
  function part({ id, title, rare }) {
    const fields = type.fields.filter((it) => it.section === id && wanted(it));
    if (!fields.length && type.rest?.section !== id) return null;
    const body = html(
      "div",
      { class: "parts" },
      fields.map((it) => drawn(type, it, [...path, it.name])),
      restRows(type, id, path),
    );
    if (rare) return html("details", { class: "rare", key: id }, html("summary", {}, title), body);
    const titled = !body.firstElementChild?.matches(".picker, .compound");
    return html("div", { key: id, role: "group", "aria-label": title }, titled && html("h4", {}, title), body);
  }
  return [problemsAt(path), type.sections.map(part)];
}

/** A list of records, such as Grades. @param {RecordType} type @param {Path} path */
function numbered(type, path) {
  const rows = listAt(path);
  /** @param {number} index */
  function one(index) {
    const [name, left] = [`${type.title} ${index + 1}`, rows.filter((_, at) => at !== index)];
    const remove = () => setAt(path, left.length ? left : undefined);
    return html(
      "div",
      { class: "piece", key: index },
      html(
        "div",
        { class: "named" },
        html("strong", {}, name),
        button("Remove", remove, { "aria-label": `Remove ${name}` }),
      ),
      sections(type, [...path, index]),
    );
  }
  return html(
    "div",
    { class: "builder", key: type.title },
    rows.map((_, index) => one(index)),
    problemsAt(path),
    button(`Add a ${type.title}`, () => setAt(path, [...rows, {}]), { class: "add" }),
  );
}

/** A table of records by name. @param {Field} field @param {Path} path @returns {Child} */
function named(field, path) {
  const type = recordIn(field.input);
  if (!type) return fieldRow(field, path);
  const [names, kind] = [Object.keys(rowAt(path)), type.title.toLowerCase()];
  function add() {
    const at = [...path, freeName(`New ${kind}`, names)];
    setAt(at, {});
    openCard(at);
  }
  /** @param {string} name */
  const one = (name) => {
    const [at, taken] = [[...path, name], names.filter((it) => it !== name)];
    /** @param {string} wanted */
    const rename = (wanted) => renameAt(at, freeName(wanted, taken));
    const remove = () => setAt(at, undefined);
    return card({ kind: type.title, name, paths: [at], key: entryKey(at), rename, remove }, sections(type, at));
  };
  return html(
    "div",
    { class: "builder", key: field.name },
    names.map(one),
    problemsAt(path),
    button(`Add a ${kind}`, add, { class: "add" }),
  );
}

/** Swaps two neighbours in a list. Each card's fold, and the focus, go with it. @param {Path} path @param {number} from @param {number} to */
async function swap(path, from, to) {
  const rows = listAt(path);
  await setAt(path, rows.with(from, rows[to]).with(to, rows[from]));
  const [left, reached] = [from, to].map((it) =>
    document.querySelector(`#editor [data-place="${idOf([...path, it])}"]`),
  );
  if (!(left instanceof HTMLDetailsElement && reached instanceof HTMLDetailsElement)) return;
  [left.open, reached.open] = [reached.open, left.open];
  const usable = [...reached.querySelectorAll(":scope > .moves > :enabled")].at(to < from ? 0 : -1);
  if (usable instanceof HTMLElement) usable.focus();
}

/** @param {Path} path @param {string[]} names @param {number} index */
function moveButtons(path, names, index) {
  /** @param {string} way @param {number} to */
  const move = (way, to) =>
    button(`Move ${way}`, () => swap(path, index, to), {
      "aria-label": `Move ${way}: ${names[index]}`,
      disabled: !(to in names),
    });
  return names.length > 1 && html("div", { class: "row moves" }, move("up", index - 1), move("down", index + 1));
}

/** A list of records that each have a name, in an order that matters. @param {RecordType} type @param {string} key The field that holds the name. @param {Path} path */
function listed(type, key, path) {
  const rows = listAt(path).map((_, index) => rowAt([...path, index]));
  const [names, kind] = [rows.map((it) => String(it[key])), type.title.toLowerCase()];
  function add() {
    const chosen = type.fields.flatMap(({ name, required, input }) =>
      required && input.type === "choice" ? [[name, input.choices[0].value]] : [],
    );
    setAt(path, [...rows, { [key]: freeName(`New ${kind}`, names), ...Object.fromEntries(chosen) }]);
    openCard([...path, rows.length]);
  }
  /** @param {string} name @param {number} index */
  function one(name, index) {
    const [at, others] = [[...path, index], rows.filter((_, other) => other !== index)];
    const taken = others.map((it) => it[key]);
    /** @param {string} wanted */
    const rename = (wanted) => setAt([...at, key], freeName(wanted, taken));
    const remove = () => setAt(path, others.length ? others : undefined);
    const about = { kind: type.title, name, paths: [at], key: String(index), rename, remove };
    return card(about, problemsAt([...at, key]), moveButtons(path, names, index), sections(type, at));
  }
  return html(
    "div",
    { class: "builder", key: type.title },
    names.map(one),
    problemsAt(path),
    button(`Add a ${kind}`, add, { class: "add" }),
  );
}

/** Picks by the shape of the field, so that a new record needs no script. @param {Field} field @returns {((field: Field, path: Path) => Child) | undefined} */
export function widgetOf({ input }) {
  const type = recordIn(input);
  if (!type || input.type === "record") return undefined;
  if (input.type === "table") return named;
  const key = type.name_in;
  if (!key) return (_, path) => numbered(type, path);
  return (_, path) => (type.clauses ? traitBuilder : listed)(type, key, path);
}
