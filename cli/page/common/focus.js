// Keeps a keyboard user's place when a redraw removes, hides or disables the focused control.

/** For each part of the page that appeared and then took the focus, the control that had it before. @type {WeakMap<Node, HTMLElement | SVGElement>} */
const openers = new WeakMap();
/** The nodes that were added since the focus last moved. @type {WeakSet<Node>} */
let added = new WeakSet();
/** The last focused element and those around it, innermost first. @type {(HTMLElement | SVGElement)[]} */
let trail = [];
/**
 * The trail of a control that was removed. An ancestor holds the focus, in case the control comes back.
 * @type {typeof trail | undefined}
 */
let lostTrail;
let [byPointer, due] = [false, false];

/** @param {Element} node */
const isUsable = (node) => node.getClientRects().length > 0 && !node.matches(":disabled, [inert], [inert] *");

/** Focuses a part of the page that is not a control, so that Tab goes on from there. @param {HTMLElement | SVGElement} part */
export function focusPart(part) {
  if (part.tabIndex < 0 && !part.hasAttribute("tabindex")) {
    part.tabIndex = -1;
    part.addEventListener("blur", () => part.removeAttribute("tabindex"), { once: true });
  }
  part.focus({ preventScroll: true });
  return document.activeElement === part;
}

/** Never picks a neighbouring button, which a second Enter would press. */
function restore() {
  due = false;
  const active = document.activeElement;
  if (byPointer || !trail.length) return;
  if (!lostTrail && active && active !== document.body && isUsable(active)) return;
  const lost = lostTrail ?? trail;
  for (const part of [...lost, ...document.getElementsByTagName("main")]) {
    const opener = openers.get(part);
    const next = [part, opener].find((it) => it && isUsable(it));
    if (!next?.getBoundingClientRect().height || !focusPart(next)) continue;
    if (next === opener) next.scrollIntoView({ block: "nearest" });
    lostTrail = next === opener || next === lost[0] ? undefined : lost;
    return;
  }
}

export function keepFocus() {
  /** @param {MutationRecord[]} records */
  function note(records) {
    for (const { addedNodes } of records) for (const node of addedNodes) added.add(node);
    // A panel that places the focus itself has done so by the next frame.
    if (!due && !byPointer) due = Boolean(requestAnimationFrame(restore));
  }
  const observer = new MutationObserver(note);
  const attributeFilter = ["disabled", "hidden", "inert", "open"];
  observer.observe(document.body, { subtree: true, childList: true, attributeFilter });
  addEventListener("focusin", (event) => {
    note(observer.takeRecords());
    const [before] = trail;
    trail = event
      .composedPath()
      .flatMap((it) => (it instanceof HTMLElement || it instanceof SVGElement ? [it] : []))
      .filter((it) => !it.contains(document.body));
    for (const part of trail) if (before && added.has(part)) openers.set(part, before);
    [added, lostTrail] = [new WeakSet(), undefined];
  });
  addEventListener("pointerdown", () => (byPointer = true), true);
  addEventListener("keydown", () => (byPointer = false), true);
}

/** Escape closes this list, and not the dialog around it. @param {() => void} close @returns {(event: KeyboardEvent) => void} */
export const onEscape = (close) => (event) => {
  if (event.key !== "Escape") return;
  event.preventDefault();
  close();
};

/**
 * Opens a select on a key press. While closed, it would act on the first choice that the key passes.
 * @param {KeyboardEvent & { currentTarget: HTMLSelectElement }} event
 */
export function openOnKey(event) {
  const { key, currentTarget: menu, altKey, ctrlKey, metaKey } = event;
  if (altKey || ctrlKey || metaKey || !menu.showPicker || !/^(Arrow.+|Page.+|Home|End|\S)$/.test(key)) return;
  event.preventDefault();
  menu.showPicker();
}
