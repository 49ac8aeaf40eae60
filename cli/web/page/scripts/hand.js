// Where a choice is made: the answers to a question, or a menu, and the order that is being readied.
import { fill, html, valuesOf } from "dbu/dom";
import { input, wordsOf } from "dbu/fields";
import { offer } from "dbu/menu";
import { isPointed, order } from "dbu/order";
import { steady } from "dbu/steady";

/** @import { Aim } from "dbu/aim" */
/** @import { Picked } from "dbu/board" */
/** @import { Child } from "dbu/dom" */

/** @param {Field} field */
const isToggle = ({ kind }) => kind === "toggle";

export class Hand {
  #order = html("div");
  #rest = html("div");
  /** What the order is for. @type {Choice | undefined} */
  held;
  node = html("div", { class: "hand" }, this.#order, this.#rest);

  /** @param {Aim} aim @param {() => void} onOrder When one is taken up or put down. */
  constructor(aim, onOrder) {
    this.aim = aim;
    this.onOrder = onOrder;
    // At once, or a tap on the map could finish an order that was meant for the step before.
    const { playhead } = aim.sender;
    let head = 0;
    playhead.addEventListener("line", () => {
      if (head !== playhead.film.head && this.busy) this.drop();
      head = playhead.film.head;
    });
  }

  get busy() {
    return this.#order.hasChildNodes();
  }

  /** What stands there while no order does. @param {Child} rest */
  show(rest) {
    fill(this.#rest, rest);
    this.drop();
  }

  drop = () => {
    steady();
    fill(this.#order);
    this.held = undefined;
    this.#rest.hidden = false;
    this.aim.hold();
    this.onOrder();
  };

  /** @param {Choice} choice @param {Picked | null} [pick] */
  take = (choice, pick = null) => {
    this.#rest.hidden = true;
    this.#open(choice, this.drop, [], pick);
  };

  /** One press answers. The traits that may go with an answer are ticked first. @param {Choice[]} choices */
  ask(choices) {
    const [first] = choices;
    if (choices.length === 1 && first.needs && !isPointed(first)) {
      this.show(null);
      return this.#open(first, undefined, []);
    }
    const whole = choices.filter((it) => !it.needs && it.fields.every(isToggle));
    const toggles = new Map(whole.flatMap((it) => it.fields).map((it) => [it.label, it]));
    /** @param {Field} field */
    const shared = ({ label }) => toggles.has(label);
    const ticked = html("form", { class: "row" }, [...toggles.values()].map(input));
    /** @param {Choice} choice */
    const answer = (choice) => {
      const also = wordsOf(choice.fields.filter(shared), valuesOf(ticked));
      const fields = choice.fields.filter((it) => !shared(it));
      if (choice.needs || fields.length) this.#open({ ...choice, fields }, this.drop, also);
      else this.aim.sender.send([...choice.words, ...also]);
    };
    const buttons = choices.map((it, n) => offer(it, answer, { class: !n && "primary" }));
    this.show([toggles.size > 0 && ticked, html("div", { class: "offers" }, buttons)]);
  }

  /** @param {Choice} choice @param {(() => void) | undefined} close @param {Words} also @param {Picked | null} [pick] */
  #open(choice, close, also, pick) {
    const { node, intent } = order(choice, this.aim, close, also);
    steady();
    fill(this.#order, node);
    this.held = choice;
    this.aim.hold(intent, pick);
    this.onOrder();
    const typing = document.activeElement?.matches("input:not(:placeholder-shown)[type=text]");
    const box = node.querySelector("input[type=text]");
    if (box instanceof HTMLElement && !typing) box.focus();
  }
}
