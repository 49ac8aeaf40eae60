// What a step's cues look like: played out in a replay, or sketched all at once in a preview.
import { fill, svg } from "dbu/dom";
import { materialOf } from "dbu/film";
import { SQUARE, areaOf, footprint, middle, pathOf, span, squaresOf } from "dbu/geometry";
import { place } from "dbu/pieces";

const STAR = span(0, 15).map((n) => [Math.cos, Math.sin].map((turn) => turn((n * Math.PI) / 8) * (n % 2 ? 8 : 19)));
const LONGEST_STEP = 6000;

// Follows who is where as the cues go by.
class Stage {
  #moved = new Map();

  constructor(board) {
    this.board = board;
  }

  spot(name) {
    const body = this.board.body(name);
    return this.#moved.get(name) ?? (body && middle(areaOf(body)[0]));
  }

  trail(name, path) {
    const points = path.map((at) => middle(footprint(at, this.board.body(name)?.size)));
    this.#moved.set(name, points.at(-1));
    return svg("polyline", { class: "trail", points: points.join(" ") });
  }

  burst(name, into) {
    const [from, to] = [this.spot(name), this.spot(into) ?? this.spot(name)];
    if (!from) return null;
    const [x, y] = [0, 1].map((axis) => from[axis] + Math.max(-20, Math.min(20, to[axis] - from[axis])));
    return svg("polygon", { class: "burst", points: STAR.map(([a, b]) => [x + a, y + b]).join(" ") });
  }

  blow(name, targets, area, foundation) {
    if (area.length) return svg("path", { class: "blast", d: pathOf(area) });
    const [from, ends] = [this.spot(name), targets.map((target) => this.spot(target)).filter(Boolean)];
    const d = from && ends.map((to) => `M${from}L${to}`).join("");
    return d ? svg("path", { class: `beam ${foundation}`, d, pathLength: 1 }) : null;
  }
}

export function sketch(board, cues) {
  const stage = new Stage(board);
  return cues.map(([kind, name, ...details]) => {
    if (kind === "impact") return stage.burst(name, ...details);
    if (kind === "attack") return stage.blow(name, ...details);
    if (kind !== "move") return null;
    const trail = stage.trail(name, details[0]);
    const [cx, cy] = stage.spot(name);
    return [trail, svg("circle", { class: "ghost", cx, cy, r: ((board.body(name)?.size ?? 1) * SQUARE) / 2 - 4 })];
  });
}

export class Animator {
  #running = [];

  constructor(board) {
    this.board = board;
  }

  stop() {
    for (const animation of this.#running) animation.cancel();
    this.#running = [];
    fill(this.board.effects);
  }

  // From the scene on the board. Gives false if it was stopped.
  async play(cues, speed) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return true;
    this.speed = speed * Math.max(1, (cues.length * 450) / LONGEST_STEP);
    this.stage = new Stage(this.board);
    const running = this.#running;
    for (const [kind, name, ...details] of cues) {
      if (this.board.piece(name)) await this[kind](name, ...details)?.finished.catch(() => {});
      if (running !== this.#running) return false;
    }
    return true;
  }

  #animate(node, keyframes, duration, easing = "ease-out") {
    if (!node) return null;
    if (!node.isConnected) this.board.effects.append(node);
    this.#running.push(node.animate(keyframes, { duration: duration / this.speed, easing, fill: "forwards" }));
    return this.#running.at(-1);
  }

  #float(name, text, colour) {
    const [x, y] = this.stage.spot(name);
    const number = svg("text", { class: "number", x, y: y - 14, fill: colour }, text);
    return this.#animate(number, { translate: ["0 0", "0 -24px"], opacity: [1, 1, 1, 0] }, 650, "linear");
  }

  move(name, path, how) {
    const body = this.board.body(name);
    // A Feature is drawn where it stands, so it moves by the difference.
    const [home] = squaresOf(areaOf(body)).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
    const shifted = ([x, y]) => `translate(${(x - home[0]) * SQUARE}px,${(y - home[1]) * SQUARE}px)`;
    const transform = path.map((at) => (body.area ? shifted(at) : place(at, body.size)));
    const duration = Math.min(900, 160 + path.length * (how === "pushed" ? 45 : 85));
    this.#animate(this.stage.trail(name, path), { opacity: [0, 0.9] }, duration);
    return this.#animate(this.board.piece(name), { transform }, duration, how === "pushed" ? "linear" : "ease-in-out");
  }

  level(name, now) {
    return this.#float(name, `${now > this.board.body(name).level ? "↑" : "↓"}${now}`, "#9fdcff");
  }

  impact(name, into) {
    this.#animate(this.board.node, { translate: ["0 0", "4px 2px", "-3px -2px", "2px 0", "0 0"] }, 260);
    return this.#animate(this.stage.burst(name, into), { opacity: [1, 1, 0] }, 380);
  }

  attack(name, ...details) {
    const keyframes = { opacity: [0.4, 1, 1, 0], strokeDasharray: ["0 1", "1 0", "1 0", "1 0"] };
    return this.#animate(this.stage.blow(name, ...details), keyframes, 700, "linear");
  }

  miss(name) {
    return this.#float(name, "miss", "#fff");
  }

  harm(name, amount) {
    return this.#float(name, amount === null ? "hit" : `−${amount}`, "#ff7a68");
  }

  heal(name, amount) {
    return this.#float(name, `+${amount ?? ""}`, "#7bf0a4");
  }

  shatter(name) {
    const body = this.board.body(name);
    for (const square of squaresOf(body.area).slice(0, 30)) {
      const [x, y] = middle(footprint(square));
      for (const [east, south] of STAR.filter((_, n) => n % 3 === 0)) {
        const shard = svg("path", { d: `M${x - 5} ${y}l6-7l6 8l-7 4z`, fill: materialOf(body)[0], class: "rubble" });
        this.#animate(shard, { translate: ["0 0", `${east * 3}px ${south * 3}px`], opacity: [1, 1, 0] }, 520);
      }
    }
    return this.#animate(this.board.piece(name), { opacity: [1, 0, 0] }, 520);
  }
}
