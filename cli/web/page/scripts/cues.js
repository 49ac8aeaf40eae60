// What a step's cues look like: played out in a replay, or sketched all at once in a preview.
import { fill, svg } from "dbu/dom";
import { materialOf } from "dbu/film";
import { areaOf, footprint, middle, pathOf, SQUARE, span, squaresOf } from "dbu/geometry";
import { place } from "dbu/pieces";

/** @import { Board } from "dbu/board" */

const STAR = span(0, 15).map((n) => [Math.cos, Math.sin].map((turn) => turn((n * Math.PI) / 8) * (n % 2 ? 8 : 19)));
const LONGEST_STEP = 6000;

// Follows who is where as the cues go by.
class Stage {
  /** @type {Map<string, Pair>} */
  #moved = new Map();

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
  }

  /** @param {string} name */
  spot(name) {
    const body = this.board.scene.body(name);
    return this.#moved.get(name) ?? (body && middle(areaOf(body)[0]));
  }

  /** @param {string} name */
  size(name) {
    return this.board.scene.characters.get(name)?.size ?? 1;
  }

  /** @param {Cues["move"]} cue */
  trail([, name, path]) {
    const points = path.map((at) => middle(footprint(at, this.size(name))));
    this.#moved.set(name, points[points.length - 1]);
    return svg("polyline", { class: "trail", points: points.join(" ") });
  }

  /** @param {Cues["impact"]} cue */
  burst([, name, into]) {
    const from = this.spot(name);
    if (!from) return null;
    const to = this.spot(into) ?? from;
    const [x, y] = [0, 1].map((axis) => from[axis] + Math.max(-20, Math.min(20, to[axis] - from[axis])));
    return svg("polygon", { class: "burst", points: STAR.map(([a, b]) => [x + a, y + b]).join(" ") });
  }

  /** @param {Cues["attack"]} cue */
  blow([, name, targets, area, foundation]) {
    if (area.length) return svg("path", { class: "blast", d: pathOf(area) });
    const [from, ends] = [this.spot(name), targets.map((target) => this.spot(target)).filter(Boolean)];
    const d = from && ends.map((to) => `M${from}L${to}`).join("");
    return d ? svg("path", { class: `beam ${foundation}`, d, pathLength: 1 }) : null;
  }
}

/** @param {Board} board @param {Cue[]} cues */
export function sketch(board, cues) {
  const stage = new Stage(board);
  return cues.map((cue) => {
    if (cue[0] === "impact") return stage.burst(cue);
    if (cue[0] === "attack") return stage.blow(cue);
    if (cue[0] !== "move") return null;
    const [trail, end] = [stage.trail(cue), stage.spot(cue[1])];
    return [
      trail,
      end && svg("circle", { class: "ghost", cx: end[0], cy: end[1], r: (stage.size(cue[1]) * SQUARE) / 2 - 4 }),
    ];
  });
}

export class Animator {
  /** @type {Animation[]} */
  #running = [];
  #speed = 1;
  #stage;

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    this.#stage = new Stage(board);
  }

  stop() {
    for (const animation of this.#running) animation.cancel();
    this.#running = [];
    fill(this.board.effects);
  }

  /** From the scene on the board. Gives false if it was stopped. @param {Cue[]} cues @param {number} speed */
  async play(cues, speed) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return true;
    this.#speed = speed * Math.max(1, (cues.length * 450) / LONGEST_STEP);
    this.#stage = new Stage(this.board);
    const running = this.#running;
    for (const cue of cues) {
      const body = this.board.piece(cue[1]) && this.board.scene.body(cue[1]);
      if (body) await this.#show(cue, body)?.finished.catch(() => {});
      if (running !== this.#running) return false;
    }
    return true;
  }

  /** @param {Cue} cue @param {Piece} body */
  #show(cue, body) {
    switch (cue[0]) {
      case "move":
        return this.#move(cue, body);
      case "level":
        return this.#float(cue[1], `${cue[2] > body.level ? "↑" : "↓"}${cue[2]}`, "#9fdcff");
      case "impact":
        this.#animate(this.board.node, { translate: ["0 0", "4px 2px", "-3px -2px", "2px 0", "0 0"] }, 260);
        return this.#animate(this.#stage.burst(cue), { opacity: [1, 1, 0] }, 380);
      case "attack": {
        const keyframes = { opacity: [0.4, 1, 1, 0], strokeDasharray: ["0 1", "1 0", "1 0", "1 0"] };
        return this.#animate(this.#stage.blow(cue), keyframes, 700, "linear");
      }
      case "miss":
        return this.#float(cue[1], "miss", "#fff");
      case "harm":
        return this.#float(cue[1], cue[2] === null ? "hit" : `−${cue[2]}`, "#ff7a68");
      case "heal":
        return this.#float(cue[1], `+${cue[2] ?? ""}`, "#7bf0a4");
      case "shatter":
        return "area" in body ? this.#shatter(cue[1], body) : null;
    }
  }

  /** @param {Element | null | undefined} node @param {PropertyIndexedKeyframes} keyframes @param {number} duration */
  #animate(node, keyframes, duration, easing = "ease-out") {
    if (!node) return null;
    if (!node.isConnected) this.board.effects.append(node);
    this.#running.push(node.animate(keyframes, { duration: duration / this.#speed, easing, fill: "forwards" }));
    return this.#running.at(-1);
  }

  /** @param {string} name @param {string} text @param {string} colour */
  #float(name, text, colour) {
    const at = this.#stage.spot(name);
    const number = at && svg("text", { class: "number", x: at[0], y: at[1] - 14, fill: colour }, text);
    return this.#animate(number, { translate: ["0 0", "0 -24px"], opacity: [1, 1, 1, 0] }, 650, "linear");
  }

  /** @param {Cues["move"]} cue @param {Piece} body */
  #move(cue, body) {
    const [, name, path, how] = cue;
    // A Feature is drawn where it stands, so it moves by the difference.
    const [home] = squaresOf(areaOf(body)).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
    /** @param {Square} square */
    const shifted = ([x, y]) => `translate(${(x - home[0]) * SQUARE}px,${(y - home[1]) * SQUARE}px)`;
    const transform = path.map((at) => ("area" in body ? shifted(at) : place(at, body.size)));
    const duration = Math.min(900, 160 + path.length * (how === "pushed" ? 45 : 85));
    this.#animate(this.#stage.trail(cue), { opacity: [0, 0.9] }, duration);
    return this.#animate(this.board.piece(name), { transform }, duration, how === "pushed" ? "linear" : "ease-in-out");
  }

  /** @param {string} name @param {Feature} body */
  #shatter(name, body) {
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
