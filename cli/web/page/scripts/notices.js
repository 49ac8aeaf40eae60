// Tells players of each ruling and amendment, until they have looked at it or waved it away.
import { button, byId, fill, html } from "dbu/dom";

/** @import { Film } from "dbu/film" */

// Each table has its own address. A browser may refuse storage, and then a reload tells them again.
const KEY = `read ${location.pathname}`;

/** @returns {Record<number, string>} For each note, what had become of it when it was read. */
function recalled() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "{}");
  } catch {
    return {};
  }
}

/** @param {Note} it */
const wording = (it) =>
  it.dispute
    ? [html("b", {}, `Ruling on #${it.about}: ${it.heading}.`), ` ${it.text}`]
    : [html("b", {}, `#${it.about} was amended.`), ` ${it.since}`];

/** @param {Film} film @param {(note: Note) => void} show @returns {() => void} What to call when the notes change. */
export function mountNotices(film, show) {
  const read = recalled();

  /** @param {Note[]} notes */
  function dismiss(notes) {
    for (const it of notes) read[it.number] = it.since;
    draw();
    try {
      localStorage.setItem(KEY, JSON.stringify(read));
    } catch {}
  }

  /** @param {Note} it */
  function notice(it) {
    const look = () => {
      dismiss([it]);
      show(it);
    };
    return button([html("span", {}, wording(it)), html("u", {}, "Show")], look, { class: "beat" });
  }

  function draw() {
    const rulings = new Map(film.notes.filter((it) => it.dispute).map((it) => [it.dispute, it]));
    const news = [...rulings.values(), ...film.notes.filter((it) => it.kind === "amendment")]
      .filter((it) => read[it.number] !== it.since)
      .sort((a, b) => b.number - a.number);
    fill(
      byId("notices"),
      html("div", {}, news.map(notice)),
      button("✕", () => dismiss(news), { class: "icon", "aria-label": "Dismiss", title: "Dismiss" }),
    ).hidden = !news.length;
  }
  return draw;
}
