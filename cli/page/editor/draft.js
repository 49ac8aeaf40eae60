// The character in the editor. Each change is stored in the browser, and sent to the table to be worked out.
import { afterPress } from "dbu/common/press";
import { load, save } from "dbu/common/storage";
import { state, update } from "dbu/common/store";
import { reasonOf } from "dbu/common/table";
import { at, isRow, rebased, same, startsWith, withPart } from "dbu/editor/paths";

/** @import { Path, Row, Value } from "./wire" */
/** @typedef {Pick<import("dbu/common/table").Table, "get" | "post" | "write">} Routes */

const PAUSE_MILLISECONDS = 120;
const RETRY_MILLISECONDS = 3000;

/** @type {Routes} */
let table;
export const editorTable = () => table;
/** @param {Routes} routes */
export function useTable(routes) {
  table = routes;
}

export function editing() {
  if (state.editing) return state.editing;
  throw new Error("The editor is not open.");
}
export const currentSchema = () => editing().schema;
export const currentCharacter = () => editing().now;
export const currentDraft = () => state.editing?.draft;

/** Does nothing once the editor has closed. @param {Partial<Editing>} changes */
export const show = (changes) => state.editing && update({ editing: { ...state.editing, ...changes } });

/** @param {Unsaved} one @param {Unsaved} other */
export const differs = (one, other) =>
  !same(
    [one.now, one.portrait, one.copies, one.minions, one.minionLevel],
    [other.now, other.portrait, other.copies, other.minions, other.minionLevel],
  );

/** @param {string} id */
export const storageKey = (id) => `dbu-unsaved ${location.pathname} ${id}`;

/** @param {string} key @returns {Unsaved | undefined} */
export function stored(key) {
  try {
    const found = JSON.parse(load(key) ?? "");
    return isRow(found.now) && isRow(found.was) ? found : undefined;
  } catch {
    return undefined;
  }
}

/** @param {string} key @param {Unsaved} unsaved */
export const store = (key, { was, now, portrait, copies, minions, minionLevel, asked }) =>
  save(key, JSON.stringify({ was, now, portrait, copies, minions, minionLevel, asked }));

/** @param {string} key */
export const forget = (key) => save(key, "");

/**
 * Applies the stored draft to the character as they are now. A draft that the ARC has accepted is discarded.
 * @param {string} key @param {Unsaved} fresh @param {OwnRequest | null} [request] The player's latest.
 */
export function resumed(key, fresh, request) {
  const kept = stored(key);
  if (!kept || (kept.asked && request?.kind === "edit" && request.status === "allowed")) {
    forget(key);
    return fresh;
  }
  return { ...kept, was: fresh.was, now: /** @type {Row} */ (rebased(kept.was, kept.now, fresh.now)) };
}

/** @param {Partial<Unsaved>} changes */
export function change(changes) {
  const shown = show({ ...changes, asked: false, refusal: undefined });
  store(editing().key, editing());
  if (changes.now) workOut();
  return shown;
}

/** @param {Path} path */
export const valueAt = (path) => at(currentCharacter(), path);

/** `undefined` removes it. @param {Path} path @param {Value | undefined} value */
export const setAt = (path, value) => change({ now: /** @type {Row} */ (withPart(currentCharacter(), path, value)) });

/** The key to draw an entry under. It outlasts a rename, which can reorder a table: numbers come first. @param {Path} path */
export const entryKey = (path) => editing().renamed?.find((it) => same(it.path, path))?.key ?? String(path.at(-1));

/** Moves all that is remembered by path, so that a renamed entry stays as it was drawn. @param {Path} from @param {Path} to */
function followRename(from, to) {
  /** @param {Path} path */
  const moved = (path) => (startsWith(path, from) ? [...to, ...path.slice(from.length)] : path);
  /** @template {{ path: Path }} T @param {T[]} items */
  const allMoved = (items) => items.map((it) => ({ ...it, path: moved(it.path) }));
  /** @param {string} key */
  const movedKey = (key) => JSON.stringify(moved(JSON.parse(key)));
  const { draft, renamed = [] } = editing();
  const { picking, startingAt, askedFields } = state;
  show({
    draft: draft && { ...draft, readings: allMoved(draft.readings), problems: allMoved(draft.problems) },
    renamed: allMoved([{ path: from, key: entryKey(from) }, ...renamed.filter((it) => !same(it.path, from))]),
  });
  update({
    picking: picking && { ...picking, at: movedKey(picking.at) },
    startingAt: startingAt && movedKey(startingAt),
    askedFields: askedFields?.map(movedKey),
  });
}

/** Renames an entry of a table in its place, unless the name is empty or taken. @param {Path} path @param {string} name */
export function renameAt(path, name) {
  const [parent, old] = [path.slice(0, -1), path.at(-1)];
  const row = valueAt(parent);
  if (!isRow(row) || !name || Object.hasOwn(row, name)) return false;
  followRename(path, [...parent, name]);
  setAt(parent, Object.fromEntries(Object.entries(row).map(([key, it]) => [key === old ? name : key, it])));
  return true;
}

let [latest, timer] = [0, 0];

/** Asks for the totals once typing pauses. Only the reply to the latest request is shown. */
export function workOut(delay = PAUSE_MILLISECONDS) {
  const call = ++latest;
  clearTimeout(timer);
  timer = setTimeout(async () => {
    if (!state.editing) return;
    const { now, who } = state.editing;
    const reply = await table.post("editor/draft", { value: now, who });
    await new Promise((done) => afterPress(() => done(null))); // The reply can move the control that is being pressed.
    if (call !== latest) return;
    if (!("error" in reply)) {
      const answered = currentDraft()?.asked && !reply.asked;
      return show({ draft: reply, unreachable: undefined, ...(answered && { refusal: undefined }) });
    }
    show({ unreachable: reply.refusal ? reasonOf(reply) : "The totals cannot be worked out just now." });
    return workOut(RETRY_MILLISECONDS);
  }, delay);
}
