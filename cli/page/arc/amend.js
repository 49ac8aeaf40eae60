// The ARC amends a step: changes its form, previews what would change, and confirms.
import { chosenOption, insertMenus } from "dbu/arc/insert_form";
import { enteredIn, pastFields, readPastFields, withEntered } from "dbu/arc/past_form";
import { tryWhatIf } from "dbu/arc/what_if";
import { button, form, html, textBox } from "dbu/common/dom";
import { numberOf } from "dbu/common/film";
import { state, subscribe, update } from "dbu/common/store";
import { reasonOf } from "dbu/common/table";
import { playhead, table } from "dbu/play/context";

const HOW = { replace: "Replace it", insert: "Insert after", drop: "Take it out" };

/** @param {string} name @returns {HTMLInputElement | null} */
const input = (name) => document.querySelector(`#amend [name=${name}]`);
const scrollToBox = () => document.getElementById("amend")?.scrollIntoView({ block: "nearest" });

function focusFirstField() {
  const first = document.querySelector("#amend form :is(select, input)");
  if (first instanceof HTMLElement) first.focus();
}

/**
 * The form for the chosen kind of amendment, if any. Only an inserted step's form has an id.
 * @param {Amending} amending @returns {{ id?: string, kind?: string, fields: PlayedField[] } | undefined}
 */
function formOf(amending) {
  const { how, form } = amending;
  if (how === "insert") return chosenOption(amending);
  return how === "replace" && form && "fields" in form && form.fields.length ? form : undefined;
}

/** @param {Partial<Amending>} changes */
const change = (changes) => state.amending && update({ amending: { ...state.amending, ...changes } });
/** Discards the preview too, so that only what was previewed can be confirmed. @param {Partial<Amending>} changes */
const edit = (changes) => change({ previewed: undefined, reply: undefined, ...changes });

/**
 * Makes a change that may replace the form, and remembers what was entered in it.
 * @param {Partial<Amending>} changes
 */
function swapForm(changes) {
  if (!state.amending) return;
  const { entered, how } = state.amending;
  const [shown, line] = [formOf(state.amending), input("line")];
  const kept = { ...entered, ...(shown && enteredIn(shown)), ...(line && { [how]: line.value }) };
  return edit({ ...changes, entered: kept, remedies: [] });
}

/** Loads the steps that `who` could have taken. With no name, those of whoever was acting. */
async function loadInsertable(who = "") {
  if (!state.amending) return;
  const { frame } = state.amending;
  edit({ who, remedies: [] });
  const insertable = await table.get("amend/options", { entry: numberOf(frame), who });
  if (state.amending?.frame === frame && state.amending.who === who) await swapForm({ insertable });
}

/** @param {Amending["how"]} how */
function chooseHow(how) {
  swapForm({ how });
  if (how === "insert") loadInsertable(state.amending?.who);
}

/** Whether the form has not arrived yet, or the one that has is for another character. @param {Amending} amending */
function isLoading({ how, form, insertable, who }) {
  if (how !== "insert") return !form;
  return !insertable || Boolean(who && "who" in insertable && insertable.who !== who);
}

/** @param {Frame} frame @param {number} [dispute] Makes it a what-if on that dispute. */
export async function startAmending(frame, dispute) {
  // The first entry is the scenario, which has no line to replace.
  await update({ amending: { frame, how: frame.parent ? "replace" : "insert", remedies: [], dispute } });
  const form = await table.get("amend", { entry: numberOf(frame) });
  if (state.amending?.frame !== frame) return;
  await change({ form });
  if (!frame.parent) await loadInsertable();
  focusFirstField();
  scrollToBox();
}

export const stopAmending = () => update({ amending: undefined });

/** @param {Amending} amending */
function cancel({ previewed, reply, confirming }) {
  if (confirming || (previewed && !reply)) table.stop();
  // After a confirmation, the box stays until the reply says whether it was stopped in time.
  if (!confirming) stopAmending();
}

/** @param {boolean} [opens] Whether a what-if then opens side by side. */
async function preview(opens = true) {
  if (!state.amending) return;
  const { frame, how, remedies, dispute } = state.amending;
  const shown = !state.amending.typing && formOf(state.amending);
  const what = shown
    ? { values: { ...readPastFields(shown.fields), ...(shown.id && { option: shown.id }) } }
    : { line: input("line")?.value ?? "" };
  const request = { entry: numberOf(frame), how, ...what, remedies: remedies.map((it) => it.remedy) };
  const previewed = { request, head: playhead.film.head };
  edit({ previewed });
  const reply = await table.write("amend", { request: { ...request, dry_run: true } });
  if (state.amending?.previewed !== previewed) return;
  await change({ reply });
  scrollToBox();
  if ("findings" in reply && ((opens && dispute) || state.comparing?.whatIf?.request)) tryWhatIf(request, dispute);
}

/** @param {Amendment} request */
async function confirm(request) {
  edit({ confirming: true });
  const reply = await table.write("amend", { request: { ...request, why: input("why")?.value } });
  if (!state.amending?.confirming) return;
  // A preview has to guess at new dice, so the real ones can still lead to a conflict.
  if ("error" in reply || "conflicts" in reply) change({ reply, confirming: false });
  else stopAmending();
}

/** Repeats the preview when play has moved on, once the last one has come back. Closes the box if its step is gone. */
export const watchAmendment = () =>
  subscribe(
    ({ amending }) => {
      if (!amending) return;
      if (!playhead.version(numberOf(amending.frame))) stopAmending();
      else if (amending.reply && amending.previewed && amending.previewed.head !== playhead.film.head) preview(false);
    },
    ["line", "amending"],
  );

/** @param {Amending["remedies"]} remedies */
function setRemedies(remedies) {
  edit({ remedies });
  preview(remedies.length > 0);
}

/** @param {Conflict} conflict @param {Amending["remedies"]} remedies */
function conflictBox({ number, text, ways }, remedies) {
  /** @param {Way} way */
  const offer = ({ way, title, text, needs }) => {
    const choose = (typed = "") => {
      const label = `${title} ${typed}`.trim();
      setRemedies([...remedies, { remedy: { entry: number, way, text: needs ? typed : text }, label }]);
    };
    return needs
      ? form((values) => choose(values.text), textBox(needs), html("button", {}, title))
      : button(title, () => choose());
  };
  const buttons = html("div", { class: "row" }, ways.filter((it) => !it.needs).map(offer));
  const [lines, others] = [true, false].map((it) =>
    ways.filter(({ way, needs }) => needs && (way === "instead") === it),
  );
  return html(
    "div",
    { key: number, class: "conflict" },
    html("p", {}, text),
    buttons,
    others.map(offer),
    html("details", {}, html("summary", {}, "Type another command"), lines.map(offer)),
  );
}

/** @param {Amending} amending */
function result({ reply, previewed, confirming, remedies }) {
  if (confirming) return html("small", {}, "Making the amendment…");
  if (!reply) return previewed && html("small", {}, "Deciding the later steps again…");
  if ("error" in reply) return html("p", { class: "refused", role: "alert" }, reasonOf(reply));
  if ("conflicts" in reply) {
    return [
      html("b", {}, "Nothing is changed yet. First settle what no longer fits:"),
      reply.conflicts.slice(0, reply.listed).map((it) => conflictBox(it, remedies)),
      reply.advice.map((line) => html("p", {}, line)),
    ];
  }
  const beats = reply.beats.map(({ text, tone }) => html("p", { class: tone }, text));
  return [
    beats.length > 0 && html("div", { class: "beats", tabindex: 0 }, beats),
    reply.findings.map(({ text, detail }) => html("p", { class: detail ? "detail" : "finding" }, text)),
  ];
}

export function amendBox() {
  const { amending } = state;
  if (!amending) return null;
  const { frame, how, remedies, previewed, reply, form: declared, typing, dispute } = amending;
  const loaded = declared && "fields" in declared ? declared : undefined;
  const [offered, loading] = [formOf(amending), isLoading(amending)];
  const [shown, insertable] = [!typing && offered, how === "insert" && !typing && amending.insertable];
  const ready = reply && "findings" in reply && previewed;
  const howMenu = html(
    "select",
    { "aria-label": "How to amend", onchange: (event) => chooseHow(event.currentTarget.value) },
    Object.entries(HOW).map(([value, label]) => html("option", { value, selected: value === how }, label)),
  );
  const line = textBox("The command as it should be", {
    key: how,
    name: "line",
    class: "wide line",
    value: `${amending.entered?.[how] ?? (how === "replace" ? (frame.line ?? "") : "")}`,
    autocapitalize: "off",
    spellcheck: "false",
    oninput: () => edit({}),
  });
  const toggleTyping = async () => {
    await swapForm({ typing: !typing });
    focusFirstField();
  };
  const menus =
    shown &&
    insertable &&
    "cast" in insertable &&
    insertMenus({ ...insertable, who: amending.who || insertable.who }, shown.kind, loadInsertable, (option) =>
      swapForm({ option }),
    );
  const inputs = shown
    ? pastFields(
        shown.kind ?? "played",
        withEntered(shown, amending.entered),
        () => edit({}),
        () => setRemedies([]),
      )
    : !loading && how !== "drop" && line;
  const chosen = remedies.map((it) =>
    button(`${it.label} ✕`, () => setRemedies(remedies.filter((other) => other !== it)), { title: "Choose again" }),
  );
  return html(
    "section",
    { id: "amend", key: `amend ${numberOf(frame)}` },
    html(
      "div",
      { class: "row" },
      html("h3", {}, dispute ? "What if" : "Amend"),
      howMenu,
      button("Cancel", () => cancel(amending)),
    ),
    loaded && html("p", { class: ["played", how === "drop" ? "dropped" : ""].join(" ") }, `${loaded.title}.`),
    insertable && "error" in insertable && html("p", { class: "refused", role: "alert" }, reasonOf(insertable)),
    form(
      () => preview(),
      menus,
      inputs,
      html("button", { key: "preview", disabled: loading }, dispute ? "Compare" : "Preview"),
      offered && button(typing ? "Back to the form" : "Type a command instead", toggleTyping, { class: "aside" }),
    ),
    html("div", { class: "row" }, chosen),
    html("div", { class: "result", "aria-live": "polite" }, result(amending)),
    html(
      "div",
      { class: "row", hidden: !ready },
      textBox("The reason, for the record", { name: "why", required: false }),
      button("Side by side", () => ready && tryWhatIf(ready.request, dispute)),
      button("Confirm the amendment", () => ready && confirm(ready.request), { class: "primary" }),
    ),
  );
}
