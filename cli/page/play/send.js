// Sends commands to the table one at a time, and shows its replies.
import { mountDialog } from "dbu/common/dialog";
import { button, html, patch } from "dbu/common/dom";
import { state, subscribe, update } from "dbu/common/store";
import { reasonOf } from "dbu/common/table";
import { playhead, table } from "dbu/play/context";
import { ignoreSecondClick } from "dbu/play/double_click";
import { inOrder } from "dbu/play/queue";

const MOST_LINES_WITHOUT_DIALOG = 3;
const REPLY_MILLISECONDS = 8000;
const NOT_SENT = "The second command was not sent, as the first was still on its way.";

/**
 * The command that awaits its reply.
 * @type {{ head: number, json: string, blockedAnother: boolean, reply: Promise<unknown> } | undefined}
 */
let pending;

/** The entry that this page wrote last, which the feed may not have brought yet. */
let lastWritten = 0;

/** @param {ShownReply} reply */
const showRefusal = (reply) => void update({ reply });

/** @param {Command} command */
const movesHead = (command) => "request" in command && ["undo", "redo"].includes(command.request.type);

/**
 * For a command whose meaning depends on the moment shown, like an answer or the end of a turn.
 * @param {Command} command @param {() => void} [onDone] Also called if "Do it anyway" succeeds later.
 * @param {(reply: ShownReply) => void} [onRefused] For a form that shows the reason itself.
 * @returns {Promise<void>}
 */
export async function send(command, onDone, onRefused = showRefusal) {
  if (movesHead(command)) return sendInOrder(command, onDone, onRefused);
  if (pending?.head === playhead.film.head) {
    pending.blockedAnother ||= JSON.stringify(command) !== pending.json;
    if (pending.blockedAnother) onRefused({ text: NOT_SENT, refused: true });
    return;
  }
  ignoreSecondClick();
  return write(command, playhead.film.seen, onDone, onRefused);
}

/**
 * For a command that means the same after this page's earlier ones, like a form, a brush stroke or Undo.
 * It waits for them and follows on from their entries. Another's step in between still makes it stale.
 * @type {typeof send}
 */
export function sendInOrder(command, onDone, onRefused = showRefusal) {
  const { seen = 0, head } = playhead.film;
  const earlier = pending?.head === head && pending.reply;
  const request = async () => {
    await earlier;
    await write(command, Math.max(seen, lastWritten), onDone, onRefused);
  };
  return inOrder(request, movesHead(command) ? undefined : command); // Every press of Undo or Redo counts.
}

/**
 * @param {Command} command @param {number | undefined} seen
 * @param {(() => void) | undefined} onDone @param {(reply: ShownReply) => void} onRefused
 */
async function write(command, seen, onDone, onRefused) {
  const [{ head }, reply] = [playhead.film, table.write("command", command, seen)];
  const sent = { head, json: JSON.stringify(command), blockedAnother: false, reply };
  pending = sent;
  const result = await reply;
  if (pending === sent) pending = undefined;
  if ("error" in result) {
    const stale = result.refusal?.kind === "stale";
    if (stale) lastWritten = 0; // The file may have been replaced by a backup with fewer entries.
    const force = () => send({ ...command, force: true }, onDone, onRefused);
    const again = stale ? () => send(command, onDone, onRefused) : undefined;
    return onRefused({ ...refusalOf(result, head), force, again, typed: "line" in command });
  }
  lastWritten = result.entry ?? lastWritten;
  show(result, command, sent.blockedAnother);
  onDone?.();
}

/** @param {Failure} failure @param {number} head When the command was sent. @returns {ShownReply} */
function refusalOf(failure, head) {
  const refusal = playhead.film.head === head ? failure.refusal : undefined;
  const expires = refusal && refusal.kind !== "stale" ? head : undefined;
  return { text: reasonOf(failure), refused: true, refusal, ways: refusal?.ways, head: expires, back: failure.back };
}

/** @param {Posts["command"]["reply"]} result @param {Command} command @param {boolean} blockedAnother */
function show({ lines, ways }, command, blockedAnother) {
  const [text, long] = [lines.join("\n"), !ways?.length && lines.length > MOST_LINES_WITHOUT_DIALOG];
  const said = [!long && text, blockedAnother && NOT_SENT].filter(Boolean).join("\n");
  const reply = { text: said, refused: blockedAnother, ways };
  update({ reply });
  if (long) update({ output: { title: "line" in command ? command.line : "Done", text } });
  if (!blockedAnother && !ways?.length) setTimeout(() => state.reply === reply && dismiss(), REPLY_MILLISECONDS);
  if (!playhead.atHead) playhead.open(playhead.film.head);
}

const dismiss = () => update({ reply: undefined });

/** Dismisses the notice that the table cannot be reached, once it can be. @param {State} shown */
async function dismissOnContact({ reply }) {
  if (!reply?.back) return;
  await reply.back;
  if (state.reply === reply) dismiss();
}

/**
 * A reply's text, with a button for each suggested fix. Only a typed command gets a suggested line to type.
 * @param {ShownReply} reply
 */
export function replyBody({ text, refused, refusal, force, again, ways = [], typed }) {
  const { waivable, waives = [], way_out: example } = refusal ?? {};
  const offered = [
    waives.length > 0 && html("p", { class: "refused" }, `Also: ${waives.join(" ")}`),
    waivable && force && button("Do it anyway", force),
    again && button("Send it again", again),
    ways.map(({ title, command }) => button(title, () => send(command))),
    typed && example && !ways.length && html("p", {}, `${example.advice}: `, html("code", {}, example.command)),
  ];
  const message = html("pre", { id: "reply", class: refused && "refused" }, text);
  return html("div", {}, message, html("div", { id: "ways", class: "row" }, offered));
}

/** @param {HTMLElement} host What a reply may cover. */
export function mountReplies(host) {
  const box = host.appendChild(html("div", { id: "reply-box", role: "alert" }));
  const close = button("✕", dismiss, { class: "icon", "aria-label": "Dismiss the reply" });
  subscribe(({ reply }) => {
    if (reply?.head && reply.head !== playhead.film.head) dismiss();
    patch(box, reply?.text && [replyBody(reply), close]).toggleAttribute("hidden", !reply?.text);
  });
  subscribe(dismissOnContact, ["reply"]);
  mountDialog(
    "output",
    ({ output }) => output && { title: output.title, body: html("pre", {}, output.text) },
    () => update({ output: undefined }),
  );
}
