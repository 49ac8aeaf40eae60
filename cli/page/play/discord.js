// The Discord dialog, where the ARC gives a channel's webhook and says whom to mention for each seat.
import { button, form, html, textBox } from "dbu/common/dom";
import { state, update } from "dbu/common/store";
import { reasonOf } from "dbu/common/table";

/** @typedef {Pick<import("dbu/common/table").Table, "get" | "post">} Routes */

const WEBHOOK = ""; // Stands for the webhook where a seat's name is expected.
const HEADINGS = { off: "Off", on: "On", waiting: "Waiting", gone: "Stopped" };
const [OPEN_MS, CLOSED_MS] = [1500, 15000];
let timer = 0;
let asked = 0;

/** Keeps looking while there is a webhook, since Discord may stop answering at any time. @param {Routes} table */
async function follow(table) {
  clearTimeout(timer);
  const mine = ++asked;
  const reply = await table.get("discord");
  if (mine !== asked) return;
  if (!("error" in reply)) update({ discord: reply });
  else if (!state.discord) update({ discordChange: { seat: WEBHOOK, failure: reply } });
  if (state.discord?.state !== "on" && state.discord?.state !== "waiting") return;
  timer = window.setTimeout(() => follow(table), document.querySelector("#discord") ? OPEN_MS : CLOSED_MS);
}

/** @param {Routes} table */
export function loadDiscord(table) {
  update({ discordChange: undefined });
  follow(table);
}

/** The button tells of trouble, so that the ARC learns of it with the dialog closed. @param {() => void} open */
export function discordButton(open) {
  const now = state.discord?.state;
  const trouble = now === "waiting" || now === "gone";
  const label = trouble ? `Discord: ${HEADINGS[now].toLowerCase()}` : "Discord";
  return button(label, open, { id: "open-discord", class: trouble && "trouble", title: state.discord?.text });
}

/** @param {Routes} table @param {Posts["discord"]["sent"]} wanted @param {string} seat */
async function change(table, wanted, seat) {
  const reply = await table.post("discord", wanted);
  if ("error" in reply) return update({ discordChange: { seat, failure: reply } });
  await update({ discord: reply, discordChange: { seat } });
  if (seat === WEBHOOK) {
    /** @type {HTMLInputElement | null} */
    const box = document.querySelector("#discord [type=password]");
    box?.form?.reset();
    box?.focus();
  }
  return follow(table);
}

/** @param {string} seat */
function failureAt(seat) {
  const failure = state.discordChange?.seat === seat && state.discordChange.failure;
  return html("p", { key: "failure", role: "alert" }, failure && reasonOf(failure));
}

/** @param {Routes} table @param {DiscordStanding["seats"][number]} seat */
function seatRow(table, { name, user }) {
  const saved = state.discordChange?.seat === name && !state.discordChange.failure;
  const about = { "aria-label": `${name}'s user id`, value: user, required: false, inputmode: "numeric" };
  return html(
    "div",
    { key: name, role: "group", "aria-label": name, oninput: () => saved && update({ discordChange: undefined }) },
    form(
      ({ text }) => change(table, { seat: name, user: text }, name),
      html("b", {}, name),
      textBox("User id", about),
      html("button", { "aria-live": "polite" }, saved ? "Saved" : "Save"),
    ),
    failureAt(name),
  );
}

/** @param {Routes} table */
export function discordDialog(table) {
  const { discord } = state;
  if (!discord) return { title: "Discord", body: failureAt(WEBHOOK) };
  const off = discord.state === "off";
  const body = [
    html(
      "div",
      { key: "standing", class: `standing row ${discord.state}` },
      html("p", { role: "status" }, html("b", {}, HEADINGS[discord.state]), html("small", {}, discord.text)),
      !off && button("Turn off", () => change(table, { off: true }, WEBHOOK)),
    ),
    html("h3", {}, "The channel"),
    html(
      "small",
      {},
      "After each turn it gets a short telling, the map and a receipt, as the players see them. ",
      "In the channel's settings, choose Integrations, Webhooks and Copy Webhook URL. The address stays on this computer.",
    ),
    form(
      ({ text }) => change(table, { address: text }, WEBHOOK),
      textBox("Paste the webhook's address", { type: "password", autocomplete: "off" }),
      html("button", { class: "primary" }, off ? "Turn on" : "Replace"),
    ),
    failureAt(WEBHOOK),
    html("h3", {}, "Whom to mention"),
    html(
      "small",
      {},
      discord.seats.length
        ? "A player is mentioned when they must act or answer, unless their page is open. With Developer Mode on in Discord, right-click them and choose Copy User ID."
        : "Give the players their seats first. Each can then be mentioned on their turn.",
    ),
    discord.seats.map((it) => seatRow(table, it)),
  ];
  return { title: "Discord", body };
}
