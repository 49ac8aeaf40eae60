// The frames that this page holds, and the scene that any of them shows.
import { byId } from "dbu/dom";

const [given, first, ...frames] = byId("film")
  .textContent.split("\n")
  .map((line) => JSON.parse(line));
const KEPT_EVERY = 50;

export const settings = given;
export const palette = given.palette;
export const exported = first && { ...first, frames };

export const things = (scene, kind) =>
  [...scene].filter(([key]) => key.startsWith(`${kind}:`)).map(([key, it]) => [key.slice(2), it]);

export const colourOf = (token) => palette.SIDES[token.side % palette.SIDES.length];
export const shareOf = (token) => {
  if (token.status === "defeated") return 0;
  return token.life ? Math.min(1, token.life[0] / token.life[1]) : palette.BAND_SHARES[token.band];
};

const own = (table, name) => Object.hasOwn(table, name) && table[name];
export const materialOf = (it) => own(palette.MATERIALS, it.material) || palette.MATERIALS[`hardness-${it.hardness}`];
export const lookOf = (patch) => own(palette.PATCHES, patch.name) || palette.OTHER_PATCH;

export function apply(scene, changes) {
  for (const [key, change] of Object.entries(changes)) {
    if (change === null) scene.delete(key);
    else scene.set(key, { ...scene.get(key), ...change });
  }
}

export class Film {
  frames = new Map();
  #scenes = new Map([[0, new Map()]]);

  take({ head, seen, cut, notes, frames }) {
    if (cut !== this.cut) {
      this.frames.clear();
      this.#scenes = new Map([[0, new Map()]]);
    }
    for (const frame of frames) this.frames.set(frame.entry, frame);
    Object.assign(this, { head, seen, cut, notes });
  }

  // The frames from the scenario to an entry, or from the first ancestor for which `known` holds.
  line(entry, known = (number) => !number) {
    const found = [];
    for (; !known(entry); entry = found.at(-1).parent) found.push(this.frames.get(entry));
    return found.reverse();
  }

  scene(entry) {
    const path = this.line(entry, (number) => this.#scenes.has(number));
    const scene = new Map(this.#scenes.get(path[0]?.parent ?? entry));
    path.forEach((frame, count) => {
      apply(scene, frame.changes);
      if (count % KEPT_EVERY === KEPT_EVERY - 1) this.#scenes.set(frame.entry, new Map(scene));
    });
    return scene;
  }

  // The last entry of each branch that is not in play.
  abandoned() {
    const parents = new Set([...this.frames.values()].map((frame) => frame.parent));
    return [...this.frames.keys()].filter((entry) => !parents.has(entry) && entry !== this.head);
  }

  notesOn(entry) {
    return this.notes.filter((note) => note.entry === entry);
  }

  isOpen(note) {
    return note.kind === "dispute" && !this.notes.some((other) => other.dispute === note.number);
  }
}
