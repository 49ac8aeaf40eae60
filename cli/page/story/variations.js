// The abandoned branches, shown in the story where they leave it.
import { button, html } from "dbu/common/dom";
import { settings } from "dbu/common/film";
import { state, update } from "dbu/common/store";

/** @import { Child } from "dbu/common/dom" */
/** @import { Playhead } from "dbu/common/playhead" */

const STEPS_LISTED = 8; // Beyond these, only the last step and any forks are listed.
const PAUSE = 650; // Milliseconds between steps.

/** @param {number} entry */
const leaving = (entry) => state.variations?.filter((it) => it.fork === entry) ?? [];

/** @param {Frame} frame */
const firstWords = ({ beats }) =>
  (beats.find((it) => it.cue) ?? beats.find((it) => !it.minor) ?? beats[0])?.text ?? "Nothing changed.";

/** @param {Playhead} playhead @param {Variation} variation */
function play(playhead, { first, tip }) {
  playhead.follow(tip);
  playhead.open(first);
  function* moments() {
    for (let index = playhead.index; index < playhead.line.length; index += 1) yield { index, rest: PAUSE };
  }
  playhead.play(moments());
}

/** A live table returns to the present, and a replay to where the branches parted. @param {Playhead} playhead */
export function leaveVariation(playhead) {
  const { film, line } = playhead;
  const fork = line.findLast((it) => film.isInPlay(it))?.entry ?? film.head;
  playhead.follow(film.head);
  playhead.open(settings.live ? film.head : fork);
}

/** @param {Variation} variation */
const tools = (variation) => state.variationTools?.map(([title, use]) => button(title, () => use(variation)));

/** @param {Playhead} playhead @param {Variation} variation */
function label({ film }, { name, steps, tip }) {
  const later = !film.isAbandoned(film.frame(tip)); // An export of an earlier moment holds the play after it.
  return [later ? `Played on: ${name}` : name, " ", html("small", {}, steps === 1 ? "1 step" : `${steps} steps`)];
}

/** @param {Playhead} playhead @param {Variation} variation @returns {Child} */
function stepsOf(playhead, { fork, tip }) {
  const { film } = playhead;
  const frames = film.line(tip, (entry) => entry === fork);
  /** @param {Frame} frame @param {number} n */
  const isListed = ({ entry }, n) => n < STEPS_LISTED || entry === tip || leaving(entry).length > 0;
  return frames.map((frame, n) => {
    if (!isListed(frame, n)) return isListed(frames[n - 1], n - 1) && html("li", { class: "roll" }, "…");
    const open = () => {
      playhead.follow(tip);
      playhead.open(frame.entry);
    };
    return [
      html("li", { key: frame.entry }, button(firstWords(frame), open, { class: "beat" })),
      leaving(frame.entry).map((it) => folded(playhead, it)),
    ];
  });
}

/** @param {Playhead} playhead @param {Variation} variation @returns {Child} */
function folded(playhead, variation) {
  const { first, name } = variation;
  const { unfolded = [] } = state;
  const open = unfolded.includes(first);
  const toggle = () => update({ unfolded: open ? unfolded.filter((it) => it !== first) : [...unfolded, first] });
  return html(
    "li",
    { key: `v${first}`, class: "variation" },
    button("", toggle, { class: "fold", "aria-expanded": `${open}`, "aria-label": `Steps of: ${name}` }),
    button(label(playhead, variation), () => play(playhead, variation), {
      class: "beat name",
      title: "Play this line",
    }),
    open && [html("ol", {}, stepsOf(playhead, variation)), html("div", { class: "row" }, tools(variation))],
  );
}

/**
 * The heading of the branch that is being watched. The story itself lists its steps.
 * @param {Playhead} playhead @param {Variation} variation
 */
function watched(playhead, variation) {
  const innermost = variation.tip === playhead.tip;
  const back = button("Back to the line in play", () => leaveVariation(playhead));
  return html(
    "li",
    { key: `v${variation.first}`, class: "variation watched" },
    html("b", { class: "name" }, label(playhead, variation)),
    innermost && html("div", { class: "row" }, back, tools(variation)),
  );
}

/**
 * The rows that follow a step of the story. The watched branch comes last, since its steps follow.
 * @param {Playhead} playhead @param {Frame} frame
 */
export function variationsAfter(playhead, frame) {
  const here = leaving(frame.entry);
  const next = here.length && playhead.line[playhead.indexOf(frame.entry) + 1];
  const entered = next && next.entry <= (playhead.frame?.entry ?? 0) && here.find((it) => it.first === next.entry);
  return [here.filter((it) => it !== entered).map((it) => folded(playhead, it)), entered && watched(playhead, entered)];
}
