// The narration up to the moment shown, and the list of disputes.
import { button, byId, fill, html } from "dbu/dom";
import { numberOf } from "dbu/film";
import { drawNotes } from "dbu/notes";

/** @import { Playhead } from "dbu/playhead" */
/** @import { Why } from "dbu/why" */

const ENTRIES = 20;
const LINES = 60;

/** @param {Playhead} playhead @param {Frame} frame @param {Why} why */
function entry(playhead, frame, why) {
  const [number, told] = [numberOf(frame), frame.beats.filter((beat) => !beat.minor)];
  /** @param {Beat} beat */
  const line = (beat) => button(beat.text, () => why.open(frame, beat), { class: `beat ${beat.tone}`, title: "Why?" });
  const shown = told.length ? told.slice(0, LINES) : frame.beats.slice(0, 1);
  return html(
    "li",
    { class: frame === playhead.frame && "now", "data-entry": frame.entry },
    html("a", { class: "entry", href: playhead.film.linkTo(frame), title: "Go to this moment" }, `#${number}`),
    why.canAmend(frame) &&
      button("Amend", () => why.amend(frame), { class: "beat entry", "aria-label": `Amend entry ${number}` }),
    frame.line && html("code", {}, frame.line),
    shown.map(line),
    told.length > LINES && button(`And ${told.length - LINES} more…`, () => why.open(frame), { class: "beat roll" }),
    drawNotes(playhead.notesOn(frame), [number]),
  );
}

/** However far back they lie. The settled ones are folded away. @param {Playhead} playhead @param {Why} why */
function drawDisputes({ film }, why) {
  const all = film.notes.filter((it) => it.kind === "dispute");
  const [open, settled] = [all.filter((it) => film.isOpen(it)), all.filter((it) => !film.isOpen(it))];
  /** @param {Note} it */
  const item = (it) => {
    const ruling = film.rulingOn(it);
    const text = ruling ? `⚐ #${it.about}: ${it.text} · ${ruling.heading}` : `⚑ #${it.about} is disputed: ${it.text}`;
    return button(text, () => why.show(it), { class: ruling ? "beat roll" : "beat harm" });
  };
  byId("disputes").hidden = !all.length;
  byId("disputes").className = open.length ? "open" : "";
  fill(byId("open"), open.map(item));
  fill(byId("settled"), html("summary", {}, `Settled disputes: ${settled.length}`), settled.map(item)).hidden =
    !settled.length;
}

/** @param {Playhead} playhead @param {Why} why */
export function drawStory(playhead, why) {
  const { line, index } = playhead;
  const from = Math.max(0, index - ENTRIES);
  const earlier =
    from &&
    html(
      "li",
      {},
      button("Earlier…", () => playhead.seek(from), { class: "beat roll" }),
    );
  const frames = line.slice(from, index + 1).filter((it) => it.line || it.beats.length || playhead.notesOn(it).length);
  const items = frames.map((frame) => entry(playhead, frame, why));
  const story = fill(byId("story"), earlier, items);
  drawDisputes(playhead, why);
  story.scrollTop = items.find((it) => it.className === "now")?.offsetTop ?? story.scrollHeight;
}
