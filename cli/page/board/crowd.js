// Where figures and their names are drawn, so that at any zoom none covers another.

import { clamp, footprint, middle, SQUARE } from "dbu/board/geometry";
import { settings } from "dbu/common/film";

/**
 * @typedef {object} Pose In drawing units, from the middle of the Squares that they stand on.
 * @prop {Pair} shift
 * @prop {number} radius
 * @prop {Pair | undefined} label Undefined if there is no room for their name.
 * @prop {string} text Their name, as it is drawn.
 * @prop {boolean} named Whether the step is about them.
 */
/** @typedef {[x: number, y: number, halfWidth: number, halfHeight: number]} Bounds */

const LINE = 13; // Pixels.
const LONGEST_NAME = 26; // Letters. A longer name is always drawn in its short form.
const BADGES = 1.45; // How far a flyer's badge reaches, in radii.
const { spacing } = settings.drawing;
const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
ruler.font = "600 11.5px system-ui, sans-serif"; // That of .label in map.css.

/** @param {Bounds} a @param {Bounds} b */
const overlap = (a, b) => Math.abs(a[0] - b[0]) < a[2] + b[2] && Math.abs(a[1] - b[1]) < a[3] + b[3];

/** Shift text sideways into view, if its owner is in view. @param {number} x @param {number} half Half its width. @param {Pair} owner @param {Bounds} sight */
export const inSight = (x, half, owner, sight) =>
  overlap([...owner, 0, 0], sight) ? clamp(x, sight[0] - sight[2] + half, sight[0] + sight[2] - half) : x;

/**
 * The first of the places in view that overlaps least, counting `matters` first and then `rest`.
 * @param {Bounds[]} places @param {Pair} owner @param {Bounds} sight @param {Bounds[]} matters @param {Bounds[]} rest
 */
export function clearest(places, owner, sight, matters, rest = []) {
  /** @param {Bounds} a @param {Bounds} b */
  const shared = (a, b) =>
    [0, 1].reduce(
      (area, n) => area * clamp(a[n + 2] + b[n + 2] - Math.abs(a[n] - b[n]), 0, 2 * Math.min(a[n + 2], b[n + 2])),
      1,
    );
  /** @param {Bounds} it @param {Bounds[]} others */
  const covered = (it, others) => others.reduce((sum, other) => sum + shared(it, other), 0);
  const seen = overlap([...owner, 0, 0], sight);
  const costs = places.map((it) => {
    const cut = seen ? 4 * it[2] * it[3] - shared(it, sight) : 0;
    return Math.round(100 * cut + 20 * covered(it, matters) + covered(it, rest));
  });
  return places[costs.indexOf(Math.min(...costs))];
}

/** @typedef {{ name: string, it: Token, home: Pair, x: number, y: number, radius: number }} Placed */

export class Crowd {
  /** @type {Map<string, Pose>} */
  poses = new Map();
  /** The figures and names of those whom the step is about. @type {Bounds[]} */
  reserved = [];
  /** The figures of the others. @type {Bounds[]} */
  bystanders = [];
  /** @type {Bounds[]} */
  #taken = [];

  /**
   * @param {[string, Token][]} cast The lowest first.
   * @param {{ about: string[], acting: string[], scale: number, sight: Bounds, corner?: Pair }} view No figure is drawn north or west of `corner`.
   */
  constructor(cast, { about, acting, scale, sight, corner = [-Infinity, -Infinity] }) {
    this.scale = scale;
    const least = Math.max(SQUARE * 0.4, spacing.smallest / scale);
    /** @type {Placed[]} */
    const figures = [];
    for (const [name, it] of cast) {
      const [home, radius] = [middle(footprint(it.at, it.size)), Math.max(least, (it.size / 2 - 0.1) * SQUARE)];
      const [lift, reach] = it.level ? [spacing.lift, radius + (BADGES - 1) * least] : [[0, 0], radius];
      const spots = spacing.aside.map((aside) =>
        [0, 1].map((axis) => Math.max(corner[axis] + reach, home[axis] + (lift[axis] + aside[axis]) * least)),
      );
      const clear = spots.find(([x, y]) =>
        figures.every(
          (other) => Math.hypot(other.x - x, other.y - y) >= spacing.apart * Math.min(radius, other.radius),
        ),
      );
      const [x, y] = clear ?? spots[0];
      figures.push({ name, it, home, x, y, radius });
      this.#taken.push([x, y, least, least]);
      (about.includes(name) ? this.reserved : this.bystanders).push([x, y, least, least]);
    }
    const first = [...about, ...acting];
    /** @param {Placed} it */
    const rank = ({ name }) => (first.includes(name) ? first.indexOf(name) : first.length);
    for (const figure of figures.sort((a, b) => rank(a) - rank(b))) {
      const { name, it, home, x, y, radius } = figure;
      const named = about.includes(name);
      // In a large blast, the names in full would hide the figures.
      const text = named && rank(figure) < 3 && name.length <= LONGEST_NAME ? name : it.label;
      const place = clearest(this.#places(figure, text, sight, named), [x, y], sight, this.reserved, this.#taken);
      // Whoever the step is about is named even over a bystander.
      const shown = this.claim(text, [place[0], place[1]]) || named;
      if (named) for (const list of [this.reserved, this.#taken]) list.push(place);
      /** @type {Pair[]} */
      const [shift, label] = [
        [x - home[0], y - home[1]],
        [place[0] - home[0], place[1] - home[1]],
      ];
      this.poses.set(name, { shift, radius, label: shown ? label : undefined, text, named });
    }
  }

  /** Where a name may go, the best first. @param {Placed} figure @param {string} text @param {Bounds} sight @param {boolean} named @returns {Bounds[]} */
  #places({ home, x, y, radius }, text, sight, named) {
    const [half, tall] = [this.#halfWidth(text), LINE / 2 / this.scale];
    const [below, beside] = [radius * 1.2 + tall + 1 / this.scale, (x < home[0] ? -1 : 1) * (radius * 1.15 + half)];
    const [under, over, outside, inside] = [
      [0, below],
      [0, -below],
      [beside, 0],
      [-beside, 0],
    ];
    // A figure on its own Square tries above before beside, so that names in a row alternate.
    const near = x === home[0] ? [under, over, outside, inside] : [under, outside, over, inside];
    // A bystander's name is left out rather than put where it could be taken for a neighbour's.
    const slide = named ? Math.max(0, half - radius) : 0;
    const slid = [below, -below].flatMap((south) => [
      [slide, south],
      [-slide, south],
    ]);
    return [...near, ...slid].map(([east, south]) => [inSight(x + east, half, [x, y], sight), y + south, half, tall]);
  }

  /** Reserve space for a text. Returns false if it is taken. @param {string} text @param {Pair} at */
  claim(text, at) {
    /** @type {Bounds} */
    const bounds = [...at, this.#halfWidth(text), LINE / 2 / this.scale];
    return !this.#taken.some((other) => overlap(bounds, other)) && this.#taken.push(bounds) > 0;
  }

  /** @param {string} text */
  #halfWidth(text) {
    return (ruler.measureText(text).width + 5) / 2 / this.scale;
  }
}
