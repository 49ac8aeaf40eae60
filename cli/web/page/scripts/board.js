// The map. It draws again only what differs from the scene before.
import { byId, element, fill, svg } from "dbu/dom";
import { box, holds, SQUARE } from "dbu/geometry";
import { feature, token } from "dbu/pieces";
import { Scene } from "dbu/scene";
import { legend, terrain, textures } from "dbu/terrain";

const MARGIN = 22;

/** @template {Piece} T @param {Map<string, T>} pieces @param {(it: T) => boolean} standing */
const upward = (pieces, standing) =>
  [...pieces].sort(([, a], [, b]) => Number(standing(a)) - Number(standing(b)) || a.level - b.level);

export class Board {
  node = element("board", SVGSVGElement);
  scene = new Scene();
  #ground = svg("g");
  #features = svg("g");
  #tokens = svg("g");
  effects = svg("g", { class: "overlay" });
  hints = svg("g", { class: "overlay", id: "hints" });
  /** @type {Map<string, { look: string, node: SVGElement }>} */
  #drawn = new Map();
  #zoom = 1;

  constructor() {
    fill(this.node, textures(), this.#ground, this.#features, this.hints, this.#tokens, this.effects);
    byId("zoom-in").onclick = () => this.#zoomBy(1.5);
    byId("zoom-out").onclick = () => this.#zoomBy(1 / 1.5);
  }

  /** @param {Scene} scene */
  draw(scene) {
    if (scene.map !== this.scene.map || scene.picture !== this.scene.picture) this.#lay(scene);
    this.scene = scene;
    const [before, { acting }] = [this.#drawn, scene.turn];
    this.#drawn = new Map();
    /** @param {string} key @param {object} it @param {() => SVGElement} make */
    const piece = (key, it, make) => {
      const [look, kept] = [JSON.stringify(it), before.get(key)];
      const drawn = kept?.look === look ? kept : { look, node: make() };
      this.#drawn.set(key, drawn);
      return drawn.node;
    };
    const features = upward(scene.features, (it) => Boolean(it.life)).map(([name, it]) =>
      piece(`f:${name}`, it, () => feature(it.name ?? name, it)),
    );
    const tokens = upward(scene.characters, (it) => it.status === "active")
      .filter(([, it]) => it.status !== "fled")
      .map(([name, it]) =>
        piece(`c:${name}`, [it, acting.includes(name)], () => token(name, it, acting.includes(name))),
      );
    this.#stack(this.#features, features);
    this.#stack(this.#tokens, tokens);
  }

  /** @param {string} name */
  piece(name) {
    return (this.#drawn.get(`c:${name}`) ?? this.#drawn.get(`f:${name}`))?.node;
  }

  /** @param {PointerEvent} event */
  squareAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.node.getScreenCTM()?.inverse());
    /** @type {Square} */
    const square = [Math.floor(x / SQUARE) + 1, Math.floor(y / SQUARE) + 1];
    return holds(this.scene.map.bounds, square) ? square : null;
  }

  /** When zoomed in, bring someone to the middle. @param {string} name */
  watch(name) {
    const [view, seen] = [byId("viewport"), this.#zoom > 1 && this.piece(name)?.getBoundingClientRect()];
    if (!seen) return;
    const frame = view.getBoundingClientRect();
    view.scrollBy(seen.x - frame.x - frame.width / 2, seen.y - frame.y - frame.height / 2);
  }

  /** @param {Element} layer @param {Element[]} nodes */
  #stack(layer, nodes) {
    const same = nodes.length === layer.children.length && nodes.every((node, n) => node === layer.children[n]);
    if (!same) fill(layer, nodes);
  }

  /** @param {Scene} scene */
  #lay({ map, picture }) {
    const { x, y, width, height } = box(map.bounds);
    this.node.setAttribute("viewBox", `${x - MARGIN} ${y - MARGIN} ${width + MARGIN + 10} ${height + MARGIN + 10}`);
    byId("field").style.setProperty("--shape", String((width + MARGIN) / (height + MARGIN)));
    fill(this.#ground, terrain(map, picture));
    fill(byId("legend"), legend(map));
  }

  /** @param {number} times */
  #zoomBy(times) {
    this.#zoom = Math.max(1, Math.min(12, this.#zoom * times));
    this.node.style.setProperty("--zoom", String(this.#zoom));
    this.watch([...this.scene.turn.acting, ...this.scene.characters.keys()][0]);
  }
}
