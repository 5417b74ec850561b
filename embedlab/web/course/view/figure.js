// A table, a formula or a chart under its caption, with the buttons that save it.

import { delimited, guarded, isNumber } from "../input/draft.js";
import { download, downloadCsv } from "./controls.js";
import { html } from "./dom.js";
import { snapshot } from "./snapshot.js";

/** @param {string} caption @param {Element} content */
export function figure(caption, content) {
  const name = caption
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .replace(/^-|-$/g, "");
  /** @param {string} format @param {(shown: Element) => void} save */
  const saver = (format, save) => {
    const onclick = (/** @type {{target: Element}} */ { target }) => {
      const shown = target.closest("figure")?.querySelector(".content > *");
      if (shown) save(shown);
    };
    return html(
      "button",
      { type: "button", "aria-label": `Save as ${format}: ${caption}`, onclick },
      format,
    );
  };
  const savers = [
    saver("SVG", (shown) => download(`${name}.svg`, snapshot(shown), "image/svg+xml")),
  ];
  if (content.tagName === "TABLE") {
    savers.push(saver("CSV", (shown) => downloadCsv(`${name}.csv`, asCsv(shown))));
  }
  return html(
    "figure",
    { class: content.matches(".formula") ? "line" : "" },
    html("figcaption", {}, html("span", {}, caption), savers),
    html("div", { class: "content" }, content),
  );
}

/** @param {Element} table */
function asCsv(table) {
  const text = (/** @type {Element} */ cell) => {
    const shown = cell.querySelector("input")?.value ?? cell.textContent ?? "";
    return isNumber(shown) ? shown.replace("−", "-") : guarded(shown);
  };
  return delimited(
    [...table.querySelectorAll("tr")].map((row) => [...row.children].map(text)),
    ",",
  );
}

/** A fraction is a pair of numerator and denominator. @typedef {string | [string, string]} Term */

/** A chain of equal things, which may break before each equals sign.
 * @param {string} caption @param {Term[][]} sides */
export function formula(caption, ...sides) {
  /** @param {Term} term */
  const drawn = (term) => {
    if (typeof term === "string") return html("span", {}, term);
    return html(
      "span",
      { class: "fraction" },
      term.map((part) => html("span", {}, part)),
    );
  };
  /** @param {Term} term */
  const spoken = (term) => (typeof term === "string" ? term : `(${term[0]}) / (${term[1]})`);
  const label = sides.map((terms) => terms.map(spoken).join(" ")).join(" = ");
  const parts = sides.map((terms, n) => html("span", {}, n > 0 && drawn("="), terms.map(drawn)));
  return figure(
    caption,
    html("div", { class: "formula", role: "math", "aria-label": label }, parts),
  );
}
