// The trait builder: "When, If, Then" for each row. Every word comes from the schema, and the draft says which fit.
import { button, html } from "dbu/common/dom";
import { onEscape } from "dbu/common/focus";
import { state, update } from "dbu/common/store";
import { setAt } from "dbu/editor/draft";
import { fieldRow } from "dbu/editor/inputs";
import { card, fieldsInUse, freeName, keyOf, listAt, openCard, readingAt, recordIn, rowAt } from "dbu/editor/parts";
import { same } from "dbu/editor/paths";
import { focusOn, idOf } from "dbu/editor/places";
import { problemsAt } from "dbu/editor/problems";
import { loadStartingPoints, trial, tryButton } from "dbu/editor/trying";

/** @import { Child } from "dbu/common/dom" */
/** @import { Field, Fitting, Input, Path, RecordType, Row, Section } from "./wire" */

/** Leaves out the choices that do not fit, unless they are `kept`. @param {Input} input @param {Fitting} fits @param {unknown[]} kept @returns {Input} */
function narrowed(input, fits, kept) {
  if (input.type === "list") return { ...input, of: narrowed(input.of, fits, kept) };
  if (input.type === "table") return { ...input, key: narrowed(input.key, fits, kept) };
  if (input.type === "either") return { ...input, of: input.of.map((it) => narrowed(it, fits, kept)) };
  if (input.type !== "choice" || !input.fits) return input;
  const allowed = [...fits[input.fits], ...kept];
  return { ...input, choices: input.choices.filter((it) => allowed.includes(it.value)) };
}

/** @param {Field} field @param {Path} path @param {Fitting} [fits] @returns {Child} */
function word(field, path, fits) {
  if (field.input.type === "record")
    return html("fieldset", { class: "nested" }, html("legend", {}, field.title), tests(field, path, fits));
  const kept = [...listAt(path), ...Object.keys(rowAt(path))];
  const input = fits ? narrowed(field.input, fits, kept) : field.input;
  const [listed, typing, asked] = [asMenu(input), keyOf([...path, "typed"]), state.askedFields ?? []];
  if (same(listed, input) || asked.includes(typing)) return fieldRow({ ...field, input }, path);
  const type = async () => {
    await update({ askedFields: [...asked, typing] });
    focusOn(path);
  };
  return [
    fieldRow({ ...field, input: listed }, path),
    button("Not in the list?", type, { class: "other", "aria-label": `${field.title}: not in the list?` }),
  ];
}

/** A menu shows titles, where a box for any text would show the file's words. @param {Input} input @returns {Input} */
function asMenu(input) {
  if (input.type === "list") return { ...input, of: asMenu(input.of) };
  if (input.type === "either") return { ...input, of: input.of.map(asMenu) };
  return input.type === "choice" && input.open ? { ...input, open: false } : input;
}

/** @param {Field} field @param {Path} path @param {Fitting} [fits] */
const tests = (field, path, fits) => [
  fieldsInUse(recordIn(field.input)?.fields ?? [], path, {
    add: "Add a test",
    fits: fits?.tests,
    draw: (it, at) => word(it, at, fits),
  }),
  problemsAt(path),
];

/** @param {RecordType} type @param {Section} section @param {Path} path */
function clause(type, section, path) {
  const fields = type.fields.filter((it) => it.section === section.id);
  const fits = readingAt(path)?.fits;
  /** @param {Field} field @param {Path} at */
  const draw = (field, at) => word(field, at, fits);
  /** @param {Field} field */
  const always = (field) => (field.input.type === "record" ? tests : word)(field, [...path, field.name], fits);
  const [first, ...others] = fields;
  /** @param {Field[]} these @param {string[]} [allowed] */
  const optional = (these, allowed) =>
    fieldsInUse(these, path, { add: section.add ?? "Add more", fits: allowed, draw });
  const body = section.fits ? optional(fields, fits?.[section.fits]) : [always(first), optional(others)];
  return html(
    "div",
    { class: "clause", key: section.id, role: "group", "aria-label": section.title },
    html("b", { "aria-hidden": "true" }, section.title),
    html("div", {}, body),
  );
}

/** @param {Path} path @param {Row[]} rows */
function setRows(path, rows) {
  setAt(path, rows.length ? rows : undefined);
  update({ askedFields: [] }); // They are stored by position, which has changed.
}

/** Rows that share a name are one trait. @param {RecordType} type @param {string} key @param {Path} path @param {Row[]} rows @param {string} name */
function trait(type, key, path, rows, name) {
  const clauses = type.sections.filter(({ id }) => type.fields.some((it) => it.section === id && it.name !== key));
  const places = rows.flatMap((it, index) => (it[key] === name ? [index] : []));
  /** @param {number[]} gone */
  const without = (gone) =>
    setRows(
      path,
      rows.filter((_, index) => !gone.includes(index)),
    );
  /** @param {string} wanted */
  function rename(wanted) {
    const taken = rows.map((it) => it[key]).filter((it) => it !== name);
    setAt(
      path,
      rows.map((it) => (it[key] === name ? { ...it, [key]: freeName(wanted, taken) } : it)),
    );
  }
  async function addPart() {
    setAt([...path, rows.length], { [key]: name });
    await update({});
    focusOn([...path, rows.length]);
  }
  /** @param {number} index @param {number} number */
  const part = (index, number) =>
    html(
      "div",
      { class: "piece", key: index, "data-place": idOf([...path, index]) },
      places.length > 1 &&
        html(
          "div",
          { class: "named" },
          html("strong", {}, `Part ${number + 1}`),
          button("Remove", () => without([index]), { "aria-label": `Remove part ${number + 1}` }),
        ),
      clauses.map((it) => clause(type, it, [...path, index])),
      problemsAt([...path, index]),
    );
  const paths = places.map((it) => [...path, it]);
  return card(
    { kind: type.title, name, paths, key: `${places[0]} ${path.length}`, rename, remove: () => without(places) },
    problemsAt([...paths[0], key]),
    places.map(part),
    html("div", { class: "row" }, tryButton(paths[0]), button("Add another part", addPart)),
    trial(paths[0]),
  );
}

/** @param {string} key @param {Path} path @param {Row[]} rows */
function startingPoints(key, path, rows) {
  /** @param {string} wanted @param {Row[]} added */
  function begin(wanted, added) {
    const taken = rows.map((it) => it[key]);
    setAt(path, [...rows, ...added.map((it) => ({ ...it, [key]: freeName(wanted, taken) }))]);
    openCard([...path, rows.length]);
  }
  /** @param {string} title @param {string} text @param {() => void} choose */
  const start = (title, text, choose) => button([html("strong", {}, title), html("small", {}, text)], choose);
  return html(
    "div",
    { class: "starts", role: "group", "aria-label": "Starting points" },
    html("p", {}, "Pick the shape nearest to what your sheet says. You can change all of it."),
    state.startingPoints?.map((it) => start(it.title, `${it.name}: ${it.reading}`, () => begin(it.name, it.rows))),
    start("Blank trait", "Choose its When, If and Then yourself.", () => begin("New trait", [{}])),
  );
}

/** @param {RecordType} type @param {string} key The field that holds a row's name. @param {Path} path @returns {Child} */
export function traitBuilder(type, key, path) {
  const rows = listAt(path).map((_, index) => rowAt([...path, index]));
  const choosing = state.startingAt === keyOf(path);
  const toggle = async () => {
    await Promise.all([update({ startingAt: choosing ? undefined : keyOf(path) }), loadStartingPoints()]);
    await update({});
    if (!choosing) document.querySelector("#editor .starts")?.scrollIntoView({ block: "nearest" });
  };
  return html(
    "div",
    { class: "builder", key: type.title, onkeydown: choosing && onEscape(toggle) },
    [...new Set(rows.map((it) => String(it[key])))].map((name) => trait(type, key, path, rows, name)),
    problemsAt(path),
    button("Add a trait", toggle, { class: "add", "aria-expanded": String(choosing) }),
    choosing && startingPoints(key, path, rows),
  );
}
