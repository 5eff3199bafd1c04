// Makes elements. Text only ever enters the page as text nodes and attribute values, so none of it can be markup.

/** An element, such as `html("p.note", { title: "…" }, "text", child)`. An `on…` attribute is a listener. */
export function html(name, ...content) {
  const [tag, ...classes] = name.split(".");
  return assemble(document.createElement(tag), classes, content);
}

/** The same, for SVG. */
export function svg(name, ...content) {
  const [tag, ...classes] = name.split(".");
  return assemble(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, content);
}

function assemble(element, classes, content) {
  if (classes.length) element.classList.add(...classes);
  const attributes = content[0]?.constructor === Object ? content.shift() : {};
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (isPresent(value)) element.setAttribute(key, value === true ? "" : value);
  }
  return fill(element, content);
}

const isPresent = (value) => value !== false && value !== null && value !== undefined;

/** Replaces an element's children. Lists are flattened, and `false` and `null` are left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(isPresent));
  return element;
}

/** A button that does nothing while it is disabled, but keeps the keyboard's focus. `style` is as in ".primary". */
export function button(label, onclick, style = "", attributes = {}) {
  const element = html(`button.button${style}`, { type: "button", ...attributes }, label);
  element.addEventListener("click", () => element.ariaDisabled === "true" || onclick());
  return element;
}

export function enable(element, isEnabled) {
  element.ariaDisabled = String(!isEnabled);
}

/** A drop-down list of `[value, label]` pairs. */
export function select(options, chosen, onchange, attributes = {}) {
  const items = options.map(([value, label]) => html("option", { value, selected: value === chosen }, label));
  return html(
    "select",
    { ...attributes, onchange: (event) => onchange(options[event.target.selectedIndex][0]) },
    items,
  );
}

export function field(label, control) {
  return html("label.field", html("span", label), control);
}

export function panel(title, ...content) {
  return html("section.panel", html("h2", title), content);
}

/** A button that asks for a file. */
export function filePicker(label, onfile, style = "") {
  const input = html("input", { type: "file", hidden: true });
  input.addEventListener("change", () => {
    if (input.files.length) onfile(input.files[0]);
    input.value = "";
  });
  return [button(label, () => input.click(), style), input];
}
