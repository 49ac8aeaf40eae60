// Plays the turning points, each under its title.
import { byId, fill, html } from "dbu/dom";

/** @import { Playhead } from "dbu/playhead" */

const [BETWEEN_STEPS, TO_READ] = [250, 2000];

/** @param {Playhead} playhead @param {TurningPoint[]} reel @param {() => void} ended */
export function playReel(playhead, reel, ended) {
  const sign = byId("reel");
  function* moments() {
    for (const [number, { entries, title, text }] of reel.entries()) {
      const count = html("small", {}, `${number + 1} of ${reel.length}`);
      fill(sign, html("b", {}, title), count, html("p", {}, text)).hidden = false;
      for (const entry of entries) {
        yield { index: playhead.indexOf(entry), rest: entry === entries.at(-1) ? TO_READ : BETWEEN_STEPS };
      }
    }
    playhead.open(playhead.film.head);
    ended();
  }
  playhead.open(playhead.film.head); // They are of the line in play.
  byId("field").scrollIntoView({ block: "nearest" });
  playhead.play(moments());
  playhead.addEventListener("playing", () => (sign.hidden = true), { once: true });
}
