// Builds elements, and patches them into the page. Strings always become text nodes, so no name can become markup.

/** @typedef {Node | string | false | 0 | null | undefined | Child[]} Child Falsy children are left out. */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Attributes */
/** @typedef {Record<string, string>} Values */

/** The attributes that each element was last given. @type {WeakMap<EventTarget, Attributes>} */
const declared = new WeakMap();

/** @this {Element} @param {Event} event */
function dispatch(event) {
  const handler = declared.get(this)?.[`on${event.type}`];
  if (typeof handler === "function") handler(event);
}

/** Applies only what differs from the last call, so that what the user changed stays. @param {Element} node @param {Attributes} attributes */
export function setAttributes(node, attributes) {
  const before = declared.get(node);
  declared.set(node, attributes);
  for (const name in { ...before, ...attributes }) {
    const value = attributes[name];
    if (name === "key" || value === before?.[name]) continue;
    if (typeof value === "function") node.addEventListener(name.slice("on".length), dispatch);
    else if (value === false || value == null) node.removeAttribute(name);
    else node.setAttribute(name, value === true ? "" : String(value));
    // Once the user has touched a field, it follows these properties and ignores the attributes.
    if (before && name === "value") Reflect.set(node, name, node.getAttribute(name) ?? "");
    if (before && (name === "checked" || name === "selected")) Reflect.set(node, name, node.hasAttribute(name));
  }
}

/** @param {Child} child @returns {Node[]} */
const nodesOf = (child) =>
  Array.isArray(child) ? child.flatMap(nodesOf) : !child ? [] : [child instanceof Node ? child : new Text(child)];

/** Replaces the children outright. A panel uses `patch` instead. @template {Element} T @param {T} node @param {Child[]} children */
export function fill(node, ...children) {
  node.replaceChildren();
  for (const child of nodesOf(children)) node.append(child);
  return node;
}

/** @param {Node} node */
function identity(node) {
  const { key, id, name } = declared.get(node) ?? {};
  return `${node.nodeName} ${key ?? id ?? name ?? ""}`;
}

/**
 * Makes the host's children look like `children`, reusing its nodes, so that typing, focus, folds and scroll survive.
 * Siblings are matched by tag and `key` (or else `id` or `name`), in order. A new key gives a fresh element.
 * The given elements may be thrown away, so set everything through attributes, and use `event.currentTarget` in handlers.
 * @param {Element} host @param {Child[]} children
 */
export function patch(host, ...children) {
  const wanted = new Set(nodesOf(children));
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const old of host.childNodes) {
    if (!wanted.has(old)) spare.get(identity(old))?.push(old) ?? spare.set(identity(old), [old]);
  }
  const nodes = [...wanted].map((node) => {
    const old = node.parentNode !== host && spare.get(identity(node))?.shift();
    if (!old) return node;
    if (old instanceof Element) {
      patch(old, [...node.childNodes]); // First, since a select's value needs its options.
      setAttributes(old, declared.get(node) ?? {});
    } else if (old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
    return old;
  });
  for (const old of [...spare.values()].flat()) old.remove();
  let next = host.firstChild;
  for (const node of nodes) {
    // Moving a node would blur it, so the focused one stays and its siblings move around it.
    if (node === next || (node.parentNode === host && node.contains(document.activeElement))) next = node.nextSibling;
    else host.insertBefore(node, next);
  }
  return host;
}

/** @template {Element} T @param {T} node @param {Attributes} attributes @param {Child} children */
function filled(node, attributes, children) {
  setAttributes(node, attributes);
  return fill(node, children);
}

/** @template {keyof HTMLElementTagNameMap} T @param {T} tag @param {Attributes} attributes @param {Child[]} children */
export const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

/** @template {keyof SVGElementTagNameMap} T @param {T} tag @param {Attributes} attributes @param {Child[]} children */
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @template {Element} T @param {string} id @param {new () => T} kind */
export function element(id, kind) {
  const node = document.getElementById(id);
  if (node instanceof kind) return node;
  throw new Error(`The page has no ${kind.name} #${id}.`);
}

/** @param {string} id */
export const byId = (id) => element(id, HTMLElement);

/** The nearest element around an event's target that matches. @param {Event} event @param {string} selector */
export const within = ({ target }, selector) => (target instanceof Element ? target.closest(selector) : null);

/** @param {Child} label @param {EventListener} onclick @param {Attributes} attributes */
export const button = (label, onclick, attributes = {}) =>
  html("button", { type: "button", onclick, ...attributes }, label);

/** @param {string} placeholder @param {Attributes} [more] */
export const textBox = (placeholder, more) =>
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

/** Resolves once the changes so far are on the screen. It waits for as long as the page is hidden. */
export const painted = () =>
  // A browser that is behind goes straight from frame to frame, so the timer lets waiting tasks in.
  new Promise((done) => requestAnimationFrame(() => setTimeout(() => requestAnimationFrame(done))));

export const reducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {(string | false | 0 | undefined)[]} names */
export const classes = (...names) => names.filter(Boolean).join(" ");

/** @param {HTMLFormElement} node @returns {Values} */
export const valuesOf = (node) => Object.fromEntries([...new FormData(node)].map(([name, it]) => [name, String(it)]));

/** @param {(values: Values) => void} submit @param {Child[]} children */
export function form(submit, ...children) {
  /** @param {SubmitEvent & { currentTarget: HTMLFormElement }} event */
  const onsubmit = (event) => {
    event.preventDefault();
    submit(valuesOf(event.currentTarget));
  };
  return html("form", { class: "row", autocomplete: "off", onsubmit }, children);
}
