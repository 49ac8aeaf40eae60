// Which branch is shown, and which step of it. It updates `line`, `frame` and `playing` in the state.
// Code that must act before the next render listens for its events: "line", "moment" and "ended".
// "news" says that the film has taken an update, and "resumed" that drawing is no longer postponed.
import { numberOf, settings } from "dbu/common/film";
import { Scene } from "dbu/common/scene";
import { state, update } from "dbu/common/store";

/** @import { Film } from "dbu/common/film" */

const PAUSE = 650; // Milliseconds between steps.

export class Playhead extends EventTarget {
  /** @type {Frame[]} */
  line = [];
  tip = 0;
  index = 0;
  scene = new Scene();
  animated = false;
  /** Whether the reader chose this moment, rather than play advancing to it. */
  sought = true;
  /** The line of the story to highlight. @type {Beat | undefined} */
  marked;
  speed = 1;
  /** The current moment's animation, which play waits for. @type {Promise<void> | null} */
  showing = null;
  #run = 0;
  /** @type {Changes} */
  #unveiled = {};
  /** The branch's steps, by step number. @type {Map<number, Frame>} */
  #versions = new Map();
  /** The step that each note is shown beside. @type {Map<Note, Frame>} */
  #homes = new Map();
  /** The events that are held back, while drawing is postponed. @type {Set<"line" | "moment"> | undefined} */
  #postponed;

  /** @param {Film} film */
  constructor(film) {
    super();
    this.film = film;
  }

  /** Undefined on a live page until the first update arrives. */
  get frame() {
    return this.line.at(this.index);
  }

  get atEnd() {
    return this.index === this.line.length - 1;
  }

  get atHead() {
    return this.atEnd && this.tip === this.film.head;
  }

  /** @param {number} tip */
  follow(tip) {
    this.tip = tip;
    this.film.scene(tip); // Fills the cache of scenes, so that the first seek is quick.
    const whole = this.film.line(tip);
    // Skip the steps of which this reader sees nothing.
    this.line = whole.filter((it) => it.beats.length || it.line || Object.keys(it.changes).length);
    this.index = Math.min(this.index, this.line.length - 1);
    this.#versions = new Map(whole.map((frame) => [numberOf(frame), frame]));
    const here = new Set(whole.map((frame) => frame.entry));
    this.#homes.clear();
    for (const note of this.film.notes) {
      const entry = this.version(note.about)?.entry ?? note.entry;
      if (here.has(entry) && entry !== this.film.opens) this.#homes.set(note, this.line[this.indexOf(entry)]);
    }
    this.#announce("line");
  }

  /** @param {"line" | "moment"} change */
  #announce(change) {
    if (this.#postponed) return void this.#postponed.add(change);
    update(change === "line" ? { line: this.line } : { frame: this.frame });
    this.dispatchEvent(new Event(change));
  }

  get isPostponed() {
    return Boolean(this.#postponed);
  }

  /**
   * Holds back redrawing the map and the story until the promise settles. The playhead still moves.
   * @param {Promise<unknown>} until
   */
  async postpone(until) {
    const mine = new Set(this.#postponed);
    this.#postponed = mine;
    await until;
    if (this.#postponed === mine) this.resume();
  }

  resume() {
    const changes = this.#postponed;
    if (!changes) return;
    this.#postponed = undefined;
    for (const change of changes) this.#announce(change);
    this.dispatchEvent(new Event("resumed"));
  }

  /** A step as it is on the branch that is shown. @param {number} number */
  version(number) {
    return this.#versions.get(number);
  }

  /** The step that a note is shown beside on this branch, if any. @param {Note} note */
  homeOf(note) {
    return this.#homes.get(note);
  }

  /** @param {Frame} frame */
  notesOn(frame) {
    return this.film.notes.filter((note) => this.homeOf(note) === frame);
  }

  /** @param {number} index @param {Beat} [marked] */
  go(index, animated = false, sought = false, marked = undefined) {
    this.index = Math.max(0, Math.min(index, this.line.length - 1));
    if (!this.frame) return;
    this.scene = this.film.scene(this.frame.entry);
    if (this.atHead) this.scene.apply(this.#unveiled);
    [this.animated, this.sought, this.marked] = [animated, sought, marked];
    if (sought) this.resume();
    this.#announce("moment");
  }

  /** Adds what only this seat may see to the latest moment. @param {Changes} changes */
  unveil(changes) {
    if (JSON.stringify(changes) === JSON.stringify(this.#unveiled)) return;
    this.#unveiled = changes;
    if (this.atHead) this.go(this.index);
  }

  /** @param {number} index */
  seek(index) {
    this.pause();
    this.go(index, index === this.index + 1 && !this.atEnd, true);
  }

  /** @param {number} entry */
  indexOf(entry) {
    return Math.max(
      0,
      this.line.findLastIndex((frame) => frame.entry <= entry),
    );
  }

  /** Goes to an entry, switching branch if need be. @param {number} entry @param {Beat} [marked] */
  open(entry, marked) {
    const { film } = this;
    // A player's page may still hold frames that were taken back while it was open.
    if (settings.arc && film.frames.has(entry)) {
      /** @param {number} tip */
      const holds = (tip) => film.line(tip).some((frame) => frame.entry === entry);
      const tip = entry === film.head ? entry : [this.tip, film.head, film.latest, ...film.abandoned()].find(holds);
      if (tip && tip !== this.tip) this.follow(tip);
    }
    this.pause();
    this.go(this.indexOf(entry), false, true, marked);
  }

  /**
   * Goes to the next or previous start of a turn ("acting") or of a round ("round").
   * @param {"acting" | "round"} field @param {number} way
   */
  stride(field, way) {
    /** @param {Frame} frame */
    const starts = ({ changes }) => changes.turn && (field in changes.turn || "round" in changes.turn);
    let index = this.index + way;
    while (this.line[index] && !starts(this.line[index])) index += way;
    this.seek(index);
  }

  pause() {
    this.#run += 1;
    update({ playing: false });
  }

  toggle() {
    if (state.playing) return this.pause();
    if (this.atEnd) this.go(0, false, true);
    this.play(this.#onward());
  }

  *#onward() {
    while (!this.atEnd) yield { index: this.index + 1, rest: PAUSE };
    this.dispatchEvent(new Event("ended"));
  }

  /** Shows each moment in turn, until paused. @param {Iterable<{ index: number, rest: number, marked?: Beat, shown?: () => void }>} moments */
  async play(moments) {
    const run = ++this.#run;
    update({ playing: true });
    for (const { index, rest, marked, shown } of moments) {
      this.go(index, true, false, marked);
      await this.showing;
      if (run === this.#run) shown?.();
      await new Promise((done) => setTimeout(done, rest / this.speed));
      if (run !== this.#run) return;
    }
    this.pause();
  }
}
