// The page's one state. A panel is a function from it to elements, and a handler only calls `update`:
//
//   mount(byId("counter"), ({ count = 0 }) => button(`Pressed ${count} times`, () => update({ count: count + 1 })));
//
// Each folder declares its fields of `State` in its state.d.ts.
import { patch } from "dbu/common/dom";

/** @import { Child } from "dbu/common/dom" */
/** @typedef {(keyof State)[]} Fields */

/** @type {Readonly<State>} */
export const state = {};
/** @type {{ render: (state: State) => void, fields?: Fields }[]} */
const subscribers = [];
/** @type {Set<string>} */
const changed = new Set();

/** Changes the state now, and renders once for all the changes made together. Await it to focus or scroll to the result. @param {State} changes */
export async function update(changes) {
  Object.assign(state, changes);
  for (const field in changes) changed.add(field);
  await null;
  const due = new Set(changed);
  changed.clear();
  if (!due.size) return;
  for (const { render, fields } of [...subscribers]) {
    try {
      if (!fields || fields.some((it) => due.has(it))) render(state);
    } catch (error) {
      reportError(error); // One broken panel must not stop the others.
    }
  }
}

/** Calls `render` now and after each update. A costly panel lists the `fields` that it depends on. @param {(state: State) => void} render @param {Fields} [fields] */
export function subscribe(render, fields) {
  subscribers.push({ render, fields });
  render(state);
}

/** Keeps the host's children patched to what `view` returns. @param {Element} host @param {(state: State) => Child} view @param {Fields} [fields] */
export const mount = (host, view, fields) => subscribe(() => patch(host, view(state)), fields);
