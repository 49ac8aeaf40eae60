// A player's own page: loads their options and sheets after each update, and mounts their panels.
import { byId, html, painted, patch } from "dbu/common/dom";
import { state, subscribe, update } from "dbu/common/store";
import { editButton, editNotice, mountEditor } from "dbu/editor/editor";
import { currentOrder, storeOffers, watchOrders } from "dbu/play/choices";
import { board, currentScene, playhead, setContext, table } from "dbu/play/context";
import { readFields } from "dbu/play/fields";
import { isStale, loader } from "dbu/play/loader";
import { tabButtons } from "dbu/play/menu";
import { openOrder, orderIntent } from "dbu/play/order";
import { mountPointer } from "dbu/play/pointer";
import { mountReplies } from "dbu/play/send";
import { drawSheet } from "dbu/play/sheet";
import { askForAttention } from "dbu/seat/attention";
import { controls, menuOptions } from "dbu/seat/controls";

/** @import { Picked } from "dbu/board/board" */

const TABS = ["Play", "Sheet", "Everyone", "Story"];
const [PLAY, SHEET] = TABS;
const LONGEST_POSTPONEMENT = 500; // Milliseconds that the map and the story wait for the options, and for the paint.

async function loadTurn() {
  const pushed = await table.pushedOffers;
  if (pushed) return { ...pushed.options, sheets: pushed.sheet };
  const [sheets, offers] = await Promise.all([table.get("sheet"), table.get("options")]);
  if ("error" in sheets) return sheets;
  return "error" in offers ? offers : { ...offers, sheets };
}

function mustAct() {
  const { turn, toAct } = currentScene();
  return (turn.question ? [turn.question.who] : toAct).some((name) => Object.hasOwn(state.sheets?.pages ?? {}, name));
}

/** Gives up with nothing once the map and the story have waited long enough. @param {Promise<unknown>} work */
const inTime = (work) => Promise.race([work, new Promise((done) => setTimeout(done, LONGEST_POSTPONEMENT))]);

/** @param {() => void} then */
const onceDrawn = (then) =>
  playhead.isPostponed ? playhead.addEventListener("resumed", then, { once: true }) : then();

/** Selects whoever has to act, and alerts the player if that is new. @param {Sheets} sheets */
function storeSheets(sheets) {
  const [{ acting, question, pages }, { turn }] = [sheets, currentScene()];
  const candidates = question ? [question.who] : acting.length ? acting : Object.keys(pages);
  const selected = candidates.find((name) => name === state.selected) ?? candidates[0] ?? "";
  update(selected === state.selected ? { sheets } : { sheets, selected }); // Avoids a needless redraw of the roster.
  playhead.unveil(sheets.unveiled);
  const message = question ? `${question.who} is asked` : acting.length && !turn.question ? "Your turn" : "";
  const occasion = String(question || turn.question ? [playhead.film.head] : [turn.round, acting]);
  if (!askForAttention(message, occasion)) return;
  update({ tab: PLAY });
  const concerned = () => (question ? [selected, question.about ?? ""] : board.withFoes([selected]));
  onceDrawn(() => playhead.atHead && board.watch(concerned()));
}

/** An open late reaction stays while it is offered for the same action. @param {NonNullable<State["reactions"]>} reactions */
function storeReactions(reactions) {
  const { order, sheets } = state;
  update({ reactions });
  if (!order?.reacts_to || !reactions.data) return;
  const renewed = reactions.data.options.find((it) => it.id === order.id && it.reacts_to === order.reacts_to);
  if (renewed) return void update({ order: { ...renewed, title: order.title } });
  const why = sheets?.held ? "The ARC is acting" : "Play has moved on";
  const text = `${why}, so ${order.title} is no longer on offer.`;
  update({ order: undefined, pinned: null, reply: { text, head: reactions.head } });
}

/**
 * Whether late reactions are still loading. One sent meanwhile could apply to an action that the player has not seen.
 */
const awaitsReactions = () => Boolean(state.order?.reacts_to) && isStale(state.reactions);

/** With no order open, tapping a Square opens a move and tapping a foe opens an attack. @param {Picked} pick */
function shortcut(pick) {
  const option = menuOptions().find(({ group, needs, among }) =>
    needs === "square" && group === "Move"
      ? !playhead.scene.characters.has(pick.bodies[0])
      : group === "Attack" && among.includes(pick.bodies[0]),
  );
  if (!option) return;
  return () => {
    update({ tab: PLAY });
    openOrder(option, pick);
  };
}

/** A drag fills in the open Move or Boost, or else the character's plain Move. @param {string} name */
function carry(name) {
  /** @param {Option} it */
  const moves = (it) => it.who === name && it.group === "Move" && it.needs === "square";
  const order = currentOrder();
  const option = isStale(state.offers) ? undefined : (order ? [order] : state.offers?.data?.options)?.find(moves);
  if (!option) return undefined;
  return (/** @type {Square} */ square) => ({
    option: option.id,
    values: { ...(order && readFields(byId("choices"), option.fields)), square },
  });
}

/** @param {State} state */
const drawSheets = ({ sheets }) => [
  editNotice(),
  Object.entries(sheets?.pages ?? {}).map(([name, parts]) => [
    html("div", { class: "row sheet-heading" }, html("h2", {}, name), editButton(name)),
    drawSheet(parts),
  ]),
];

function currentIntent() {
  const order = currentOrder();
  if (!playhead.atHead) return {};
  if (awaitsReactions()) return { loading: true };
  const clicks = order ? orderIntent(order) : { intercept: shortcut, loading: isStale(state.offers) };
  /** An order that was opened while the move was on its way stays open. @param {string} selected */
  const onCarried = (selected) => state.order?.id === order?.id && update({ selected, order: undefined });
  return { ...clicks, carry, onCarried };
}

/** @param {Parameters<typeof setContext>[0]} context */
export function start(context) {
  setContext(context);
  const panel = html("section", { id: "controls", "aria-label": "Your play" });
  const [sheetPanel, tabs] = [
    html("div", { id: "sheets" }),
    html("nav", { id: "tabs", class: "tabs", role: "tablist", "aria-label": "Parts of your page" }),
  ];
  byId("roster").before(panel, sheetPanel);
  byId("console").after(tabs);
  subscribe(({ sheets, offers, tab = PLAY }) => {
    // The new options are about to come, so drawing the old ones again would only delay them.
    if (!(playhead.isPostponed && isStale(offers))) patch(panel, controls(state));
    panel.toggleAttribute("inert", isStale(offers) || awaitsReactions());
    patch(
      tabs,
      tabButtons(TABS, tab, (name) => update({ tab: name })),
    );
    document.body.dataset.tab = tab;
    document.body.classList.toggle("ordering", Boolean(currentOrder()));
    document.body.classList.toggle("asked", Boolean(sheets?.question));
  });
  mountEditor({ table, arc: false, say: (text) => update({ reply: { text } }), request: () => state.sheets?.request });
  subscribe(({ tab }) => tab === SHEET && patch(sheetPanel, drawSheets(state)), ["sheets", "tab"]);
  mountReplies(byId("field"));
  watchOrders();
  // An answer can be opened from the past, but it is aimed and previewed in the present.
  subscribe(({ order }) => order && !playhead.atHead && playhead.open(playhead.film.head), ["order"]);
  mountPointer(currentIntent);

  const loadReactions = loader(() => table.get("reactions"), storeReactions);
  const loadOffers = loader(loadTurn, (offers) => {
    storeOffers(offers, Boolean(state.order?.reacts_to));
    if (!offers.data) return;
    storeSheets(offers.data.sheets);
    onceDrawn(loadReactions); // They are slow to work out, so they must not delay the options.
  });
  playhead.addEventListener("news", () => {
    const loaded = loadOffers();
    if (!table.pushedOffers || document.hidden || !mustAct()) return;
    // Draw the buttons before the step: everyone is waiting for this player, and a slow phone takes long to draw a
    // step.
    playhead.postpone(inTime(loaded.then(() => true)).then((arrived) => arrived && inTime(painted())));
  });
  loadOffers();
}
