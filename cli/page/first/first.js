// The first page: choose a campaign or a fight, or begin one.
import { button, byId, form, html } from "dbu/common/dom";
import { catchStrayDrops, dropZone, readAll, retryButtons } from "dbu/common/files";
import { keepFocus } from "dbu/common/focus";
import { mount, state, subscribe, update } from "dbu/common/store";
import { mountTheme } from "dbu/common/theme";
import { chooseParty, mountFounding } from "dbu/first/founding";
import { report, request } from "dbu/first/requests";
import { aside, section, sizeFields, sizeIn } from "dbu/home/parts";

/** @import { Route } from "dbu/first/requests" */

/** @type {FirstPage} */
const choices = JSON.parse(byId("choices").textContent);
const campaigns = choices.fights.filter((it) => it.campaign);
const fights = choices.fights.filter((it) => !it.campaign);

/** @param {Route} route @param {object | Promise<object>} body */
async function go(route, body) {
  const reply = await request(route, body);
  if (!reply) return;
  if ("needs_size" in reply && "error" in reply) {
    await update({ opened: undefined, sizing: { question: reply.error, body: await body } });
    return byId("sizing").querySelector("input")?.focus();
  }
  // A size that was refused can be corrected without choosing the files again.
  const asked = await Promise.resolve(body).catch(() => undefined);
  await update({ opened: reply, asked, sizing: "error" in reply ? state.sizing : undefined });
  if (route === "new" && "link" in reply) update({ begun: reply });
  byId("told").scrollIntoView({ block: "nearest" });
}

/** @param {File[]} chosen */
function beginFight(chosen) {
  update({ sizing: undefined });
  go(
    "new",
    readAll(chosen).then((files) => ({ files, into: state.begun?.fight })),
  );
}

/** @param {number} seconds */
const when = (seconds) => new Date(seconds * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** @param {FirstPage["fights"][number]} it */
const fileCard = ({ id, title, summary, time, file }) =>
  button(
    [html("b", {}, title), html("span", {}, summary), html("small", {}, when(time)), html("small", {}, file)],
    () => go("open", { fight: id }),
    { class: "own" },
  );

/** @param {Route} route @param {Example} it @param {string} [note] */
const exampleCard = (route, { name, summary }, note) =>
  button([html("b", {}, name), html("span", {}, summary), note && html("small", {}, note)], () =>
    go(route, { example: name }),
  );

/** @param {HTMLElement[]} all */
const cards = (...all) => html("div", { class: "cards" }, all);

const campaignsPart = () =>
  section(
    "campaigns",
    "Campaigns",
    button("New campaign", () => chooseParty([]), { class: "primary" }),
    !campaigns.length &&
      aside("A campaign keeps the party, the players' links, house rules and rulings from week to week."),
    cards(
      ...campaigns.map(fileCard),
      ...choices.campaigns.map((it) => exampleCard("campaign", it, "An example campaign")),
    ),
  );

/** @param {State} state */
function newFightPart({ sizing, opened, asked, begun }) {
  const about = [
    begun
      ? html("p", {}, html("b", {}, "Drop more here,"), " and it joins the fight that you have just begun.")
      : html("p", {}, html("b", {}, "Drop a roster, a party file or a map here,"), " or several at once."),
    html("small", {}, "CSV, TSV or xlsx; a scenario or a party file; a map in Universal VTT, or a plain picture."),
    html("small", {}, `It is saved in ${choices.folder}`),
  ];
  const empty = begun
    ? button("Begin another fight", () => update({ begun: undefined, opened: undefined, sizing: undefined }))
    : button("Begin with an empty Battlefield", () => go("new", {}));
  // Keep showing the link to a fight that was begun, even if a later file is refused.
  const told = [opened && opened !== begun && opened, begun].map((it) => it && report(it, "Open the fight"));
  const retries = retryButtons(opened, asked?.options, (options) => go("new", { ...asked, options }));
  const sized =
    sizing &&
    form(
      (values) => go("new", { ...sizing.body, size: sizeIn(values) }),
      sizeFields(sizing.question),
      html("button", { class: "primary" }, "Use as the map"),
    );
  return section(
    "lone",
    "A single fight",
    null,
    dropZone("drop", beginFight, about, empty),
    html("div", { id: "sizing", hidden: !sizing }, sized),
    html("div", { id: "told", role: "status" }, told[0], retries, told[1]),
  );
}

mount(byId("first"), (state) => [
  campaignsPart(),
  newFightPart(state),
  fights.length && section("recent", "Recent fights", null, cards(...fights.map(fileCard))),
  section("examples", "Example fights", null, cards(...choices.examples.map((it) => exampleCard("new", it)))),
]);
subscribe(({ opening = false }) => byId("first").setAttribute("aria-busy", String(opening)));
mountFounding(fights);
mountTheme();
keepFocus();
catchStrayDrops((files) => (state.founding ? chooseParty(files) : beginFight(files)));
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
