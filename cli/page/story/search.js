// The Find button and its dialog. A hit is a link to its step.
import { mountDialog } from "dbu/common/dialog";
import { button, byId } from "dbu/common/dom";
import { numberOf, settings } from "dbu/common/film";
import { searchPanel } from "dbu/common/search";
import { update } from "dbu/common/store";

/** @import { Film } from "dbu/common/film" */

const MOST_HITS = 100;

/** Text without case, accents, curled quotes or runs of spaces, as the table compares it. @param {string} text */
const searchable = (text) =>
  text
    .toUpperCase() // Going up first also folds letters such as ß.
    .toLowerCase()
    .normalize("NFKD")
    .replace(/\p{Mn}/gu, "")
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/\s+/g, " ")
    .trim();

/** An exported replay has no table to ask, so it searches what it holds. @param {Film} film @param {string} typed @returns {Hits | Failure} */
function searchFilm(film, typed) {
  const wanted = searchable(typed);
  if (!wanted) return { error: "Give some text to search for." };
  /** @param {number} step @param {string} kind @param {string} text */
  const hit = (step, kind, text) => ({ title: "", step, kind, text, link: `#${step}` });
  const story = film.line(film.head).flatMap((frame) => {
    const texts = new Set([...frame.beats.map((it) => it.text), ...(frame.why ? [`Why: ${frame.why}`] : [])]);
    return [...texts].map((text) => hit(numberOf(frame), "story", text));
  });
  const remarks = film.notes.map((it) => hit(it.about, it.kind, `${it.heading} (${it.author}): ${it.text}`));
  const standing = film.rulings.flatMap(({ rule, text, history }) =>
    // Skip a ruling that settled a dispute, which is found with the dispute. The others have no step to link to.
    history.toReversed().flatMap((it) => {
      const fate = it.withdrawn ? "Withdrawn" : it.text === text ? "Standing" : "Former";
      const found = hit(0, "standing", `${fate} ruling on ${rule} (${it.author}): ${it.text}`);
      return it.text && !it.step ? [{ ...found, link: "" }] : [];
    }),
  );
  const hits = [...story, ...remarks, ...standing].filter((it) => searchable(it.text).includes(wanted)).reverse();
  return { hits: hits.slice(0, MOST_HITS), more: hits.length > MOST_HITS, unread: [] };
}

/** @param {Film} film */
export function mountSearch(film) {
  const close = () => update({ searchOpen: false, search: undefined });
  const source = settings.live ? undefined : /** @param {string} text */ (text) => searchFilm(film, text);
  const dialog = mountDialog(
    "search",
    (state) => state.searchOpen && { title: "Find", body: searchPanel(state, close, source) },
    close,
    ["search", "searchOpen"],
  );
  const open = async () => {
    await update({ searchOpen: true });
    dialog.querySelector("input")?.focus();
  };
  byId("sharing").append(button("Find", open, { title: "Search the story, disputes and rulings" }));
}
