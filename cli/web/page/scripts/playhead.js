// Which branch is shown and where on it. It announces "line" and "moment".

const PAUSE = 650;

export class Playhead extends EventTarget {
  line = [];
  index = 0;
  speed = 1;
  playing = false;
  // Whoever animates a moment leaves a promise here, and play waits for it.
  showing = null;
  #run = 0;

  constructor(film) {
    super();
    this.film = film;
  }

  get frame() {
    return this.line[this.index];
  }

  get atEnd() {
    return this.index === this.line.length - 1;
  }

  get atHead() {
    return this.atEnd && this.tip === this.film.head;
  }

  follow(tip) {
    this.tip = tip;
    this.film.scene(tip); // So that the first seek finds scenes along the way.
    // A step of which a player sees nothing is no moment to stop at.
    this.line = this.film.line(tip).filter((it) => it.beats.length || it.line || Object.keys(it.changes).length);
    this.index = Math.min(this.index, this.line.length - 1);
    this.dispatchEvent(new Event("line"));
  }

  go(index, animated = false) {
    this.index = Math.max(0, Math.min(index, this.line.length - 1));
    this.scene = this.film.scene(this.frame.entry);
    this.dispatchEvent(new CustomEvent("moment", { detail: { animated } }));
  }

  seek(index) {
    this.pause();
    this.go(index, index === this.index + 1 && !this.atEnd);
  }

  indexOf(entry) {
    return Math.max(
      0,
      this.line.findLastIndex((frame) => frame.entry <= entry),
    );
  }

  // On whichever branch it lies.
  open(entry) {
    const { film } = this;
    if (film.frames.has(entry)) {
      const holds = (tip) => film.line(tip).some((frame) => frame.entry === entry);
      const tip = [this.tip, film.head, ...film.abandoned()].find(holds);
      if (tip !== this.tip) this.follow(tip);
    }
    this.pause();
    this.go(this.indexOf(entry));
  }

  // To the next or the last start of a turn ("acting") or of a round ("round").
  stride(field, way) {
    const starts = ({ changes }) => changes.turn && (field in changes.turn || "round" in changes.turn);
    let index = this.index + way;
    while (this.line[index] && !starts(this.line[index])) index += way;
    this.seek(index);
  }

  pause() {
    this.#run += 1;
    this.playing = false;
    this.dispatchEvent(new Event("playing"));
  }

  async toggle() {
    if (this.playing) return this.pause();
    const run = ++this.#run;
    this.playing = true;
    this.dispatchEvent(new Event("playing"));
    if (this.atEnd) this.go(0);
    while (run === this.#run && !this.atEnd) {
      this.go(this.index + 1, true);
      await this.showing;
      await new Promise((done) => setTimeout(done, PAUSE / this.speed));
    }
    if (run === this.#run) this.pause();
  }
}
