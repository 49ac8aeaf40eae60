// The narration up to the moment shown, and the disputes that are open.
import { button, byId, fill, html } from "dbu/dom";
import { note } from "dbu/why";

/** @import { Playhead } from "dbu/playhead" */
/** @typedef {(frame: Frame, beat?: Beat) => void} Explain */

const ENTRIES = 20;
const LINES = 60;

/** @param {Playhead} playhead @param {Frame} frame @param {Explain} explain */
function entry(playhead, frame, explain) {
  const told = frame.beats.filter((beat) => !beat.minor);
  /** @param {Beat} beat */
  const line = (beat) => button(beat.text, () => explain(frame, beat), { class: `beat ${beat.tone}`, title: "Why?" });
  const shown = told.length ? told.slice(0, LINES) : frame.beats.slice(0, 1);
  return html(
    "li",
    { class: frame === playhead.frame && "now", "data-entry": frame.entry },
    html("a", { class: "entry", href: `#${frame.entry}`, title: "Go to this moment" }, `#${frame.entry}`),
    frame.line && html("code", {}, frame.line),
    shown.map(line),
    told.length > LINES && button(`And ${told.length - LINES} more…`, () => explain(frame), { class: "beat roll" }),
    playhead.film.notesOn(frame.entry).map((it) => note(it)),
  );
}

/** @param {Playhead} playhead @param {Explain} explain */
export function drawStory(playhead, explain) {
  const { film, line, index } = playhead;
  const from = Math.max(0, index - ENTRIES);
  const earlier =
    from &&
    html(
      "li",
      {},
      button("Earlier…", () => playhead.seek(from), { class: "beat roll" }),
    );
  const frames = line.slice(from, index + 1).filter((it) => it.line || it.beats.length);
  const items = frames.map((frame) => entry(playhead, frame, explain));
  const story = fill(byId("story"), earlier, items);

  const open = film.notes.filter((it) => film.isOpen(it) && film.frames.has(it.entry));
  byId("disputes").hidden = !open.length;
  fill(
    byId("disputes"),
    open.map((it) =>
      button(`⚑ #${it.entry} is disputed: ${it.text}`, () => explain(film.frame(it.entry)), { class: "beat harm" }),
    ),
  );
  story.scrollTop = items.find((it) => it.className === "now")?.offsetTop ?? story.scrollHeight;
}
