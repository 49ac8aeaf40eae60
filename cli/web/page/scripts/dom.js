// Elements are only ever made here, with text as text, so no name can become markup.

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  return fill(node, children);
}

export function fill(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(9)) if (child) node.append(child);
  return node;
}

export const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const byId = (id) => document.getElementById(id);

export const button = (label, onclick, attributes = {}) =>
  html("button", { type: "button", onclick, ...attributes }, label);

export const classes = (...names) => names.filter(Boolean).join(" ");

// A form whose handler gets its values, and the value of the button that sent it as `choice`.
export function form(submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit({ ...Object.fromEntries(new FormData(event.target)), choice: event.submitter?.value });
  };
  return html("form", { class: "row", autocomplete: "off", onsubmit }, children);
}
