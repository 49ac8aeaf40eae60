// The WebSocket of the table's feed. It reconnects when the socket closes or goes silent.
import { update } from "dbu/common/store";

const RECONNECTING = "Reconnecting…";
const [WHOLE, RECENT] = ["feed?offers", "feed?recent&offers"];
const TIMEOUT = 5000; // In milliseconds. The table sends a heartbeat every two seconds.
const [MIN_BACKOFF, MAX_BACKOFF] = [250, 3000];

/** @template {object} [U=Update] What the feed sends: a fight's updates, or a campaign's data. */
export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  #timer = 0;
  #backoff = MIN_BACKOFF;
  /** The first update may hold the whole story, so its timeout doubles each time that it runs out. */
  #firstTimeout = TIMEOUT;
  #trouble = "";
  /** A new `cut` makes the film drop its frames. Cuts are counted here, since a restarted server reuses its numbers. */
  #cuts = 0;
  /** @type {number | undefined} */
  #serverCut;
  #route = RECENT;
  /** Set while a seat's offers are on their way down the feed. @type {Promise<PushedOffers["offers"]> | undefined} */
  offers;
  /** @type {((offers: PushedOffers["offers"]) => void) | undefined} */
  #onOffers;

  /**
   * Each new socket is sent all the frames again, so a reconnection misses nothing.
   * @param {string} routes @param {(update: U) => void} onUpdate @param {(trouble?: string) => void} onTrouble
   * @param {(work: Busy) => void} onBusy
   */
  constructor(routes, onUpdate, onTrouble, onBusy) {
    this.routes = routes;
    this.onBusy = onBusy;
    this.onUpdate = onUpdate;
    this.onTrouble = onTrouble;
    // A phone that wakes up or comes online reconnects at once.
    const reconnectNow = () => this.#socket || document.hidden || this.#open();
    addEventListener("online", reconnectNow);
    document.addEventListener("visibilitychange", reconnectNow);
    this.#open();
  }

  /** Switches between the feed of the whole story and that of its latest part. @param {boolean} whole */
  follow(whole) {
    this.#route = whole ? WHOLE : RECENT;
    this.#close();
    this.#open();
  }

  #open() {
    const socket = new WebSocket(new URL(this.routes + this.#route, location.href).href.replace(/^http/, "ws"));
    this.#socket = socket;
    this.#trouble = "";
    this.#serverCut = undefined;
    this.#setTimer(TIMEOUT, () => this.#reconnect());
    socket.onopen = () =>
      this.#setTimer(this.#firstTimeout, () => {
        this.#firstTimeout *= 2;
        this.#reconnect();
      });
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#reconnect();
  }

  /** @param {Update | CampaignData | Failure | Busy | Playing | Outdated | RefusalNotice | PushedOffers | Record<string, never>} message */
  #receive(message) {
    this.#setTimer(TIMEOUT, () => {
      this.#trouble = "";
      this.#reconnect();
    });
    if ("error" in message) {
      this.#trouble = message.error;
      this.onTrouble(message.error);
      this.#settleOffers();
    } else if ("offers" in message) {
      this.#settleOffers(message.offers);
    } else if ("busy" in message) {
      this.onBusy(/** @type {Busy} */ (message));
    } else if ("frames" in message || "party" in message) {
      [this.#trouble, this.#backoff] = ["", MIN_BACKOFF];
      this.onTrouble();
      if (this.#serverCut === undefined) this.onBusy({ busy: "" }); // The first update ends any progress notice.
      if (this.#serverCut === undefined) update({ refused: null }); // One that still stands is sent again.
      const cut = "cut" in message ? message.cut : undefined;
      if (cut !== this.#serverCut) [this.#cuts, this.#serverCut] = [this.#cuts + 1, cut];
      // Drop the previous update's promise of offers, which this one supersedes.
      this.offers = "offers_follow" in message ? new Promise((done) => (this.#onOffers = done)) : undefined;
      this.onUpdate({ .../** @type {U} */ (message), cut: this.#cuts });
    } else if ("playing" in message) {
      update({ fightInPlay: message.playing });
    } else if ("outdated" in message) {
      update({ outdated: message.outdated });
    } else if ("refused" in message) {
      update({ refused: message.refused });
    }
  }

  /** @param {PushedOffers["offers"]} offers */
  #settleOffers(offers = null) {
    this.#onOffers?.(offers);
    this.offers = this.#onOffers = undefined;
  }

  /** A dead socket can take minutes to close, so its handlers are removed at once. */
  #close() {
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = undefined;
    this.#settleOffers();
    this.onBusy({ busy: "" });
  }

  #reconnect() {
    this.#close();
    this.onTrouble(this.#trouble || RECONNECTING);
    this.#setTimer(this.#backoff, () => this.#open());
    this.#backoff = Math.min(MAX_BACKOFF, this.#backoff * 2);
  }

  /** @param {number} delay @param {() => void} then */
  #setTimer(delay, then) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, delay);
  }
}
