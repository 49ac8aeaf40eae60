// A command as a tree of causes, with the disputes about it.
import { button, byId, classes, fill, form, html } from "dbu/dom";
import { settings } from "dbu/film";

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

// The command that a frame belongs to, with its answers on the branch that is shown.
function action(playhead, frame) {
  const frames = [frame];
  while (frames[0].answers) frames.unshift(playhead.film.frames.get(frames[0].parent));
  const line = playhead.film.line(playhead.tip);
  for (let n = line.indexOf(frame) + 1; n && line[n]?.answers; n += 1) frames.push(line[n]);
  return frames;
}

function tree(beats, asked) {
  const [roots, branches] = [html("ul"), []];
  for (const beat of beats) {
    const citation = Object.hasOwn(settings.citations, beat.rule) ? settings.citations[beat.rule] : beat.rule;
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
    (branches[beat.cause] ?? roots).append(html("li", {}, told, branches.at(-1)));
  }
  return roots;
}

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

// `table` is the live connection, if there is one.
export function explain(playhead, table, frame, asked) {
  const [dialog, { film }, frames] = [byId("why"), playhead, action(playhead, frame)];
  const trouble = html("p", { class: "refused", role: "alert" });
  const sending = (send) => async (values) => {
    const reply = await send(values);
    if (reply.error) trouble.textContent = reply.error;
    else dialog.close();
  };
  const settle = (it) =>
    form(
      sending(({ text, choice }) => table.command(["ruling", `--${choice}`, "--", String(it.number), text])),
      field("The reason for your ruling"),
      html("button", { value: "upheld" }, "Uphold the call"),
      html("button", { value: "overturned" }, "Overturn it"),
    );
  const dispute = form(
    sending(({ text, name }) => table.write("dispute", { entry: frame.entry, text, name })),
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
    frames
      .flatMap((it) => film.notesOn(it.entry))
      .map((it) => note(it, table && settings.arc && film.isOpen(it) && settle(it))),
    table && [dispute, trouble],
  );
  dialog.onclick = ({ target, offsetX: x, offsetY: y }) => {
    if (target === dialog && (Math.min(x, y) < 0 || x > dialog.offsetWidth || y > dialog.offsetHeight)) dialog.close();
  };
  dialog.showModal();
  dialog.querySelector(".asked")?.scrollIntoView({ block: "nearest" });
}
