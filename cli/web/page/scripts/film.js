// The frames that this page holds, and the scene that any of them shows.
import { byId } from "dbu/dom";
import { Scene } from "dbu/scene";

const [given, first, ...rest] = byId("film").textContent.split("\n");
const KEPT_EVERY = 50;

/** @type {Settings} */
export const settings = JSON.parse(given);
export const palette = settings.palette;
/** What a replay has in it. @returns {Update} */
export const exported = () => ({ ...JSON.parse(first), frames: rest.map((line) => JSON.parse(line)) });

/** @param {Token} token */
export const colourOf = (token) => palette.SIDES[token.side % palette.SIDES.length];
/** @param {Token} token */
export const shareOf = (token) => {
  if (token.status === "defeated") return 0;
  return token.life ? Math.min(1, token.life[0] / token.life[1]) : palette.BAND_SHARES[token.band];
};

/** @template T @param {Record<string, T>} table @param {string} name */
export const own = (table, name) => Object.hasOwn(table, name) && table[name];
/** @param {Feature} it */
export const materialOf = (it) => own(palette.MATERIALS, it.material) || palette.MATERIALS[`hardness-${it.hardness}`];
/** @param {Patch} patch */
export const lookOf = (patch) => own(palette.PATCHES, patch.name) || palette.OTHER_PATCH;

export class Film {
  /** @type {Map<number, Frame>} */
  frames = new Map();
  /** @type {Note[]} */
  notes = [];
  head = 0;
  seen = 0;
  #cut = 0;
  /** @type {Map<number, Scene>} */
  #scenes = new Map();

  /** @param {Update} update */
  take({ head, seen = 0, cut = 0, notes, frames }) {
    if (cut !== this.#cut) {
      this.frames.clear();
      this.#scenes.clear();
    }
    for (const frame of frames) this.frames.set(frame.entry, frame);
    [this.head, this.seen, this.#cut, this.notes] = [head, seen, cut, notes];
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
      if (count % KEPT_EVERY === KEPT_EVERY - 1) this.#scenes.set(frame.entry, scene.copy());
    });
    return scene;
  }

  // The last entry of each branch that is not in play.
  abandoned() {
    const parents = new Set([...this.frames.values()].map((frame) => frame.parent));
    return [...this.frames.keys()].filter((entry) => !parents.has(entry) && entry !== this.head);
  }

  /** @param {number} entry */
  notesOn(entry) {
    return this.notes.filter((note) => note.entry === entry);
  }

  /** @param {Note} note */
  isOpen(note) {
    return note.kind === "dispute" && !this.notes.some((other) => other.dispute === note.number);
  }
}
