// A seat's takeback button, and what has become of its request to the ARC.
import { button, html } from "dbu/common/dom";
import { state, update } from "dbu/common/store";
import { editAnswer } from "dbu/play/edit_request";
import { send } from "dbu/play/send";

const SUBJECTS = { takeback: "takeback", reaction: "late reaction" };

/** @param {Sheets} sheets */
const canTakeBack = ({ takeback, request }) => takeback && !(request?.status === "waiting" && request.kind !== "edit");

/** @param {Sheets} sheets */
export function takebackButton(sheets) {
  if (!canTakeBack(sheets)) return null;
  const open = state.takingBack === sheets.takeback_of;
  const toggle = () => update({ takingBack: open ? undefined : sheets.takeback_of });
  const label = sheets.takeback === "now" ? "Take back" : "Ask to take back";
  return button(label, toggle, { key: "takeback", id: "takeback", "aria-expanded": `${open}` });
}

/** Names what would be taken back. It closes if that becomes something else. @param {Sheets} sheets */
export function takebackQuestion(sheets) {
  if (!canTakeBack(sheets) || state.takingBack !== sheets.takeback_of) return null;
  const close = () => update({ takingBack: undefined });
  const confirm = () => send({ request: { type: "takeback" } }, close);
  return html(
    "div",
    { key: "taking-back", id: "taking-back" },
    html("span", {}, `${sheets.takeback === "now" ? "Take" : "Ask the ARC to take"} back ${sheets.takeback_of}?`),
    button("Yes", confirm, { class: "primary" }),
    button("No", close),
  );
}

/** @param {OwnRequest} request */
function wording({ kind, status, reason }) {
  if (kind === "edit") return editAnswer(status, reason);
  const subject = SUBJECTS[kind];
  if (status === "waiting") return `You asked for a ${subject}. Waiting for the ARC…`;
  if (status === "lapsed") return `Play moved on before the ARC answered, so your ${subject} lapsed.`;
  return `The ARC ${status} your ${subject}${reason ? `: ${reason}` : "."}`;
}

/** @param {Sheets} sheets */
export function requestNotice({ request }) {
  if (!request || request.entry === state.dismissedRequest) return null;
  const dismiss = () => update({ dismissedRequest: request.entry });
  return html(
    "div",
    { key: "request", id: "request", class: request.status, role: "status" },
    html("span", {}, wording(request)),
    request.status !== "waiting" && button("✕", dismiss, { class: "icon", "aria-label": "Dismiss the answer" }),
  );
}

/** @param {Sheets} sheets */
export function displacedNotice({ displaced }) {
  if (!displaced || displaced.entry === state.dismissedLoss) return null;
  const dismiss = () => update({ dismissedLoss: displaced.entry });
  return html(
    "div",
    { key: "displaced", id: "displaced", role: "status" },
    html("span", {}, displaced.text),
    button("✕", dismiss, { class: "icon", "aria-label": "Dismiss the notice" }),
  );
}
