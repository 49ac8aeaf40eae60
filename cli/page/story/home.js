// The way from a fight back to its campaign or the first page, and on to the campaign's next fight.
import { button, byId, html, patch } from "dbu/common/dom";
import { settings } from "dbu/common/film";
import { subscribe } from "dbu/common/store";

const notice = html("p", { id: "onward" });
const correction = html("p", { id: "outdated", role: "status" });

export function mountHome() {
  const { campaign, first_page } = settings;
  const [href, label] = campaign ? [`${campaign.root}campaign/`, "Campaign"] : [first_page, "First page"];
  if (href) byId("copy").before(html("a", { id: "home", href }, label));
  subscribe(followPlay, ["fightInPlay"]);
  subscribe(showCorrection, ["outdated"]);
}

/** @param {State} state */
function showCorrection({ outdated }) {
  if (!outdated) return correction.remove();
  const dismiss = button("×", () => correction.remove(), { class: "icon", "aria-label": "Dismiss the correction" });
  byId("notices").before(patch(correction, outdated, " ", dismiss));
}

/** Players are taken to a fight that opens after this page did. The ARC only gets a link. @param {State} state */
function followPlay({ fightInPlay: playing }) {
  const { campaign, arc, replay } = settings;
  if (!campaign || playing === undefined) return;
  const opened = playing && playing !== campaign.playing && (replay || playing !== campaign.fight);
  if (opened && !arc) return location.assign(campaign.root);
  if (replay || playing === campaign.fight) return notice.remove();
  const [words, href, label] = playing
    ? ["Another fight is in play. ", campaign.root, "Go to it"]
    : ["This fight is not in play. ", `${campaign.root}campaign/`, "Back to the campaign"];
  byId("notices").before(patch(notice, words, html("a", { href }, label)));
}
