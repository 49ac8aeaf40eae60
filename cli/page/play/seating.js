// The Seats dialog, where the ARC lets players in, gives out seats and shows each the QR code of their link.
import { copy } from "dbu/common/clipboard";
import { button, classes, form, html, textBox } from "dbu/common/dom";
import { state, update } from "dbu/common/store";
import { reasonOf } from "dbu/common/table";
import { ignoreSecondClick } from "dbu/play/double_click";
import { inOrder } from "dbu/play/queue";

/** @import { Child } from "dbu/common/dom" */
/** @typedef {Pick<import("dbu/common/table").Table, "get" | "post">} Routes */
/** @typedef {Seating["seats"][number]} GivenSeat */

const NEW_SEAT = ""; // Stands for the new-seat form where a seat's name is expected.

/** @param {Partial<SeatsDialog>} changes */
const set = (changes) => update({ seatsDialog: { given: 0, ...state.seatsDialog, ...changes } });

/** @param {() => Promise<Seating | Failure>} request @param {unknown} [what] As for `inOrder`. */
const attempt = (request, what) => inOrder(() => sendNow(request), what);

/** @param {() => Promise<Seating | Failure>} request */
async function sendNow(request) {
  set({ failure: undefined, copied: undefined });
  const reply = await request();
  if (!("error" in reply)) {
    set({ seating: reply });
    return reply;
  }
  set({ failure: reply });
  reply.back?.then(() => {
    if (state.seatsDialog?.failure === reply) set({ failure: undefined });
  });
  return undefined;
}

/** @param {Routes} table @param {boolean} [letIn] Whether to open the table to the local network too. */
export async function loadSeating(table, letIn = false) {
  update({ seatsDialog: undefined });
  if (letIn && (await attempt(() => table.post("network", { open: true })))) return;
  const failure = state.seatsDialog?.failure;
  if (await attempt(() => table.get("seats"))) set({ failure });
}

/** @param {string} selector */
function focus(selector) {
  /** @type {HTMLElement | null} */
  const found = document.querySelector(`#seats ${selector}`);
  found?.focus();
}

/** The safe answer gets the focus, so that a second Enter changes nothing. @param {SeatQuestion} question */
async function ask(question) {
  ignoreSecondClick();
  await set({ question });
  focus(".question button");
}

/** @param {Routes} table @param {SeatChange} change @param {string} place */
async function changeSeat(table, change, place) {
  const reply = await attempt(() => table.post("seats", change), change);
  if (!reply) return;
  if (reply.question) return ask({ place, text: reply.question, verb: "Yes, do it", change: { ...change, ask: "" } });
  const given = (state.seatsDialog?.given ?? 0) + Number(place === NEW_SEAT);
  await set({ question: undefined, editing: undefined, given });
  if (!document.activeElement?.closest("#seats *")) focus(place === NEW_SEAT ? "[name=text]" : "button");
}

/** @param {Routes} table @param {string} place */
function questionAt(table, place) {
  const question = state.seatsDialog?.question;
  if (question?.place !== place) return null;
  return html(
    "div",
    { key: "question", class: "question row", role: "alertdialog", "aria-label": question.text },
    html("p", {}, question.text),
    button("Cancel", () => set({ question: undefined })),
    button(question.verb, () => changeSeat(table, question.change, place), { class: "primary" }),
  );
}

/** @param {Routes} table @param {Seating} seating */
function networkPanel(table, { network, reach }) {
  if (!network) return html("p", { key: "reach" }, html("small", {}, reach));
  const { address, addresses } = network;
  /** @param {Posts["network"]["sent"]} wanted */
  const change = (wanted) => attempt(() => table.post("network", wanted), wanted);
  /** @param {Event & { currentTarget: HTMLSelectElement }} event */
  const onchange = (event) => change({ open: true, address: event.currentTarget.value });
  const others = addresses.map((it) => html("option", { key: it, value: it, selected: it === address }, it));
  return html(
    "div",
    { key: "network", class: classes("network row", address && "open") },
    html(
      "p",
      { role: "status" },
      html("b", {}, address ? `Open to your network, at ${address}` : "Only this computer can reach the table"),
      html(
        "small",
        {},
        address ? `Players join the same Wi-Fi and scan their code. ${reach}` : "Phones cannot join yet.",
      ),
    ),
    address && addresses.length > 1 && html("select", { "aria-label": "This computer's address", onchange }, others),
    button(address ? "Close to the network" : "Open to the network", () => change({ open: !address }), {
      key: "switch",
      class: !address && "primary",
    }),
  );
}

/** @param {Link} it @param {string} name @param {string} about @param {Child} [actions] @param {Child} [below] */
function card({ link, qr }, name, about, actions, below) {
  const { copied, seating } = state.seatsDialog ?? {};
  const code =
    seating?.network?.address === ""
      ? html("small", { class: "code" }, "Open to the network for a QR code")
      : html("img", { class: "code", src: qr, alt: `The QR code of the link for ${name}` });
  const copyLink = () => set({ copied: copy(link) ? link : undefined });
  return html(
    "div",
    { key: link, class: "seat", role: "group", "aria-label": name },
    code,
    html(
      "div",
      {},
      html("h3", {}, name),
      html("p", {}, about),
      html("code", {}, link),
      html("div", { class: "row" }, button(copied === link ? "Copied" : "Copy link", copyLink), actions),
      below,
    ),
  );
}

/** @param {string[]} characters @param {string[]} [ticked] */
const characterBoxes = (characters, ticked = []) =>
  html(
    "div",
    { class: "cast row", role: "group", "aria-label": "Plays" },
    [...new Set([...characters, ...ticked])].map((key) =>
      html(
        "label",
        { key },
        html("input", { type: "checkbox", name: `plays:${key}`, value: key, checked: ticked.includes(key) }),
        key,
      ),
    ),
  );

/** @param {Routes} table @param {GivenSeat} seat @param {string[]} cast */
function seatCard(table, { name, characters, minions, ...link }, cast) {
  const editing = state.seatsDialog?.editing === name;
  /** @param {string} verb @param {string} text @param {Partial<SeatChange>} change */
  const asking = (verb, text, change) => () => ask({ place: name, verb, text, change: { name, ...change } });
  const actions = [
    button("Edit", () => set({ editing: editing ? undefined : name, question: undefined }), {
      "aria-expanded": `${editing}`,
    }),
    button(
      "New link",
      asking("Yes, replace it", `Replace ${name}'s link? The old one stops working.`, { new_link: true }),
    ),
    button("Remove", asking("Yes, remove", `Remove ${name}? Their link stops working.`, { remove: true })),
  ];
  const editor =
    editing &&
    form(
      (ticked) => changeSeat(table, { name, characters: Object.values(ticked), ask: "edit" }, name),
      characterBoxes(cast, characters),
      html("button", { class: "primary" }, "Save"),
    );
  const plays = `Plays ${[...characters, ...minions].join(", ") || "nobody yet"}.`;
  return card(link, name, plays, actions, [editor, questionAt(table, name)]);
}

/** @param {Routes} table @param {string[]} cast */
const newSeatForm = (table, cast) =>
  form(
    ({ text, ...ticked }) => changeSeat(table, { name: text, characters: Object.values(ticked), ask: "new" }, NEW_SEAT),
    textBox("A player's name", { maxlength: 40 }),
    characterBoxes(cast),
    html("button", { class: "primary" }, "Give a seat"),
  );

/** @param {Routes} table @param {string[]} cast The characters that a seat may play. */
export function seatingDialog(table, cast) {
  const { seating, failure, given } = state.seatsDialog ?? {};
  const error = html("p", { role: "alert", key: "error" }, failure && reasonOf(failure));
  if (!seating) return { title: "Seats", body: error };
  const everyone = [...cast, ...seating.absent];
  // Any change to the form withdraws the question, which was about its old values.
  const oninput = () => state.seatsDialog?.question && set({ question: undefined });
  const body = [
    networkPanel(table, seating),
    error,
    html(
      "div",
      { key: "seats", oninput },
      // The key empties the form once a seat has been given.
      html("div", { key: given, class: "new" }, newSeatForm(table, everyone), questionAt(table, NEW_SEAT)),
      seating.seats.map((it) => seatCard(table, it, everyone)),
      card(seating.players, "Anybody else", "Watches and disputes."),
    ),
  ];
  return { title: "Seats", body };
}
