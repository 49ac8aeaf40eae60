// The map. It redraws only what differs from the previous scene.
import { Crowd } from "dbu/board/crowd";
import { Figure, RADIUS } from "dbu/board/figure";
import { areaOf, around, box, holds, middle, SQUARE } from "dbu/board/geometry";
import { mountGestures } from "dbu/board/gestures";
import { definitions, paint } from "dbu/board/painter";
import { Stage, trace } from "dbu/board/stage";
import { View } from "dbu/board/view";
import { byId, element, fill, html, svg } from "dbu/common/dom";
import { Scene } from "dbu/common/scene";

/**
 * @typedef {object} Picked A place on the map, whatever the zoom.
 * @prop {Square} square The Square under the pointer, whatever is drawn over it.
 * @prop {string[]} bodies The figure pointed at, then the others on that Square from the top down, then its Features.
 * @prop {Square | null} from Where a drag began.
 * @prop {string} [carried] The piece that is being dragged. `square` is then where its corner would be.
 * @prop {boolean} finger Whether it is a touch, which cannot hover.
 */
/**
 * @typedef {object} Picker The tool that handles the pointer. It gets no pans or pinches.
 * @prop {() => boolean} drags Whether a drag marks out Squares. Otherwise it pans.
 * @prop {(name: string) => boolean} carries Whether a drag that begins on this piece takes it along.
 * @prop {(pick: Picked | null) => void} point Null off the map, and when a drag is given up.
 * @prop {(pick: Picked) => void} choose A click, a tap, or the end of a drag.
 */

/** In drawing order: the fallen first, then by height. @template {Piece} T @param {Map<string, T>} pieces @param {(it: T) => boolean} standing */
const upward = (pieces, standing) =>
  [...pieces].sort(([, a], [, b]) => Number(standing(a)) - Number(standing(b)) || a.level - b.level);

/** Set the children of a layer, leaving those already in place, which saves layout. @param {Element} layer @param {Element[]} nodes */
function stack(layer, nodes) {
  const wanted = new Set(nodes);
  for (const node of [...layer.children]) if (!wanted.has(node)) node.remove();
  let next = layer.firstElementChild;
  for (const node of nodes) {
    if (node === next) next = next.nextElementSibling;
    else layer.insertBefore(node, next);
  }
}

/** @param {string} key @param {Feature} it */
const feature = (key, it) =>
  svg(
    "g",
    { class: it.life ? "feature" : "rubble", "data-name": key, color: it.colour },
    svg("title", {}, `${it.name ?? key}${it.life ? ` · ${it.about}` : ", destroyed"}`),
    paint(it.shapes),
  );

/** The node of each piece, kept until the piece changes. @template T */
class NodeCache {
  /** @type {Map<string, { look: string, made: T }>} */
  #kept = new Map();

  /** @param {string} name @param {unknown} it @param {() => T} make */
  keep(name, it, make) {
    const [look, kept] = [JSON.stringify(it), this.#kept.get(name)];
    const made = kept?.look === look ? kept.made : make();
    this.#kept.set(name, { look, made });
    return made;
  }

  /** @param {string} name */
  get(name) {
    return this.#kept.get(name)?.made;
  }
}

/** It sends "rescaled" after a change of zoom, which moves the figures that are drawn off their Squares. */
export class Board extends EventTarget {
  node = element("board", SVGSVGElement);
  scene = new Scene();
  /** @type {Picker | null} */
  picker = null;
  /** The picker's own layer, beneath the figures. */
  hints = svg("g", { class: "overlay", id: "hints" });
  /** The trails and beams of the step, also beneath the figures. */
  traces = svg("g", { class: "overlay", id: "traces" });
  effects = svg("g", { class: "overlay", id: "effects" });
  #layers = { ground: svg("g"), features: svg("g"), figures: svg("g"), labels: svg("g", { id: "labels" }) };
  /** @type {NodeCache<SVGElement>} */
  #features = new NodeCache();
  /** @type {NodeCache<Figure>} */
  #figures = new NodeCache();
  #crowd = new Crowd([], { about: [], acting: [], scale: 1, sight: [0, 0, 0, 0] });
  /** @type {string[]} */
  #about = [];
  /** The step whose beams, trails and losses are on the map. @type {{ before: Scene, beats: CuedBeat[] } | undefined} */
  #step;
  view = new View(this.node, () => {
    const { scale } = this.#crowd;
    this.#arrange();
    if (scale !== this.#crowd.scale) this.dispatchEvent(new Event("rescaled"));
  });

  constructor() {
    super();
    const { ground, features, figures, labels } = this.#layers;
    fill(this.node, definitions(), ground, features, this.traces, this.hints, figures, labels, this.effects);
    mountGestures(this);
  }

  /** @param {Scene} scene @param {string[]} about Those who are named first. */
  draw(scene, about = []) {
    const relaid = scene.map !== this.scene.map || scene.picture !== this.scene.picture;
    [this.scene, this.#about] = [scene, about];
    if (relaid) this.#lay(scene);
    // Without a grid, the remaining Features move up to fill the gap, so rubble is not drawn.
    const features = upward(scene.features, (it) => Boolean(it.life)).filter(([, it]) => it.life || scene.map.grid);
    stack(
      this.#layers.features,
      features.map(([name, it]) => this.#features.keep(name, it, () => feature(name, it))),
    );
    this.#arrange();
  }

  /**
   * Draw the trails, beams and words that stay after a step. With no step, clear them.
   * @param {{ before: Scene, beats: CuedBeat[] }} [step]
   */
  leave(step) {
    this.#step = step;
    const left = step && trace(this, step.before, step.beats);
    fill(this.traces, left?.marks);
    fill(this.effects, left?.words);
    this.makeWay();
  }

  get crowd() {
    return this.#crowd;
  }

  /** @param {string} name */
  piece(name) {
    return this.figure(name)?.node ?? (this.scene.features.has(name) ? this.#features.get(name) : undefined);
  }

  /** @param {string} name */
  figure(name) {
    return this.#crowd.poses.has(name) ? this.#figures.get(name) : undefined;
  }

  /** @param {string} name */
  pose(name) {
    return this.#crowd.poses.get(name);
  }

  /** Bring bodies into sight, and any Squares besides. @param {string[]} names @param {Block[]} [besides] */
  watch(names, besides = [], glides = true) {
    const bodies = names.flatMap((name) => this.scene.body(name) ?? []);
    const area = [...bodies.flatMap(areaOf), ...besides];
    if (area.length) this.view.follow(around(area), glides);
  }

  /** @param {Pair} at On the screen. @param {Square | null} from @param {boolean} finger @returns {Picked | null} */
  pick(at, from, finger) {
    const [[x, y], { scene }, hit] = [this.view.pointAt(at), this, document.elementFromPoint(...at)];
    /** @type {Square} */
    const square = [Math.floor(x / SQUARE) + 1, Math.floor(y / SQUARE) + 1];
    if (!holds(scene.map.bounds, square) || !this.node.contains(hit)) return null;
    const pointed = hit?.closest(".token")?.getAttribute("data-name");
    const bodies = new Set([...(pointed ? [pointed] : []), ...this.bodiesOn(square)]);
    return { square, bodies: [...bodies], from, finger };
  }

  /** From the top down. @param {Square} square */
  bodiesOn(square) {
    const standing = upward(this.scene.features, () => true).filter(([, it]) => it.life);
    const here = [...standing, ...this.#cast].filter(([, it]) => areaOf(it).some((block) => holds(block, square)));
    return here.map(([name]) => name).reverse();
  }

  /** These bodies and the nearest foe of each, or everyone if none of them is a character. @param {string[]} names */
  withFoes(names) {
    const cast = this.#cast.filter(([, it]) => it.status === "active");
    const own = names.flatMap((name) => this.scene.characters.get(name) ?? []);
    const foes = own.flatMap(({ at, side }) => {
      /** @param {Token} it */
      const far = (it) => Math.hypot(it.at[0] - at[0], it.at[1] - at[1]);
      const others = cast.filter(([, it]) => it.side !== side);
      return others.sort(([, a], [, b]) => far(a) - far(b)).slice(0, 1);
    });
    return [...names, ...(own.length ? foes : cast).map(([name]) => name)];
  }

  get #cast() {
    return upward(this.scene.characters, (it) => it.status === "active").filter(([, it]) => it.status !== "fled");
  }

  #arrange() {
    const [cast, acting, { scale }] = [this.#cast, this.scene.toAct, this.view.camera];
    for (const layer of [this.#layers.labels, this.effects]) layer.style.setProperty("--px", `${1 / scale}px`);
    this.#crowd = new Crowd(cast, {
      about: this.#about,
      acting,
      scale,
      sight: this.view.sight,
      corner: this.view.corner,
    });
    // The small and the low are drawn last, so that nothing covers them.
    const figures = cast
      .sort(([, a], [, b]) => b.size - a.size || b.level - a.level)
      .map(([name, it]) => {
        const [acts, pose] = [acting.includes(name), this.pose(name)];
        const figure = this.#figures.keep(name, [it, acts], () => new Figure(name, it, acts));
        if (pose) figure.pose(pose);
        return figure;
      });
    stack(this.#layers.figures, [...this.#grips(), ...figures.map((it) => it.node)]);
    const signs = [...this.scene.features].flatMap(([key, it]) => {
      const [name, [x, y]] = [it.name ?? key, middle(it.area[0])];
      const { width, height } = box(it.area[0]);
      const fits = name.length * 6 < Math.max(width, height) * scale + 4 && !name.includes("/");
      return it.life && fits && this.#crowd.claim(name, [x, y])
        ? svg("text", { class: "label sign", x, y, "data-name": key }, name)
        : [];
    });
    fill(
      this.#layers.labels,
      signs,
      figures.map((it) => it.label),
    );
    // Beams and losses are anchored to the figures, which may have moved.
    if (this.#step) this.leave(this.#step);
    else this.makeWay();
  }

  /** Hide the names of bystanders that a step's floating words would cover. */
  makeWay() {
    const words = [...this.effects.querySelectorAll(".number")].map((it) => it.getBoundingClientRect());
    /** @param {DOMRect} a */
    const covered = (a) =>
      words.some((b) => a.left < b.right && b.left < a.right && a.top + 3 < b.bottom && b.top < a.bottom - 3);
    const names = [...this.#layers.labels.children];
    const under = names.map((it) => words.length > 0 && !it.matches(".named") && covered(it.getBoundingClientRect()));
    for (const [n, it] of names.entries()) it.classList.toggle("covered", under[n]);
  }

  #grips() {
    const grips = this.#cast.flatMap(([name, { holder }]) => {
      const scale = (this.pose(name)?.radius ?? RADIUS) / RADIUS;
      return holder ? { use: "grip", role: "grip", on: holder, to: [name], scale } : [];
    });
    return paint(grips, new Stage(this).anchor);
  }

  /** @param {Scene} scene */
  #lay({ map, picture }) {
    const { width, height } = box(map.bounds);
    byId("field").style.setProperty("--shape", String(width / height));
    fill(this.#layers.ground, paint(map.under), paint(picture?.shapes), paint(map.over));
    const viewBox = `0 0 ${SQUARE} ${SQUARE}`;
    const legend = map.legend?.map(([label, it]) => html("li", {}, svg("svg", { viewBox }, paint([it])), label));
    fill(byId("legend"), legend);
    this.view.lay(map);
  }
}
