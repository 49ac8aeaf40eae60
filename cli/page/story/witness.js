// Checks a player's receipts against the table, and shows the result: a quiet mark, or a warning.

import { copy } from "dbu/common/clipboard";
import { mountDialog } from "dbu/common/dialog";
import { button, byId, html, patch, svg } from "dbu/common/dom";
import { settings } from "dbu/common/film";
import { state, subscribe, update } from "dbu/common/store";
import { acknowledge, findBreach, follow, keep, raise, witnessed } from "dbu/story/receipts";

const WATCHING = settings.live && !settings.arc;
const RETRY_MILLISECONDS = 3000;
// Enough of the token to tell links apart, and too little to use one.
const TOKEN = new URL(settings.campaign?.root ?? ".", location.href).pathname.split("/").at(-2)?.slice(0, 8) ?? "";
// A campaign's link leads to many fights, so each fight's identity is tracked under a key of its own.
const LINK = TOKEN + (settings.campaign?.fight ?? "");
const SHIELD = "M8 1l6 2v5c0 3.5-2.5 6-6 7-3.5-1-6-3.5-6-7V3z";
const MARKS = {
  receipt: ["Receipt", "M5.5 6h5M5.5 9h5"],
  checking: ["The record is not checked yet", ""],
  intact: ["The record is intact", "M5 8l2 2 4-4"],
  changed: ["The record was changed", "M8 4v5M8 10.5v1.5"],
};

const HEADLINES = {
  edited: "The past was edited: the record is not as this browser saw it.",
  older: "An older copy was put back: the latest part of the record is gone.",
  replaced: "This link now leads to a different fight, or the fight's beginning was edited.",
};

let queue = Promise.resolve();
/** The last cut of the feed that was checked. The feed starts a new one on connecting, and when its file changes. @type {number | undefined} */
let checkedCut;

/** Asks until the table answers, since a failed request proves nothing. @param {number} entry */
async function ask(entry) {
  for (;;) {
    const reply = await state.table?.get("receipt", { entry });
    if (reply && ("receipt" in reply || "entries" in reply)) return reply;
    await new Promise((done) => setTimeout(done, RETRY_MILLISECONDS));
  }
}

/** Takes an update's receipt, after checking the earlier ones if need be. @param {Update} news */
export function witness({ fight = "", receipt = "", cut }) {
  update({ receipt });
  if (!WATCHING) return;
  queue = queue.then(async () => {
    if (cut !== checkedCut) {
      follow(LINK, fight);
      update({ checked: false, witnessed: witnessed(fight) });
      const held = witnessed(fight).receipts;
      const breach = held.length > 1 && held.at(-1) !== receipt && (await findBreach(held, ask));
      if (breach) {
        raise(fight, breach);
        // An open dialog would cover the warning, and shows what the old file held.
        for (const dialog of document.querySelectorAll("dialog")) dialog.close();
      }
      checkedCut = cut;
    }
    keep(fight, receipt);
    update({ checked: true, witnessed: witnessed(fight) });
  });
}

/** @param {Alarm} alarm */
const evidenceOf = (alarm) =>
  [
    `${new Date(alarm.time).toLocaleString()}: ${HEADLINES[alarm.kind]}`,
    ...(alarm.kind === "edited" ? ["An older copy that was put back and played on looks the same."] : []),
    ...(alarm.sound ? [`The record is unchanged up to receipt ${alarm.sound}.`] : []),
    "This browser was given these receipts, which no longer hold:",
    ...alarm.proof.map((it) => `Receipt ${it}`),
  ].join("\n");

/** @param {State} state */
function markOf({ checked, witnessed, trouble }) {
  if (!WATCHING) return "receipt";
  if (witnessed?.alarms.length) return "changed";
  return checked && !trouble ? "intact" : "checking";
}

/** @param {string} label @param {string} text */
function copyable(label, text) {
  const press = () => update({ receiptCopied: copy(text) ? text : undefined });
  return [html("pre", {}, text), button(state.receiptCopied === text ? "Copied ✓" : label, press)];
}

/** @param {State} state */
function explanation(state) {
  if (!state.receiptOpen) return null;
  const mark = markOf(state);
  const said = {
    receipt: "A receipt can later show whether the record up to now was edited. It gives away no secret.",
    checking: "This browser checks the receipts that it has kept as soon as the table answers on this link.",
    intact:
      "This browser keeps receipts for what it has seen of this fight, and checks them whenever it connects. They all hold: nothing was edited or removed since it first saw it. An undo or an amendment only adds to the record.",
    changed:
      "The table's file no longer matches what this browser saw. An undo or an amendment never causes this. Ask the ARC: restoring a backup after a crash does.",
  };
  const alarms = state.witnessed?.alarms ?? [];
  const body = [
    html("p", {}, said[mark]),
    alarms.length > 0 && copyable("Copy the evidence", alarms.map(evidenceOf).join("\n\n")),
    html(
      "p",
      {},
      WATCHING && "A modified server could fool this page. ",
      "Post this receipt in your chat, and anyone who is given the file can check it later, with Verify under Fight.",
    ),
    copyable("Copy the receipt", state.receipt ?? ""),
  ];
  return { title: MARKS[mark][0], body };
}

export function mountWitness() {
  const open = () => update({ receiptOpen: true, receiptCopied: undefined });
  const mark = button("", open, { id: "witness", class: "icon" });
  const warning = html("div", { id: "tampered", role: "alert" });
  byId("theme").before(mark);
  byId("notices").before(warning);
  /** @param {State} state */
  const draw = (state) => {
    const kind = markOf(state);
    const [title, sign] = MARKS[kind];
    Object.assign(mark, { title }).setAttribute("aria-label", title);
    mark.dataset.mark = kind;
    patch(mark, svg("svg", { viewBox: "0 0 16 16" }, svg("path", { d: SHIELD + sign })));
    const { fight = "", alarms = [] } = state.witnessed ?? {};
    const unread = alarms.filter((it) => !it.acknowledged);
    const dismiss = () => {
      acknowledge(fight);
      update({ witnessed: witnessed(fight) });
    };
    patch(
      warning,
      unread.map((it) => html("p", {}, HEADLINES[it.kind])),
      unread.length > 0 && [button("Evidence", open), button("I have seen this", dismiss)],
    );
  };
  subscribe(draw, ["receipt", "checked", "witnessed", "trouble"]);
  const fields = /** @type {const} */ (["receiptOpen", "receiptCopied", "receipt", "checked", "witnessed", "trouble"]);
  mountDialog("receipt", explanation, () => update({ receiptOpen: false }), [...fields]);
}
