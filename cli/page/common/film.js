// The frames that this page holds, and the scene that any of them shows.
import { byId } from "dbu/common/dom";
import { Scene } from "dbu/common/scene";

const [given, first, ...rest] = byId("film").textContent.split("\n");
const CACHE_EVERY = 50;

/** @type {Settings} */
export const settings = JSON.parse(given);
export const { palette } = settings;
/** The prefix of the fight's routes. A campaign's link follows the fight in play, so a page names its own fight. */
export const routes = settings.campaign ? `${settings.campaign.root}fights/${settings.campaign.fight}/` : "";
/** The update that is embedded in an exported replay. @returns {Update} */
export const exported = () => ({ ...JSON.parse(first), frames: rest.map((line) => JSON.parse(line)) });

/** @param {Token} token */
export const shareOf = (token) => {
  if (token.status === "defeated") return 0;
  return token.life ? Math.min(1, token.life[0] / token.life[1]) : (token.share ?? 1);
};

/** @template T @param {Record<string, T>} table @param {string} name */
export const own = (table, name) => Object.hasOwn(table, name) && table[name];

/** A step's number, which stays the same when an amendment copies it to a new entry. @param {Frame} frame */
export const numberOf = (frame) => frame.number ?? frame.entry;

export class Film {
  /** @type {Map<number, Frame>} */
  frames = new Map();
  /** @type {Note[]} */
  notes = [];
  /** The standing rulings. @type {Standing[]} */
  rulings = [];
  /** @type {NonNullable<Update["outlasting"]>} */
  outlasting = [];
  head = 0;
  /** The fight's real head. It differs from `head` in an export of an earlier moment. */
  latest = 0;
  /** Whether this is an export of an earlier moment. */
  early = false;
  seen = 0;
  /** In a long fight, the entry of the first frame, which sums up all the earlier ones. */
  opens = 0;
  /** Whether older steps or branches have not been loaded. */
  partial = false;
  #cut = -1;
  /** @type {Map<number, Scene>} */
  #scenes = new Map();
  /** @type {Map<number, number>} */
  #aliases = new Map();
  /** The steps in play, by step number. @type {Map<number, Frame>} */
  #inPlay = new Map();
  /** @type {Set<Frame>} */
  #standing = new Set();

  /** @param {Update} update */
  take({
    head,
    latest = head,
    early,
    seen = 0,
    cut = 0,
    opens,
    notes,
    aliases,
    frames,
    outlasting = [],
    standing: rulings = [],
  }) {
    if (cut !== this.#cut) {
      [this.opens, this.partial] = [opens ?? 0, opens !== undefined];
      this.frames.clear();
      this.#scenes.clear();
      this.#aliases.clear();
    }
    for (const frame of frames) this.frames.set(frame.entry, frame);
    [this.head, this.seen, this.#cut, this.notes] = [head, seen, cut, notes];
    [this.outlasting, this.rulings] = [outlasting, rulings];
    for (const [entry, leadsTo] of aliases) this.#aliases.set(entry, leadsTo);
    [this.latest, this.early] = [latest, Boolean(early)];
    const standing = this.line(latest);
    this.#standing = new Set(standing);
    const inPlay = standing.some((frame) => frame.entry === head) ? standing : this.line(head);
    this.#inPlay = new Map(inPlay.map((frame) => [numberOf(frame), frame]));
  }

  /** @param {Frame} frame */
  isInPlay(frame) {
    return this.#inPlay.get(numberOf(frame))?.entry === frame.entry;
  }

  /** @param {Frame} frame */
  isAbandoned(frame) {
    return !this.#standing.has(frame);
  }

  /** `#7` is step 7 as it is in play, and `#v7` is that exact version. @param {Frame} frame */
  linkTo(frame) {
    return this.isInPlay(frame) ? `#${numberOf(frame)}` : `#v${frame.entry}`;
  }

  /** Whether a link leads further back than the loaded frames. @param {string} hash */
  lacks(hash) {
    const [, version, digits] = /^#(v?)(\d+)$/.exec(hash) ?? [];
    if (!this.partial || !digits) return false;
    const entry = version ? Number(digits) : this.linked(hash);
    return entry === this.opens || !this.frames.has(entry);
  }

  /** The entry that a link leads to, or 0. @param {string} hash */
  linked(hash) {
    const [, version, digits] = /^#(v?)(\d+)$/.exec(hash) ?? [];
    const named = Number(digits ?? 0);
    const held = settings.arc && this.frames.has(named);
    if (!named || (version && held)) return named;
    const dispute = this.#disputeOf(named);
    if (dispute) return this.#inPlay.get(dispute.about)?.entry ?? dispute.entry;
    const step = this.#aliases.get(named) ?? named;
    // An undo or a remark leads to a step. The ARC is shown that exact version, as `--at` would.
    if (settings.arc && !held && this.frames.has(step)) return step;
    const number = this.#aliases.get(step) ?? step;
    const found = this.#inPlay.get(number);
    if (found || held) return found?.entry ?? named;
    return [...this.#inPlay.values()].findLast((frame) => numberOf(frame) < number)?.entry ?? 0;
  }

  /** The number of the step that a link names, if that step is not in play, or else 0. @param {string} hash */
  missing(hash) {
    const named = Number(/^#(\d+)$/.exec(hash)?.[1] ?? 0);
    const step = this.#disputeOf(named)?.about ?? this.#aliases.get(named) ?? named;
    const number = this.#aliases.get(step) ?? step;
    return this.#inPlay.has(number) ? 0 : number;
  }

  /** Whether the log is known to be this long. @param {number} entry */
  reaches(entry) {
    return [...this.frames.keys(), ...this.#aliases.keys()].some((it) => it >= entry);
  }

  /** The dispute that an entry raised or ruled on. @param {number} entry */
  #disputeOf(entry) {
    return this.notes.find((it) => it.number === entry && (it.kind === "dispute" || it.dispute));
  }

  /** @param {number} entry */
  frame(entry) {
    const frame = this.frames.get(entry);
    if (frame) return frame;
    throw new Error(`The film has no entry ${entry}.`);
  }

  /**
   * The frames from the scenario to an entry, or from the first ancestor for which `known` holds.
   * @param {number} entry @param {(entry: number) => boolean} [known]
   */
  line(entry, known) {
    const found = [];
    for (let at = entry; at && !known?.(at); at = found[found.length - 1].parent) found.push(this.frame(at));
    return found.reverse();
  }

  /** @param {number} entry */
  scene(entry) {
    const path = this.line(entry, (number) => this.#scenes.has(number));
    const scene = this.#scenes.get(path[0]?.parent ?? entry)?.copy() ?? new Scene();
    path.forEach((frame, count) => {
      scene.apply(frame.changes);
      if (count % CACHE_EVERY === CACHE_EVERY - 1) this.#scenes.set(frame.entry, scene.copy());
    });
    return scene;
  }

  /** The last entry of each branch that is not in play. */
  abandoned() {
    const parents = new Set([...this.frames.values()].map((frame) => frame.parent));
    return [...this.frames.keys()].filter((entry) => !parents.has(entry) && entry !== this.latest);
  }

  /** The latest ruling, which replaces any earlier one. @param {Note} dispute */
  rulingOn(dispute) {
    return this.notes.findLast((note) => note.dispute === dispute.number);
  }

  /** @param {Note} note */
  isOpen(note) {
    return note.kind === "dispute" && !this.rulingOn(note);
  }
}
