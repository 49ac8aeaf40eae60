// The forms that the table declares for the ARC, and the dialogs that hold them.
import { currentTools } from "dbu/arc/tools";
import { mountDialog } from "dbu/common/dialog";
import { button, html } from "dbu/common/dom";
import { state, update } from "dbu/common/store";
import { playhead } from "dbu/play/context";
import { declaredForm, fieldInput } from "dbu/play/fields";
import { loadError } from "dbu/play/loader";
import { replyBody, sendInOrder } from "dbu/play/send";

/** @import { Child } from "dbu/common/dom" */

export const closeDialog = () => update({ dialog: undefined, slip: undefined });

/** @param {NonNullable<State["dialog"]>} id @param {(state: State) => { title: string, body: Child }} view */
export const mountArcDialog = (id, view) =>
  mountDialog(
    id,
    () => state.dialog === id && view(state),
    () => state.dialog === id && closeDialog(),
  );

/** An input under its label. @param {Field} field */
export const labelled = (field) =>
  field.kind === "toggle" || field.kind === "steps"
    ? fieldInput(field)
    : html(
        "label",
        { key: field.name, class: "field", "data-kind": field.kind },
        html("small", {}, field.label),
        fieldInput(field),
      );

/**
 * A refusal leaves the form as it is, and `slipOf` shows the reason. If the form was closed before the reply,
 * a refusal is shown like any other, and nothing that has opened since is closed.
 * @param {Form} form @param {() => void} close @returns {(command: Command, node: HTMLFormElement) => void}
 */
export const submitForm = (form, close) => (command, node) => {
  // An update may remove the form before the reply comes, so test whether its dialog is still open by the heading.
  const mark = node.closest("dialog")?.querySelector("h2") ?? node;
  sendInOrder(
    command,
    () => mark.isConnected && close(),
    (reply) => update(node.isConnected ? { slip: { form: form.buttons[0].id, reply }, reply: undefined } : { reply }),
  );
};

/** @param {Form} form */
export const slipOf = ({ buttons }) =>
  state.slip?.form === buttons[0].id &&
  (state.slip.reply.head ?? playhead.film.head) === playhead.film.head &&
  html("div", { key: "slip", class: "slip", role: "alert" }, replyBody(state.slip.reply));

/**
 * A form inside a dialog, which closes once the server accepts the command.
 * @param {Form} it @param {Child} [heading]
 */
export function dialogForm(it, heading = html("h3", {}, it.title)) {
  const attributes = { key: it.buttons[0].id, class: "labelled", "aria-label": it.title };
  return [declaredForm(it, submitForm(it, closeDialog), attributes, heading, labelled), slipOf(it)];
}

/** @param {"fight"} list */
export const dialogForms = (list) => currentTools()?.[list].map((it) => dialogForm(it)) ?? loadError(state.tools);

/** One form at a time, and beneath it the changes that take a single press. @param {State} state */
function adjust({ selected, adjusting, tools }) {
  const forms = currentTools()?.adjust ?? [];
  const [topics, switches] = [forms.filter((it) => it.fields.length), forms.filter((it) => !it.fields.length)];
  const chosen = topics[adjusting ?? 0] ?? topics[0];
  const tabs = topics.map((it, n) =>
    button(it.title, () => update({ adjusting: n }), { key: it.title, "aria-pressed": `${it === chosen}` }),
  );
  const body = [
    loadError(tools),
    tabs.length > 1 && html("div", { key: "topics", class: "row topics" }, tabs),
    // The others are only hidden, so that what was typed in them stays.
    topics.map((it) =>
      html("section", { key: it.title, class: "topic", hidden: it !== chosen }, dialogForm(it, html("p", {}, it.hint))),
    ),
    html(
      "div",
      { key: "switches", class: "switches" },
      switches.map((it) => dialogForm(it)),
    ),
  ];
  return { title: `Adjust ${selected}`, body };
}

export const mountAdjust = () => mountArcDialog("adjust", adjust);
