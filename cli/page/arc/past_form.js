// The form of a past step: its own fields, its answers and its dice, each filled in as it was played.
import { html } from "dbu/common/dom";
import { afterPress } from "dbu/common/press";

/** @param {PlayedField} field */
const inputName = ({ name }) => `past:${name}`;

/** @param {PlayedField} field */
function control(field) {
  const { kind, value, choices = [], required } = field;
  const name = inputName(field);
  if (kind === "toggle") return html("input", { name, type: "checkbox", checked: value === true });
  if (kind === "choice") {
    const options = choices.map(([it, title]) => html("option", { value: it, selected: it === value }, title));
    return html("select", { name }, options);
  }
  const counts = kind === "steps" || kind === "number";
  return html("input", {
    name,
    required,
    type: counts ? "number" : "text",
    min: counts && (field.least ?? 0),
    value: `${value ?? ""}`,
  });
}

/**
 * @param {string} form Tells one form's inputs from another's.
 * @param {PlayedField[]} fields @param {() => void} oninput At each key.
 * @param {() => void} settled Once a value is settled.
 */
export const pastFields = (form, fields, oninput, settled) =>
  ["step", "answers", "dice"].map((group) => {
    const onchange = () => afterPress(settled);
    const own = fields.filter((it) => it.group === group);
    const labelled = own.map((it) =>
      html(
        "label",
        { key: it.name, class: it.kind === "toggle" && "switch" },
        html("small", {}, it.label, it.about && ` (${it.about})`),
        control(it),
      ),
    );
    return own.length > 0 && html("div", { key: `${form} ${group}`, class: "past", oninput, onchange }, labelled);
  });

/**
 * The key under which a value is remembered. Text is shared between the forms of new steps; other values are not.
 * @param {string | undefined} kind @param {PlayedField} field
 */
const slot = (kind, field) => `${kind && field.kind === "text" ? "new" : (kind ?? "played")} ${field.name}`;

/** The values on screen, to be given back by `withEntered`. @param {{ kind?: string, fields: PlayedField[] }} form */
export function enteredIn({ kind, fields }) {
  const values = readPastFields(fields);
  return Object.fromEntries(fields.filter((it) => it.name in values).map((it) => [slot(kind, it), values[it.name]]));
}

/** @param {{ kind?: string, fields: PlayedField[] }} form @param {FieldValues} entered @returns {PlayedField[]} */
export const withEntered = ({ kind, fields }, entered = {}) =>
  fields.map((it) => {
    const value = entered[slot(kind, it)];
    const fits = value !== undefined && (it.kind !== "choice" || it.choices?.some(([choice]) => choice === value));
    return fits && typeof value !== "object" ? { ...it, value } : it;
  });

/** @param {PlayedField[]} fields */
export function readPastFields(fields) {
  /** @type {FieldValues} */
  const values = {};
  for (const field of fields) {
    /** @type {HTMLInputElement | null} */
    const input = document.querySelector(`#amend [name="${CSS.escape(inputName(field))}"]`);
    if (!input) continue;
    if (input.type === "checkbox") values[field.name] = input.checked;
    else values[field.name] = input.type === "number" && input.value ? input.valueAsNumber : input.value;
  }
  return values;
}
