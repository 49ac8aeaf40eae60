// A seat's Play tab: whose turn it is, what its character has to spend, and what they can do.
import { button, html } from "dbu/common/dom";
import { state, update } from "dbu/common/store";
import { apartFromAnswers, choicesPanel } from "dbu/play/choices";
import { currentScene } from "dbu/play/context";
import { isStale } from "dbu/play/loader";
import { menu, optionButtons } from "dbu/play/menu";
import { isAnswer, openOrder, sendOption } from "dbu/play/order";
import { displacedNotice, requestNotice, takebackButton, takebackQuestion } from "dbu/seat/requests";

/** @import { Child } from "dbu/common/dom" */

/** @param {Option} option */
const endsTurn = ({ group }) => group === "Turn";

/** The selected character's options, apart from answers and ending the turn. */
export const menuOptions = () =>
  state.offers?.data?.options.filter((it) => it.who === state.selected && !isAnswer(it) && !endsTurn(it)) ?? [];

/** @param {string} label @param {Child} content */
const fold = (label, content, open = false) =>
  html("details", { key: label, open }, html("summary", {}, label), content);

/** @param {Sheets} sheets @param {string} who */
function headingText({ question, acting, held, absent = [], over }, who) {
  const { toAct, turn } = currentScene();
  if (over) return "This fight is over";
  if (question) return question.prompt;
  if (held) return "The ARC is acting";
  if (absent.length) return `${absent.join(", ")} ${absent.length > 1 ? "sit" : "sits"} this fight out.`;
  if (!who) return "This seat plays nobody yet.";
  if (turn.question) return `Waiting for ${turn.question.who}`;
  if (acting.includes(who)) return `Your turn, ${who}`;
  if (!turn.round) return `${who}, in free play`;
  return toAct.length ? `${toAct.join(", ")} to act` : turn.outcome || "Waiting for the next turn";
}

/** @param {Sheets} sheets */
const whileHeld = ({ question }) =>
  !question &&
  html("small", {}, "Your buttons will come back. To react to a blow now, tell the ARC, who can enter it.");

/** @param {Sheets} sheets @param {string} who */
function resources({ pages, purses, question }, who) {
  const characters = Object.keys(pages).map((name) =>
    button(name, () => update({ selected: name, order: undefined, pinned: null }), {
      "aria-pressed": `${name === who}`,
    }),
  );
  return [
    characters.length > 1 && !question && html("div", { class: "row" }, characters),
    purses[who]?.map(({ name, value }) => html("span", {}, `${name} `, html("b", {}, value))),
  ];
}

/** @param {Sheets} sheets */
function lateReactions({ pages, question }) {
  const late = apartFromAnswers(state.reactions?.data?.options ?? []).map((it) =>
    Object.keys(pages).length > 1 ? { ...it, title: `${it.who}: ${it.title}` } : it,
  );
  const label = question ? "Before you answer" : "Wait, I react!";
  const [free, onLeave] = [late.filter((it) => !it.needs_leave), late.filter((it) => it.needs_leave)];
  return [
    free.length > 0 && fold(label, optionButtons(free, openOrder), Boolean(question)),
    onLeave.length > 0 && fold("Ask the ARC", optionButtons(onLeave, openOrder)),
  ];
}

/** @param {State} state */
export function controls({ sheets, offers, reactions, order, selected: who = "" }) {
  const [options, end] = [menuOptions(), offers?.data?.options.find(endsTurn)];
  const sharing = currentScene().turn.acting.length; // Minions share one turn.
  const endLabel = sharing > 1 ? `End turn for all ${sharing}` : "End turn";
  const inTurn = sheets && (sheets.acting.includes(who) || !currentScene().turn.round);
  const lacking = offers?.data?.unavailable?.filter((it) => it.who === who);
  const shown = options.length > 0 && html("div", { class: "menu" }, menu(options, openOrder, lacking));
  return [
    html(
      "div",
      { class: "row heading", role: "status" },
      html("h2", {}, offers?.failure ? "Out of touch" : sheets && headingText(sheets, who)),
      end && button(endLabel, () => (end.fields.length ? openOrder(end) : sendOption(end))),
    ),
    html("div", {}, sheets && requestNotice(sheets), sheets && displacedNotice(sheets)),
    // A late reaction may be paid for by another of the seat's characters.
    html(
      "div",
      { class: "purse" },
      html("div", { class: "resources" }, sheets && resources(sheets, order?.who ?? who)),
      sheets && takebackButton(sheets),
    ),
    html("div", { role: "status" }, sheets && takebackQuestion(sheets)),
    choicesPanel(shown && (inTurn ? shown : fold("Out of turn", shown))),
    html(
      "div",
      { id: "late", inert: isStale(reactions) },
      sheets && (sheets.held ? whileHeld(sheets) : lateReactions(sheets)),
    ),
  ];
}
