// Who is in the fight, in turn order, and whose turn it is.
import { byId, classes, fill, html } from "dbu/dom";
import { colourOf, palette, shareOf } from "dbu/film";

/** @import { Scene } from "dbu/scene" */

/** @param {string} word */
const titled = (word) => word[0].toUpperCase() + word.slice(1);

/** @param {string} name @param {Token} it @param {boolean} acting */
function row(name, it, acting) {
  const chips = [it.status !== "active" && titled(it.status), it.level && `↑${it.level}`, ...it.traits, it.kept];
  const spare = [
    it.ki && `Ki ${it.ki[0]}`,
    it.actions &&
      "●".repeat(Math.min(6, Math.max(0, it.actions[0]))) + "◆".repeat(Math.min(3, Math.max(0, it.actions[1]))),
  ];
  return html(
    "li",
    { class: classes(acting && "acting", it.status !== "active" && "out"), "data-name": name },
    html("span", { class: "tag", style: `background:${colourOf(it)}` }, it.tag),
    html(
      "b",
      { class: "name" },
      name,
      chips.map((chip) => chip && [html("wbr"), html("span", { class: "chip" }, chip)]),
    ),
    html("span", { class: "life" }, it.life?.join(" / ") ?? titled(it.band)),
    html(
      "span",
      { class: "bar" },
      html("i", { style: `width:${100 * shareOf(it)}%;background:${palette.BANDS[it.band]}` }),
    ),
    html(
      "small",
      { title: it.actions && `Actions: ${it.actions[0]}. Counter Actions: ${it.actions[1]}.` },
      spare.filter(Boolean).join("  "),
    ),
  );
}

/** @param {Scene} scene @param {NonNullable<Update["outlasting"]>} outlasting */
export function drawRoster(scene, outlasting) {
  const { round, order, acting, question } = scene.turn;
  /** @param {string} name */
  const place = (name) => (order.includes(name) ? order.indexOf(name) : order.length);
  /** The first is "hidden", which covers "secret". @param {string} name @param {Token} it */
  const kept = (name, it) =>
    it.kept === "hidden" ? it.kept : (outlasting.find(([who]) => who === name)?.[1] ?? it.kept);
  const cast = [...scene.characters].sort(([a], [b]) => place(a) - place(b));
  fill(
    byId("roster"),
    cast.map(([name, it]) => row(name, { ...it, kept: kept(name, it) }, acting.includes(name))),
  );
  const status = [
    round ? `Round ${round}` : "Free play",
    acting.length && `${acting.join(", ")} to act`,
    question && `waiting for ${question.who}`,
  ];
  byId("status").textContent = status.filter(Boolean).join(" · ");
  document.title = byId("title").textContent = scene.map.title || "An encounter";
}
