// An order is an option that is being filled in: its target, its fields and its preview.
import { areaOf } from "dbu/board/geometry";
import { button, byId, classes, html } from "dbu/common/dom";
import { state, update } from "dbu/common/store";
import { board, playhead } from "dbu/play/context";
import { ignoreSecondClick } from "dbu/play/double_click";
import { fieldInput, readFields } from "dbu/play/fields";
import { isStale } from "dbu/play/loader";
import { previewCard } from "dbu/play/preview";
import { send } from "dbu/play/send";

/** @import { Picked } from "dbu/board/board" */
/** @import { Intent } from "dbu/play/pointer" */

/** @type {Partial<Record<Option["needs"], string>>} */
const MAP_HINTS = { target: "Choose a target, here or on the map.", square: "Choose a Square on the map." };

/** @param {Option} option */
export const usesMap = ({ needs }) => needs in MAP_HINTS;
/** @param {Option} option */
export const isAnswer = ({ group }) => group === "Answer";
/** A Duel wager. The ARC's preview of it would reveal the other side's. @param {Option} option */
const isSealed = (option) => isAnswer(option) && option.needs === "number";

/** @param {Option} [order] @param {Picked | null} [pinned] */
export function openOrder(order, pinned = null) {
  ignoreSecondClick();
  update({ order, pinned });
  // A tap on the map has found its target already, and the map must stay still for the second tap.
  if (order?.among.length && !pinned) board.watch([order.who, ...order.among]);
}

export const closeOrder = () => openOrder();

/** The input for what the option needs, unless the map or one of its fields gives it. @param {Option} option @returns {Field[]} */
function neededFields(option) {
  const { needs: name, title: label, about, range } = option;
  if (!name || name === "choice" || usesMap(option)) return [];
  return [
    {
      name,
      label,
      about,
      kind: name === "number" ? "steps" : "text",
      least: range?.[0],
      most: range?.[1],
      required: true,
    },
  ];
}

/** @param {Option} option @param {Picked | null} [pick] */
const pickedValue = ({ needs, who }, pick) =>
  needs === "square" ? pick?.square : pick?.bodies.find((name) => name !== who);

/** Reads the whole panel, since a trait may be ticked outside the order's form. @param {Option} option @param {Picked | null} [pick] */
function commandFor(option, pick) {
  const values = readFields(byId("choices"), [...neededFields(option), ...option.fields]);
  if (usesMap(option)) values[option.needs] = pickedValue(option, pick);
  return option.needs && values[option.needs] === undefined ? undefined : { option: option.id, values };
}

/** Does nothing while a needed value is missing. @param {Option} option */
export function sendOption(option) {
  const command = commandFor(option, state.pinned);
  if (command) send(command, () => state.order?.id === option.id && update({ order: undefined, pinned: null }));
}

/** @param {Option} option @returns {Intent} */
export function orderIntent(option) {
  if (isStale(state.offers)) return { loading: true };
  return {
    command: (pick) => commandFor(option, pick),
    onDone: () => state.order?.id === option.id && update({ order: undefined, pinned: null, hovered: null }),
    actor: option.who,
    ignoresMap: !usesMap(option),
    sealed: isSealed(option),
  };
}

/** @param {string} who @param {string} name */
function targetButton(who, name) {
  const piece = playhead.scene.body(name);
  if (!piece) return null;
  const [x, y] = areaOf(piece)[0];
  const pin = () => {
    board.watch([who, name]);
    update({ pinned: { square: [x, y], bodies: [name], from: null, finger: true } });
  };
  const pressed = state.pinned?.bodies[0] === name;
  return button(("name" in piece && piece.name) || name, pin, { key: name, "aria-pressed": `${pressed}` });
}

/** @param {Option} option @param {Field[]} fields Those of its fields that are not shown elsewhere. */
export function orderForm(option, fields) {
  const { id, who, title, needs, cost, about, among } = option;
  const { order: cancellable, preview, pinned } = state;
  const inputs = [...neededFields(option), ...fields].map(fieldInput);
  // A late reaction has no preview, so its own words must say what to choose.
  const explains = needs ? needs === "number" || option.group === "React" : isAnswer(option);
  const hint = explains ? about : (MAP_HINTS[needs] ?? "");
  // The preview has the cost and the roll, but not what they buy.
  const described = about && !needs && !isAnswer(option);
  const usual = isSealed(option) ? "Seal it" : isAnswer(option) ? "Answer" : "Do it";
  const verb = option.needs_leave ? "Ask the ARC" : usual;
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    sendOption(option);
  };
  return html(
    "form",
    { key: id, class: classes("order", usesMap(option) && "pointed"), autocomplete: "off", onsubmit },
    cancellable && html("h3", {}, title, " ", html("small", {}, cost)),
    described && html("p", { key: "about", class: "about" }, about),
    among.length > 0 &&
      html(
        "div",
        { key: "targets", class: "row targets" },
        among.map((name) => targetButton(who, name)),
      ),
    inputs.length > 0 && html("div", { key: "fields", class: "row" }, inputs),
    html(
      "div",
      { class: "row ends" },
      previewCard(preview, hint),
      cancellable && button("Cancel", closeOrder),
      html(
        "button",
        { key: "send", class: "primary", disabled: usesMap(option) && !pickedValue(option, pinned) },
        verb,
      ),
    ),
  );
}
