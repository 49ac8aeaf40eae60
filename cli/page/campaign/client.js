// The campaign page's client: it loads the data, and sends the ARC's requests.
import { byId } from "dbu/common/dom";
import { state, update } from "dbu/common/store";
import { reasonOf, Table } from "dbu/common/table";
import { inOrder } from "dbu/play/queue";

/** @type {CampaignData} */
const embedded = JSON.parse(byId("data").textContent);

export const campaign = () => state.campaign ?? embedded;

/** @param {CampaignData} data */
function receive(data) {
  // A player follows the table into a fight that opens, but may leave one to look around here.
  if (!data.arc && data.playing && data.playing !== campaign().playing) location.assign("../");
  const changed = data.seen !== campaign().seen;
  update({ campaign: data });
  if (changed && state.forms) loadForms();
}

/** The entry that a reply has loaded ahead of the feed, or 0. Older data from the feed is ignored. */
let ahead = 0;

/** @param {CampaignData} data */
function receiveFromFeed(data) {
  if ((data.seen ?? 0) < ahead) return;
  ahead = 0;
  receive(data);
}

/** @param {CampaignData} data */
function receiveReply(data) {
  const [seen, shown] = [data.seen ?? 0, position.seen];
  if (seen < shown) return;
  if (seen > shown) ahead = seen;
  receive(data);
}

const position = {
  partial: false,
  get seen() {
    return campaign().seen ?? 0;
  },
};
export const table = new Table(
  "",
  position,
  receiveFromFeed,
  (trouble) => update({ trouble }),
  () => false,
);

async function loadForms() {
  const { opens } = state;
  const forms = opens && (await table.get("tools", { who: opens.about }));
  if (state.opens === opens) update({ forms });
}

/** @param {CampaignDialog} dialog @param {string} about */
export const open = (dialog, about = "") =>
  update({ opens: { dialog, about }, forms: undefined, said: undefined, draft: undefined });

/** Opens a dialog that holds declared forms. @param {CampaignDialog} dialog @param {string} [about] */
export function openForms(dialog, about) {
  open(dialog, about);
  if (campaign().arc) loadForms();
}

export const close = () =>
  update({ opens: undefined, forms: undefined, said: state.said?.refused ? undefined : state.said });

/**
 * Makes a request after those before it, and shows a refusal.
 * @template {object} T @param {() => Promise<T | Failure>} request
 * @param {unknown} [what] What is asked, so that a double click gains one level.
 */
export const attempt = (request, what) => inOrder(() => sendNow(request), what);

/** @template {object} T @param {() => Promise<T | Failure>} request @returns {Promise<T | undefined>} */
async function sendNow(request) {
  update({ sending: true, said: undefined });
  const reply = await request().catch((error) => ({ error: String(error) }));
  // The next request must be stamped with this one's entry, which the feed may not have brought yet.
  const data = await table.get("data");
  if (!("error" in data)) receiveReply(data);
  update({ sending: false });
  if (!("error" in reply)) return reply;
  const said = { text: reasonOf(reply), refused: true, failure: /** @type {Failure} */ (reply) };
  update({ said });
  said.failure.back?.then(() => {
    if (state.said === said) update({ said: undefined });
  });
  return undefined;
}

/**
 * @param {() => Promise<{ lines: string[] } | Failure>} request @param {unknown} [what] As for `attempt`.
 * @param {(lines: string[]) => string[]} tell
 * @returns {Promise<boolean>} Whether it was done.
 */
export async function change(request, what, tell = (lines) => lines) {
  const reply = await attempt(request, what);
  if (reply) update({ said: { text: tell(reply.lines).join("\n") } });
  return !!reply;
}

/** Sends a command, and shows what it did, since this page has no story. @param {Command} command */
export const send = (command) =>
  change(
    () => table.write("command", command),
    command,
    (warnings) => ("option" in command ? [...(campaign().latest ?? []), ...warnings] : warnings),
  );

/** Every press counts, however quick. @param {"undo" | "redo"} type */
export function moveHead(type) {
  /** @type {string[]} */
  let undone = [];
  change(
    () => {
      undone = campaign().latest ?? [];
      return table.write("command", { request: { type } });
    },
    undefined,
    () => (type === "undo" ? ["Taken back:", ...undone] : ["Done again:", ...(campaign().latest ?? [])]),
  );
}
