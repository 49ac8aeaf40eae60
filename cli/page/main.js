// Starts the page: mounts the panels, animates the board, and feeds both from a replay or a live table.
import { Board } from "dbu/board/board";
import { Animator } from "dbu/board/cues";
import { drawSide, offerSide } from "dbu/board/side";
import { mountSpotlight } from "dbu/board/spotlight";
import { actionOf, cuesOf } from "dbu/board/stage";
import { byId, html, patch, reducedMotion } from "dbu/common/dom";
import { exported, Film, numberOf, routes, settings } from "dbu/common/film";
import { keepFocus } from "dbu/common/focus";
import { Playhead } from "dbu/common/playhead";
import { concerned, opening } from "dbu/common/scene";
import { mount, state, subscribe, update } from "dbu/common/store";
import { Table } from "dbu/common/table";
import { mountTheme } from "dbu/common/theme";
import { mountBranches } from "dbu/story/branches";
import { mountCompare } from "dbu/story/compare";
import { mountDisputes } from "dbu/story/disputes";
import { mountMissing, openLink } from "dbu/story/following";
import { mountHome } from "dbu/story/home";
import { mountLink } from "dbu/story/link";
import { mountNotices } from "dbu/story/notices";
import { mountRoster } from "dbu/story/roster";
import { mountScrubber } from "dbu/story/scrubber";
import { mountSearch } from "dbu/story/search";
import { mountSharing } from "dbu/story/sharing";
import { mountStory } from "dbu/story/story";
import { mountTimeline } from "dbu/story/timeline";
import { mountTransport } from "dbu/story/transport";
import { mountWhy } from "dbu/story/why";
import { mountWitness, witness } from "dbu/story/witness";

const film = new Film();
const playhead = new Playhead(film);
const board = new Board();
const animator = new Animator(board);
const spotlight = mountSpotlight(board);

async function drawBoard() {
  const { frame, scene, animated } = playhead;
  if (!frame) return;
  const [cues, first] = [cuesOf(frame), !board.scene.characters.size];
  const before = cues.length ? film.scene(frame.parent) : scene;
  const plays = animated && cues.length && !reducedMotion();
  animator.stop();
  const { about = [] } = frame;
  board.node.classList.toggle("replaying", !settings.live || Boolean(settings.replay) || !playhead.atHead);
  board.draw(plays ? opening(before, scene, about) : scene, about);
  const [bodies, squares] = cues.length ? actionOf(cues) : [concerned(frame, scene), []];
  // A live table opens on whoever acts and whom they face.
  if (settings.live && first) board.watch(board.withFoes([...bodies, ...scene.toAct]), squares, false);
  else board.watch([...bodies, ...about], squares, animated);
  spotlight();
  if (plays) {
    if (!(await animator.play(cues, playhead.speed))) return;
    animator.stop();
    board.draw(scene, about);
    spotlight();
  }
  board.leave({ before, beats: cues });
  drawSide(scene);
}

/** Takes new frames. The playhead follows play if it was at the latest moment, and otherwise stays. @param {Update} news */
function receive(news) {
  playhead.resume();
  const [was, following] = [playhead.frame, playhead.atHead];
  const onOtherBranch = was && playhead.tip !== film.head;
  film.take(news);
  playhead.dispatchEvent(new Event("news"));
  update({ variations: news.variations });
  witness(news);
  playhead.follow(onOtherBranch && film.frames.has(playhead.tip) ? playhead.tip : film.head);
  if (!was && film.partial) followLink();
  else if (!was) openLink(playhead, location.hash, settings.live && !settings.replay ? film.head : 1);
  else if (!following) playhead.go(playhead.indexOf((playhead.version(numberOf(was)) ?? was).entry));
  else if (playhead.line.at(-1) !== was) playhead.go(playhead.line.length - 1, playhead.line.at(-2) === was);
  markDrawn();
}

function markDrawn() {
  if (playhead.isPostponed) return byId("stage").setAttribute("aria-busy", "true");
  byId("stage").removeAttribute("aria-busy");
  document.body.dataset.head = String(film.head);
}

async function followLink() {
  const { hash } = location;
  if (film.lacks(hash)) {
    playhead.open(film.head);
    await state.table?.whole();
  }
  openLink(playhead, hash, film.head);
}

/** Says whose copy this is, and whether it is whole and connected. @param {State} state */
function drawStatus({ trouble }) {
  const copy = settings.arc ? "ARC" : (settings.seat ?? "Players");
  const status =
    trouble ??
    (settings.live
      ? `${settings.replay ? "Replay" : "Live"} · ${copy}`
      : `${settings.arc ? "ARC's" : "Players'"} copy`);
  patch(byId("copy"), status).className = trouble ? "warning" : "";
  byId("older").hidden = !film.partial;
}

mountTransport(playhead);
mountScrubber(playhead);
mountBranches(playhead);
mountLink(playhead);
mountSharing(playhead);
mountSearch(film);
mountMissing();
mountRoster(playhead);
mountDisputes(playhead);
mountStory(playhead);
mountTimeline(playhead);
mountWhy(playhead);
if (settings.live) mountCompare(film);
mountWitness();
mountHome();
if (settings.live && !settings.arc) mountNotices(playhead);
subscribe(spotlight, ["line", "frame"]); // After the roster and the timeline, whose nodes it lights.
mount(byId("gist"), ({ frame }) => html("span", {}, frame?.caption), ["frame"]);
subscribe(drawStatus, ["line", "trouble"]);
playhead.addEventListener("line", () => offerSide(playhead.line));
playhead.addEventListener("moment", () => (playhead.showing = drawBoard()));
playhead.addEventListener("resumed", markDrawn);
addEventListener("hashchange", () => playhead.frame && followLink());
byId("older").onclick = () => state.table?.whole();
addEventListener("resize", () => drawSide(playhead.scene));
mountTheme();
keepFocus();
document.body.classList.toggle("watching", !settings.live || Boolean(settings.replay));

if (settings.live) {
  const controls = settings.arc
    ? await import("dbu/arc/arc")
    : settings.seat && !settings.replay
      ? await import("dbu/seat/seat")
      : null;
  // A player who is watching the present drops the older story rather than wait, since someone may now be hidden.
  const prefersRecent = () => !settings.arc && playhead.atHead && !document.querySelector("dialog[open]");
  const table = new Table(routes, film, receive, (trouble) => update({ trouble }), prefersRecent);
  update({ table });
  controls?.start({ playhead, board, table });
} else {
  receive(exported());
}
