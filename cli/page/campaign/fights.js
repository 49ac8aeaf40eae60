// The campaign's fights, and the way into the one in play.
import { attempt, change, open, table } from "dbu/campaign/client";
import { button, html } from "dbu/common/dom";
import { aside, section } from "dbu/home/parts";

const STATUS = { prepared: "Unseen by players", playing: "In play", ended: "Ended" };

/** @param {CampaignFight} fight */
async function openToPlayers({ id, link }) {
  if (await attempt(() => table.post("open", { fight: id }), { open: id })) location.assign(link);
}

/** @param {CampaignFight} fight @param {boolean} arc */
function actions(fight, arc) {
  const { title, status, link } = fight;
  const label = { prepared: "Prepare", playing: arc ? "Open" : "Join", ended: "Replay" }[status];
  return [
    html("a", { class: "button", href: link, "aria-label": `${label} ${title}` }, label),
    status === "prepared" && button("Open to players", () => openToPlayers(fight)),
  ];
}

/** A prepared fight can be dropped, and one in play only if its file has a problem. @param {CampaignFight} fight */
const dropButton = ({ id, title, status, problem }) =>
  (status === "prepared" || (status === "playing" && !!problem)) &&
  button("Drop", () => change(() => table.post("drop", { fight: id }), { drop: id }), {
    "aria-label": `Drop ${title}`,
  });

/** @param {CampaignFight} fight @param {number} index @param {boolean} arc */
function row(fight, index, arc) {
  const { id, title, status, result, problem, file } = fight;
  return html(
    "li",
    { key: id, class: status },
    html("span", { class: "number", "aria-hidden": "true" }, String(index + 1)),
    html(
      "div",
      {},
      html("h3", { title: file }, title, " ", html("span", { class: "chip" }, STATUS[status])),
      result && aside(result),
      problem && html("p", { class: "harm" }, problem),
    ),
    html("div", { class: "row" }, !problem && actions(fight, arc), arc && dropButton(fight)),
  );
}

/** @param {CampaignData} data */
export function fightsPart({ arc, fights }) {
  const rows = fights.map((it, index) => row(it, index, arc)).reverse();
  return section(
    "fights",
    "Fights",
    arc && button("New fight", () => open("prepare"), { class: "primary" }),
    rows.length ? html("ol", { class: "list" }, rows) : aside("No fight yet."),
  );
}

/** @param {CampaignData} data */
export function inPlayPart({ arc, fights, playing }) {
  const fight = fights.find((it) => it.id === playing && !it.problem);
  return (
    fight &&
    html(
      "div",
      { id: "in-play", class: "row" },
      html(
        "p",
        { class: "wide" },
        "In play: ",
        html("b", {}, fight.title),
        " ",
        html("small", {}, "Its results reach the party when it ends."),
      ),
      html("a", { class: "button primary", href: "../" }, arc ? "Go to the table" : "Join the fight"),
    )
  );
}

/** @param {CampaignData} data */
export const correctionsPart = ({ corrections }) =>
  corrections?.length &&
  section(
    "corrections",
    "Corrections",
    null,
    html(
      "ul",
      {},
      corrections.map((text) => html("li", {}, text)),
    ),
  );
