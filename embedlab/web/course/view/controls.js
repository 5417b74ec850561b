// Sliders, menus, buttons and links.

import { addressOf, choose } from "../choices.js";
import { html } from "./dom.js";

/** @param {string} label @param {string[]} labels What each stop is called.
 * @param {number} index @param {(index: number) => void} onMove */
export function slider(label, labels, index, onMove) {
  const input = html("input", {
    type: "range",
    max: labels.length - 1,
    value: index,
    "aria-label": label,
    "aria-valuetext": labels[index],
    oninput: ({ target }) => onMove(target.valueAsNumber),
  });
  return html(
    "label",
    { class: "slider" },
    html("span", {}, label),
    input,
    html("b", {}, labels[index]),
  );
}

/** A slider whose value is a choice in the link.
 * @template {string | number} T
 * @param {string} label @param {string} name @param {T[]} options @param {T} value */
export function choiceSlider(label, name, options, value) {
  return slider(label, options.map(String), options.indexOf(value), (n) =>
    choose({ [name]: options[n] }),
  );
}

/** @param {string} label @param {string[][]} options Values and titles.
 * @param {string} value @param {(value: string) => void} onPick */
export function menu(label, options, value, onPick) {
  const items = options.map(([own, title]) =>
    html("option", { value: own, selected: own === value }, title),
  );
  const select = html(
    "select",
    { "aria-label": label, onchange: ({ target }) => onPick(target.value) },
    items,
  );
  return html("label", {}, `${label} `, select);
}

/** @param {string} label @param {() => void} onclick */
export const button = (label, onclick, kind = "") =>
  html("button", { type: "button", class: kind, onclick }, label);

/** A link to another page of the course.
 * @param {string} step @param {string} label @param {import("./dom.js").Properties} properties */
export function stepLink(step, label, properties = {}) {
  const onclick = (/** @type {MouseEvent} */ event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return; // The reader wants a new tab.
    event.preventDefault();
    choose({ step });
  };
  return html("a", { href: addressOf(step), onclick, ...properties }, label);
}

/** @param {string} name @param {BlobPart} content @param {string} type */
export function download(name, content, type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The byte-order mark tells Excel that it is UTF-8. @param {string} name @param {string} text */
export const downloadCsv = (name, text) => download(name, `\ufeff${text}`, "text/csv");
