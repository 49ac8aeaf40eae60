// The map. It draws again only what differs from the scene before.
import { byId, fill, svg } from "dbu/dom";
import { things } from "dbu/film";
import { SQUARE, box, holds } from "dbu/geometry";
import { feature, token } from "dbu/pieces";
import { legend, terrain, textures } from "dbu/terrain";

const MARGIN = 22;

export class Board {
  node = byId("board");
  #ground = svg("g");
  #features = svg("g");
  #tokens = svg("g");
  effects = svg("g", { class: "overlay" });
  hints = svg("g", { class: "overlay", id: "hints" });
  #drawn = new Map();
  #zoom = 1;

  constructor() {
    fill(this.node, textures(), this.#ground, this.#features, this.hints, this.#tokens, this.effects);
    byId("zoom-in").onclick = () => this.#zoomBy(1.5);
    byId("zoom-out").onclick = () => this.#zoomBy(1 / 1.5);
  }

  draw(scene) {
    const [map, picture] = [scene.get("map"), scene.get("picture")];
    if (map !== this.scene?.get("map") || picture !== this.scene?.get("picture")) this.#lay(map, picture);
    this.scene = scene;
    const [before, { acting }] = [this.#drawn, scene.get("turn")];
    this.#drawn = new Map();
    const piece = (key, it, make) => {
      const look = JSON.stringify(it);
      const kept = before.get(key);
      this.#drawn.set(key, kept?.look === look ? kept : { look, node: make() });
      return this.#drawn.get(key).node;
    };
    const upward = (kind, standing) =>
      things(scene, kind).sort(([, a], [, b]) => standing(a) - standing(b) || a.level - b.level);
    this.#stack(
      this.#features,
      upward("f", (it) => Boolean(it.life)).map(([name, it]) => piece(`f:${name}`, it, () => feature(name, it))),
    );
    this.#stack(
      this.#tokens,
      upward("c", (it) => it.status === "active")
        .filter(([, it]) => it.status !== "fled")
        .map(([name, it]) =>
          piece(`c:${name}`, [it, acting.includes(name)], () => token(name, it, acting.includes(name))),
        ),
    );
  }

  body(name) {
    return this.scene.get(`c:${name}`) ?? this.scene.get(`f:${name}`);
  }

  piece(name) {
    return (this.#drawn.get(`c:${name}`) ?? this.#drawn.get(`f:${name}`))?.node;
  }

  squareAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.node.getScreenCTM().inverse());
    const square = [Math.floor(x / SQUARE) + 1, Math.floor(y / SQUARE) + 1];
    return holds(this.scene.get("map").bounds, square) ? square : null;
  }

  // When zoomed in, bring someone to the middle.
  watch(name) {
    const [view, seen] = [byId("viewport"), this.#zoom > 1 && this.piece(name)?.getBoundingClientRect()];
    if (!seen) return;
    const frame = view.getBoundingClientRect();
    view.scrollBy(seen.x - frame.x - frame.width / 2, seen.y - frame.y - frame.height / 2);
  }

  #stack(layer, nodes) {
    const same = nodes.length === layer.children.length && nodes.every((node, n) => node === layer.children[n]);
    if (!same) fill(layer, nodes);
  }

  #lay(map, picture) {
    const { x, y, width, height } = box(map.bounds);
    this.node.setAttribute("viewBox", `${x - MARGIN} ${y - MARGIN} ${width + MARGIN + 10} ${height + MARGIN + 10}`);
    byId("field").style.setProperty("--shape", (width + MARGIN) / (height + MARGIN));
    fill(this.#ground, terrain(map, picture));
    fill(byId("legend"), legend(map));
  }

  #zoomBy(times) {
    this.#zoom = Math.max(1, Math.min(12, this.#zoom * times));
    this.node.style.setProperty("--zoom", this.#zoom);
    this.watch(this.scene.get("turn").acting[0] ?? things(this.scene, "c")[0]?.[0]);
  }
}
