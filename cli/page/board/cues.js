// Animates a step's cues, one after another. Their shapes come with them; only the motion is here.

import { place, RADIUS } from "dbu/board/figure";
import { areaOf, SQUARE, squaresOf } from "dbu/board/geometry";
import { Stage } from "dbu/board/stage";

/** @import { Board } from "dbu/board/board" */

const LONGEST_STEP = 6000; // Milliseconds. A step with many cues is played faster to fit.
const MOST_SHARDS = 120;

/** The losses or misses of an Area are shown at once. @param {CuedBeat} beat @param {CuedBeat} [next] */
const together = ({ cue }, next) =>
  (cue[0] === "harm" || cue[0] === "miss") && next?.cue[0] === cue[0] && next.cue[1] !== cue[1];

export class Animator {
  /** @type {Animation[]} */
  #running = [];
  /** The value of `#running` when a zoom last interrupted the animation. @type {Animation[] | undefined} */
  #zoomed;
  #speed = 1;
  #stage;

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    this.#stage = new Stage(board);
    // The running animations were aimed at the figures' old positions, so restart the step.
    board.addEventListener("rescaled", () => {
      if (!board.node.classList.contains("moving")) return;
      this.stop();
      this.#zoomed = this.#running;
    });
  }

  stop() {
    for (const animation of this.#running) animation.cancel();
    this.#running = [];
    this.board.node.classList.remove("moving");
    this.board.leave();
  }

  /** Play from the scene on the board. Returns false if it was stopped. @param {CuedBeat[]} beats @param {number} speed @returns {Promise<boolean>} */
  async play(beats, speed) {
    this.#speed = speed * Math.max(1, (beats.length * 500) / LONGEST_STEP);
    this.#stage = new Stage(this.board);
    this.board.node.classList.add("moving");
    const running = this.#running;
    for (const [n, beat] of beats.entries()) {
      const body = this.board.piece(beat.cue[1]) && this.board.scene.body(beat.cue[1]);
      const shown = body && this.#show(beat, body, together(beat, beats[n + 1]));
      if (shown && !together(beat, beats[n + 1])) await shown.finished.catch(() => {});
      if (running !== this.#running) return this.#zoomed === this.#running && this.play(beats, speed);
    }
    return true;
  }

  /** Returns the animation to wait for. @param {CuedBeat} beat @param {Piece} body @param {boolean} shared Whether the next word shows with this one. */
  #show({ cue, effect, flash, word }, body, shared) {
    const [name, drawn] = [cue[1], this.#stage.paint(cue, effect ?? flash)];
    if (cue[0] === "duel") this.board.traces.querySelector(".duel")?.remove();
    (["move", "duel", "attack"].includes(cue[0]) ? this.board.traces : this.board.effects).append(drawn);
    switch (cue[0]) {
      case "move":
        return this.#move(cue, body, drawn);
      case "level":
        return this.#float(name, [`${cue[2] > body.level ? "↑" : "↓"}${cue[2]}`, "#8fe3ff"]);
      case "impact":
        this.#shake();
        return this.#animate(drawn.querySelector(".burst"), { opacity: [1, 1, 0], scale: [0.4, 1.4, 1.6] }, 300);
      case "attack":
        return this.#attack(cue, drawn);
      case "throw": {
        this.#animate(drawn.querySelector(".trail"), { opacity: [0, 1] }, 700);
        const flight = { translate: [this.#offset(cue[2], name, 1, 28), "0 0"], rotate: ["0deg", "540deg"] };
        return this.#animate(drawn.querySelector(".rubble"), { ...flight, scale: [1, 1.6, 1] }, 700, "linear");
      }
      case "form": {
        this.#shake();
        const size = (this.board.pose(name)?.radius ?? RADIUS) / RADIUS;
        const flare = { scale: [0.5, 2.2, 1.8, 2.6, 1].map((it) => it * size), opacity: [0, 0.9, 0.7, 0.9, 0] };
        return this.#animate(drawn.querySelector(".aura"), flare, 1000, "linear");
      }
      case "duel":
        return this.#duel(cue, drawn);
      case "shatter":
        return this.#shatter(name, drawn);
      case "miss":
        this.#nudge(name, "14px -8px", 400);
        break;
      case "harm":
        this.#animate(this.board.figure(name)?.figure, { opacity: [1, 0.3, 1, 0.3, 1] }, 350);
        break;
      case "defeat":
        this.#animate(this.board.piece(name), { opacity: [1, 0.5] }, 500);
    }
    return word && this.#float(name, word, shared);
  }

  /** @param {Element | null | undefined} node @param {PropertyIndexedKeyframes} keyframes @param {number} duration */
  #animate(node, keyframes, duration, easing = "ease-out") {
    if (!node) return null;
    if (!node.isConnected) this.board.effects.append(node);
    this.#running.push(node.animate(keyframes, { duration: duration / this.#speed, easing, fill: "forwards" }));
    return this.#running.at(-1);
  }

  /** A fraction of the way from one body to another, less `short` units, as a CSS translation. @param {string} from @param {string} to @param {number} part */
  #offset(from, to, part, short = 0) {
    const [a, b] = [from, to].map((name) => this.#stage.anchor(name)?.at);
    const line = a && b ? [b[0] - a[0], b[1] - a[1]] : [0, 0];
    return line.map((it) => `${it * (part - short / (Math.hypot(...line) || 1))}px`).join(" ");
  }

  #shake() {
    this.#animate(this.board.node, { translate: ["0 0", "5px 3px", "-4px -2px", "2px 0", "0 0"] }, 260);
  }

  /** Move a body by an offset and back. @param {string} name @param {string} offset @param {number} duration */
  #nudge(name, offset, duration) {
    this.#animate(this.board.piece(name), { translate: ["0 0", offset, "0 0"] }, duration);
  }

  /** @param {string} name @param {Word} word */
  #float(name, word, shared = false) {
    const node = this.#stage.word(name, word, !shared);
    const floating = this.#animate(node, { translate: ["0 4px", "0 -6px"], opacity: [1, 1, 1, 0] }, 600, "linear");
    this.board.makeWay();
    floating?.addEventListener("finish", () => {
      node?.remove();
      this.board.makeWay();
    });
    return floating;
  }

  /** A beam charges, crosses, bursts and stays. A physical attacker lunges. @param {Cues["attack"]} cue @param {Element} drawn */
  #attack([, name, [target], , foundation], drawn) {
    const duration = foundation === "physical" ? 500 : 1000;
    if (foundation === "physical") this.#nudge(name, this.#offset(name, target, 0.6), duration);
    /** @type {Record<string, PropertyIndexedKeyframes>} */
    const parts = {
      ".charge": { scale: [0, 1.8, 1.2, 1.2, 1] },
      ".ray": { strokeDasharray: ["0 2", "0 2", "1 2", "1 2", "1 2"] },
      ".burst": { opacity: [0, 0, 1, 1, 1], scale: [0, 0, 0.9, 1.5, 1.2] },
      ".blast": { fillOpacity: [0, 0, 1, 1, 1] },
    };
    for (const [selector, keyframes] of Object.entries(parts)) {
      for (const part of drawn.querySelectorAll(selector)) this.#animate(part, keyframes, duration, "linear");
    }
    return this.#animate(drawn, { opacity: [1, 1] }, duration, "linear");
  }

  /** The beams go out to meet, or one drives the other back. @param {Cues["duel"]} cue @param {Element} drawn */
  #duel([, name, against, , was, now], drawn) {
    if (was === now) return null;
    drawn.querySelectorAll(".beam").forEach((beam, n) => {
      const strokeDasharray = [was ?? n, now].map((at) => `${n ? 1 - at : at} 2`);
      this.#animate(beam, { strokeDasharray }, 700, "ease-in");
    });
    const translate = [this.#offset(name, against, (was ?? now) - now), "0 0"];
    const opacity = was === null ? [0, 0, 0, 0, 1] : [1, 1];
    this.#animate(drawn.querySelector(".clash"), { translate, opacity }, 700, "ease-in");
    this.#shake();
    return this.#animate(drawn.querySelector(".burst"), { scale: [1, 1.3, 0.9, 1.3, 0.9, 1.6, 1] }, 1000, "linear");
  }

  /** @param {Cues["move"]} cue @param {Piece} body @param {Element} drawn */
  #move([, name, path, how], body, drawn) {
    // A Feature's shapes are in map coordinates, so it is translated by how far it has gone.
    const [home] = squaresOf(areaOf(body)).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
    /** @param {Square} square */
    const shifted = ([x, y]) => `translate(${(x - home[0]) * SQUARE}px,${(y - home[1]) * SQUARE}px)`;
    const transform = path.map((at) => ("area" in body ? shifted(at) : place(at, body.size)));
    const duration = Math.min(900, 160 + path.length * (how === "pushed" ? 45 : 85));
    const easing = how === "pushed" ? "linear" : "ease-in-out";
    this.#animate(
      drawn.querySelector(".trail"),
      { [how === "pushed" ? "scale" : "opacity"]: [0, 1] },
      duration,
      easing,
    );
    this.#hideLabel(name);
    return this.#animate(this.board.piece(name), { transform }, duration, easing);
  }

  /** Labels are on another layer, and would be left behind. @param {string} name */
  #hideLabel(name) {
    this.#animate(this.board.node.querySelector(`.label[data-name="${CSS.escape(name)}"]`), { opacity: [0, 0] }, 1);
  }

  /** @param {string} name @param {Element} drawn */
  #shatter(name, drawn) {
    for (const [n, shard] of [...drawn.querySelectorAll(".rubble")].slice(0, MOST_SHARDS).entries()) {
      const [angle, far] = [n * 2.4, 35 + (n % 3) * 22];
      const translate = ["0 0", `${Math.cos(angle) * far}px ${Math.sin(angle) * far}px`];
      this.#animate(shard, { translate, rotate: ["0deg", "260deg"], scale: [2, 1] }, 700);
    }
    this.#animate(drawn, { opacity: [1, 1, 0] }, 700);
    this.#hideLabel(name);
    return this.#animate(this.board.piece(name), { opacity: [1, 0, 0] }, 300);
  }
}
