// A command as a tree of causes, with the disputes about it.
import { button, classes, element, fill, form, html } from "dbu/dom";
import { own, settings } from "dbu/film";
import { reasonOf } from "dbu/table";

/** @import { Attributes, Child } from "dbu/dom" */
/** @import { Playhead } from "dbu/playhead" */
/** @import { Table } from "dbu/table" */

/** @param {Note} it @param {Child[]} more */
export function note(it, ...more) {
  const heading = it.kind[0].toUpperCase() + it.kind.slice(1) + (it.verdict ? `, ${it.verdict}` : "");
  return html(
    "div",
    { class: `note ${it.kind}` },
    html("b", {}, heading),
    html("small", {}, ` ${it.author}`),
    html("p", {}, it.text),
    more,
  );
}

/**
 * The command that a frame belongs to, with its answers on the branch that is shown.
 * @param {Playhead} playhead @param {Frame} frame
 */
function action(playhead, frame) {
  const frames = [frame];
  while (frames[0].answers) frames.unshift(playhead.film.frame(frames[0].parent));
  const line = playhead.film.line(playhead.tip);
  for (let n = line.indexOf(frame) + 1; n && line[n]?.answers; n += 1) frames.push(line[n]);
  return frames;
}

/** @param {Beat[]} beats @param {Beat} [asked] */
function tree(beats, asked) {
  const roots = html("ul");
  /** @type {HTMLElement[]} */
  const branches = [];
  for (const beat of beats) {
    const citation = beat.rule && (own(settings.citations, beat.rule) || beat.rule);
    const told = html(
      "div",
      { class: classes(beat === asked && "asked") },
      html("span", { class: beat.tone }, beat.text),
      " ",
      html("small", {}, citation),
      beat.marks?.map((mark) => html("span", { class: "chip" }, mark)),
      beat.working && html("code", {}, beat.working),
    );
    branches.push(html("ul"));
    (branches[beat.cause ?? -1] ?? roots).append(html("li", {}, told, branches.at(-1)));
  }
  return roots;
}

/** @param {string} placeholder @param {Attributes} [more] */
const field = (placeholder, more) =>
  html("input", {
    type: "text",
    name: "text",
    class: "wide",
    required: true,
    maxlength: 2000,
    placeholder,
    "aria-label": placeholder,
    ...more,
  });

/**
 * `table` is the live connection, if there is one.
 * @param {Playhead} playhead @param {Table | null} table @param {Frame} frame @param {Beat} [asked]
 */
export function explain(playhead, table, frame, asked) {
  const [dialog, { film }, frames] = [element("why", HTMLDialogElement), playhead, action(playhead, frame)];
  const trouble = html("p", { class: "refused", role: "alert" });
  /** @param {Reply<"command" | "dispute">} reply */
  const hear = (reply) => {
    if ("error" in reply) trouble.textContent = reasonOf(reply);
    else dialog.close();
  };
  /** @param {Note} it */
  const settle = (it) =>
    table &&
    form(
      ({ text, choice }) => table.command(["ruling", `--${choice}`, "--", String(it.number), text]).then(hear),
      field("The reason for your ruling"),
      html("button", { value: "upheld" }, "Uphold the call"),
      html("button", { value: "overturned" }, "Overturn it"),
    );
  const dispute =
    table &&
    form(
      ({ text, name }) => table.write("dispute", { entry: frame.entry, text, name }).then(hear),
      !settings.arc && field("Your name", { name: "name", required: false, maxlength: 40, class: null, size: 9 }),
      field("What looks wrong?"),
      html("button", {}, "Dispute"),
    );

  fill(
    dialog,
    html(
      "div",
      { class: "row" },
      html("h2", {}, `Why: entry ${frame.entry}`),
      button("Close", () => dialog.close()),
    ),
    frames.map(
      (it) =>
        it.line &&
        html(
          "p",
          {},
          html("code", {}, it.line),
          " ",
          html(
            "small",
            {},
            [`by ${it.author}`, it.why && `because: ${it.why}`, it.overrides].filter(Boolean).join(" · "),
          ),
        ),
    ),
    tree(
      frames.flatMap((it) => it.beats),
      asked,
    ),
    frames.flatMap((it) => film.notesOn(it.entry)).map((it) => note(it, settings.arc && film.isOpen(it) && settle(it))),
    dispute && [dispute, trouble],
  );
  dialog.onclick = ({ target, offsetX: x, offsetY: y }) => {
    if (target === dialog && (Math.min(x, y) < 0 || x > dialog.offsetWidth || y > dialog.offsetHeight)) dialog.close();
  };
  dialog.showModal();
  dialog.querySelector(".asked")?.scrollIntoView({ block: "nearest" });
}
