// A press takes the focus from a text box, whose `change` then redraws the page. If that moved the control from under
// the pointer before the release, there would be no click. A tap sends the same mouse events.
import { within } from "dbu/common/dom";

/** What waits for the release. It is set only during a press. @type {(() => void)[] | undefined} */
let waiting;

function release() {
  const due = waiting ?? [];
  waiting = undefined;
  for (const action of due) action();
}

/**
 * Acts now, or when the press that is under way is released. By then the click's target is settled but the click
 * has not been sent, so it goes to the redrawn control's handler.
 * @param {() => void} action
 */
export function afterPress(action) {
  if (waiting) waiting.push(action);
  else action();
}

/** @param {MouseEvent} event */
function press(event) {
  release();
  // A menu opens at the press, and its release may never be reported.
  if (event.button === 0 && !within(event, "select")) waiting = [];
}

addEventListener("mousedown", press, true);
addEventListener("mouseup", release, true);
// A drag or a context menu swallows the release.
addEventListener("mousemove", ({ buttons }) => buttons || release(), true);
addEventListener("keydown", release, true);
