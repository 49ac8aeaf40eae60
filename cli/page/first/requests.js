// The first page's requests, each of which leads to a fight or a campaign.
import { button, html } from "dbu/common/dom";
import { state, update } from "dbu/common/store";
import { reasonOf } from "dbu/common/table";
import { alert } from "dbu/home/parts";

/** @typedef {"new" | "open" | "campaign"} Route */

/** @param {Route} route @param {object | Promise<object>} body @returns {Promise<Opened | Failure>} */
async function post(route, body) {
  const headers = { "Content-Type": "application/json" };
  const text = JSON.stringify(await body);
  const reply = await fetch(route, { method: "POST", headers, body: text }).catch(() => null);
  return reply?.json() ?? { error: "The table cannot be reached. Is it still running on this computer?" };
}

/** Goes to what was opened, unless the reply has something to show. @param {Route} route @param {object | Promise<object>} body */
export async function request(route, body) {
  if (state.opening) return undefined; // A double click must not begin two fights.
  update({ opening: true });
  const reply = await post(route, body).catch((error) => ({ error: String(error) }));
  if ("link" in reply && !reply.lines?.length) return void location.assign(reply.link);
  update({ opening: false });
  return reply;
}

/** @param {Opened | Failure} reply @param {string} label For the button that goes on. */
export function report(reply, label) {
  if ("error" in reply) return alert(reasonOf(reply));
  const open = button(label, () => location.assign(reply.link), { class: "primary" });
  return [html("pre", { class: "report" }, reply.lines?.join("\n")), open];
}
