// A step describes its whole page anew after every change, and `update` patches the differences
// in, so that the focus, the caret and a slider in mid-drag stay where they are.
// Words are only ever set as text, never as markup.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Properties */

const HANDLERS = ["onclick", "oninput", "onchange", "onkeydown", "onfocus", "onsubmit"];

/** @template {Element} T
 * @param {T} element @param {Properties} properties @param {(Child | Child[])[]} children */
function filled(element, properties, children) {
  for (const [name, value] of Object.entries(properties)) {
    // A handler that returned false would cancel its event.
    if (typeof value === "function")
      Reflect.set(element, name, (/** @type {Event} */ event) => void value(event));
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

/** @param {string} tag @param {Properties} properties @param {(Child | Child[])[]} children */
export function html(tag, properties = {}, ...children) {
  return filled(document.createElement(tag), properties, children);
}

/** @param {string} tag @param {Properties} properties @param {(Child | Child[])[]} children */
export function svg(tag, properties = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), properties, children);
}

/** The names whose value is true, as a class attribute. @param {Record<string, unknown>} names */
export function classes(names) {
  return Object.keys(names)
    .filter((name) => names[name])
    .join(" ");
}

/** Make `shown` like `wanted`. An element with another `data-key` is replaced, and not patched.
 * @param {ChildNode} shown @param {ChildNode} wanted */
export function update(shown, wanted) {
  if (!(shown instanceof Element && wanted instanceof Element)) {
    if (!shown.isEqualNode(wanted)) shown.replaceWith(wanted);
    return;
  }
  const sameKey = shown.getAttribute("data-key") === wanted.getAttribute("data-key");
  if (shown.tagName !== wanted.tagName || !sameKey) return shown.replaceWith(wanted);

  const value = Reflect.get(wanted, "value"); // Before a menu loses its options to `shown`.
  updateAttributes(shown, wanted);
  const [old, fresh] = [[...shown.childNodes], [...wanted.childNodes]];
  for (const [n, child] of fresh.entries()) {
    if (n < old.length) update(old[n], child);
    else shown.append(child);
  }
  for (const child of old.slice(fresh.length)) child.remove();

  const isBeingTyped = shown.matches(":focus:not([type=range], select)");
  if (shown.matches("input, textarea, select") && !isBeingTyped) Reflect.set(shown, "value", value);
}

/** @param {Element} shown @param {Element} wanted */
function updateAttributes(shown, wanted) {
  for (const name of shown.getAttributeNames()) {
    // The reader opens and closes a <details>.
    if (name !== "open" && !wanted.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
  for (const name of HANDLERS) Reflect.set(shown, name, Reflect.get(wanted, name));
}
