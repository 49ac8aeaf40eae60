// The receipts that this browser has seen, and the search for the first one that no longer holds.
import { load, save } from "dbu/common/storage";

const KEY = "dbu-receipts";
const [MOST_RECEIPTS, MOST_ALARMS, MOST_FIGHTS, MOST_LINKS] = [200, 10, 20, 50];

/** @param {string} receipt */
const entryOf = (receipt) => Number.parseInt(receipt, 10);

/** Used as it is if the browser refuses storage. @type {Evidence} */
let evidence = { fights: [], links: [] };
/** @type {string | null} */
let stored = null;

/** Storage is read each time, since another tab may have written to it. */
function read() {
  const text = load(KEY);
  if (text === stored) return evidence;
  stored = text;
  try {
    const found = JSON.parse(text ?? "");
    if (Array.isArray(found.fights) && Array.isArray(found.links)) evidence = found;
  } catch {}
  return evidence;
}

/** @param {string} fight The receipt for its entry 1. @returns {Witnessed} */
export const witnessed = (fight) =>
  read().fights.find((it) => it.fight === fight) ?? { fight, receipts: [fight], alarms: [] };

/** @param {Partial<Evidence>} changes */
function write(changes) {
  evidence = { ...read(), ...changes };
  save(KEY, JSON.stringify(evidence));
  stored = load(KEY);
}

/** When there are too many fights, the oldest one with no alarm is forgotten. @param {Witnessed} record */
function store(record) {
  const others = read().fights.filter((it) => it.fight !== record.fight);
  const spare = others.find((it) => !it.alarms.length) ?? others[0];
  write({ fights: [...others.filter((it) => others.length < MOST_FIGHTS || it !== spare), record] });
}

/**
 * Stores a receipt. When there are too many, every second one of the older half is dropped.
 * @param {string} fight @param {string} receipt
 */
export function keep(fight, receipt) {
  const record = witnessed(fight);
  if (record.receipts.includes(receipt)) return;
  const all = [...record.receipts, receipt].sort((a, b) => entryOf(a) - entryOf(b));
  const receipts = all.filter((_, n) => all.length <= MOST_RECEIPTS || n % 2 === 0 || n >= MOST_RECEIPTS / 2);
  store({ ...record, receipts });
}

/** Records an alarm. The broken receipts are dropped, so that it is raised only once. @param {string} fight @param {Breach} breach */
export function raise(fight, { broken, ...found }) {
  const record = witnessed(fight);
  const proof = [...new Set([broken[0], ...broken.slice(-1)])];
  const receipts = record.receipts.filter((it) => !broken.includes(it));
  const alarms = [...record.alarms, { ...found, proof, time: Date.now(), acknowledged: false }];
  if (alarms.length > MOST_ALARMS) alarms.splice(1, 1); // The first is the best evidence.
  store({ fight, receipts, alarms });
}

/** @param {string} fight */
export function acknowledge(fight) {
  const record = witnessed(fight);
  store({ ...record, alarms: record.alarms.map((it) => ({ ...it, acknowledged: true })) });
}

/** Notes which fight a link leads to, and raises an alarm if it led to another. @param {string} link @param {string} fight */
export function follow(link, fight) {
  const { links } = read();
  const before = links.find(([it]) => it === link)?.[1];
  if (before && before !== fight) raise(fight, { kind: "replaced", broken: witnessed(before).receipts });
  write({ links: [...links.filter(([it]) => it !== link).slice(1 - MOST_LINKS), [link, fight]] });
}

/**
 * A receipt vouches for all before it. So one request shows that all hold, and bisection finds the first that does not.
 * @param {string[]} held In order, from entry 1, which is known to hold.
 * @param {(entry: number) => Promise<{ receipt?: string, entries?: number }>} ask
 * @returns {Promise<Breach | undefined>}
 */
export async function findBreach(held, ask) {
  const newest = held[held.length - 1];
  const { receipt, entries = Number.POSITIVE_INFINITY } = await ask(entryOf(newest));
  if (receipt === newest) return;
  const present = held.filter((it) => entryOf(it) <= entries);
  /** @param {number} n */
  const holds = async (n) => (await ask(entryOf(held[n]))).receipt === held[n];
  let [good, bad] = [0, present.length - 1];
  if (present.length < held.length && (await holds(bad)))
    return { kind: "older", sound: held[bad], broken: held.slice(present.length) };
  if (!bad) return; // Entry 1 itself differs, which the feed's next update reports as another fight.
  while (bad - good > 1) {
    const middle = (good + bad) >> 1;
    if (await holds(middle)) good = middle;
    else bad = middle;
  }
  return { kind: "edited", sound: held[good], broken: held.slice(bad) };
}
