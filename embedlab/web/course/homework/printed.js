// Sheets and their key, as files to print or to open in a spreadsheet. They hold no script.

import { address } from "../choices.js";
import { precision } from "../input/answers.js";
import { delimited } from "../input/draft.js";
import { rounded } from "../wording.js";
import { exercises, INSTRUCTIONS, USUAL_NAMES } from "./sheet.js";

/** @typedef {import("./sheet.js").Sheet} Sheet */
/** @typedef {{sheet: Sheet, link: string}} LinkedSheet */

// A sheet is as high as a page, and the room for the working takes what the text leaves of it.
const STYLE = `
@page { margin: 15mm; }
body { font: 11pt/1.3 system-ui, Arial, sans-serif; max-width: 46rem; margin: auto; overflow-wrap: anywhere; }
h1, h2 { font-size: 1.25rem; margin: 0.5rem 0; }
p { margin: 0.4rem 0; }
table { border-collapse: collapse; margin: 0.4rem 0; }
th, td { border: 1px solid #888; }
.link { font-size: 8pt; word-break: break-all; }
.blank { display: flex; flex-direction: column; min-height: 240mm; }
.blank + .blank { break-before: page; }
.blank ol { display: flex; flex: 1; flex-direction: column; margin: 0.4rem 0; }
.blank li { flex: 1; }
.key { break-inside: avoid; }
@media screen { body { padding: 1rem; } section + section { border-top: 1px dashed #888; } }`;

/** Safe in HTML and in XML, which allows no control characters. A brace would begin a question in
 * Moodle. @param {string} text */
export function escaped(text) {
  return text
    .replace(/[\p{Cc}\ufffe\uffff]/gu, " ")
    .replace(/[&<>"{}]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** Built afresh, so that none of the teacher's other choices travels in it. @param {Sheet} sheet */
export function linkOf({ seed, table: { words, contexts } }, key = "learn_sheet") {
  const isUsual = JSON.stringify({ words, contexts }) === JSON.stringify(USUAL_NAMES);
  const names = [
    ...words.map((word) => ["learn_sheet_word", word]),
    ...contexts.map((context) => ["learn_sheet_context", context]),
  ];
  // The number comes last, so that a link that lost some of its words names no sheet.
  return address([["step", "sheet"], ...(isUsual ? [] : names), [key, seed]]);
}

/** The instructions and the table. A quiz shows them without our style sheet. @param {Sheet} sheet */
export function givenHtml({ table: { words, contexts, counts } }) {
  const style = 'style="padding: 0.2em 0.7em; text-align: right"';
  /** @param {string} scope @param {string} name */
  const heading = (scope, name) => `<th scope="${scope}" ${style}><bdi>${escaped(name)}</bdi></th>`;
  const head = contexts.map((name) => heading("col", name)).join("");
  const rows = words.map(
    (word, row) =>
      `<tr>${heading("row", word)}${counts[row].map((count) => `<td ${style}>${count}</td>`).join("")}</tr>`,
  );
  return `<p>${INSTRUCTIONS}</p><div><table><thead><tr><td></td>${head}</tr></thead><tbody>${rows.join("")}</tbody></table></div>`;
}

/** @param {import("./sheet.js").Exercise} exercise */
export const questionHtml = (exercise) => escaped(`${exercise.text} ${precision(exercise)}`);

/** Browsers read letters of any script in a link, and they take a sixth of the room of their codes.
 * @param {string} link */
function linkHtml(link) {
  if (link.startsWith("file:")) return ""; // It would open on the teacher's computer alone.
  const readable = link.replace(/(%[89A-F][\dA-F])+/g, (codes) => decodeURIComponent(codes));
  return `<p class="link">This sheet online: <a href="${escaped(link)}">${escaped(readable)}</a></p>`;
}

/** @param {string} title @param {string[]} parts */
function page(title, parts) {
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title><style>${STYLE}</style></head>
<body>${parts.join("\n")}</body></html>
`;
}

/** One sheet a page, with room for the working.
 * @param {LinkedSheet[]} sheets @param {(sheet: Sheet) => string[]} questionsOf Each as HTML. */
export function sheetsPage(sheets, questionsOf = (sheet) => exercises(sheet).map(questionHtml)) {
  const sections = sheets.map(({ sheet, link }) => {
    const items = questionsOf(sheet)
      .map((question) => `<li>${question}</li>`)
      .join("");
    return `<section class="blank"><h1>PMI and smoothing: sheet ${sheet.seed}</h1><p>Name: ${"_".repeat(30)} Show your working.</p>${givenHtml(sheet)}<ol>${items}</ol>${linkHtml(link)}</section>`;
  });
  return page("Worksheets on PMI and smoothing", sections);
}

/** Each answer with its working, to mark by. @param {LinkedSheet[]} sheets */
export function keyPage(sheets) {
  const sections = sheets.map(({ sheet }) => {
    const items = exercises(sheet).map(
      ({ topic, answer, places, working }) =>
        `<li>${topic}: <b>${rounded(answer, places)}</b> · ${escaped(working)}</li>`,
    );
    return `<section class="key"><h2>Sheet ${sheet.seed}, with λ = ${sheet.lambda}</h2>${givenHtml(sheet)}<ol>${items.join("")}</ol></section>`;
  });
  return page("The key to the worksheets", ["<h1>PMI and smoothing: the key</h1>", ...sections]);
}

/** A row for each student and, in a key, a column for each question.
 * @param {LinkedSheet[]} sheets @param {boolean} withAnswers */
export function classCsv(sheets, withAnswers) {
  const listed = (/** @type {Sheet} */ sheet) => (withAnswers ? exercises(sheet) : []);
  const head = [
    "Student",
    "Sheet",
    "Link",
    ...listed(sheets[0].sheet).map(({ topic }, n) => `${n + 1}. ${topic}`),
  ];
  const rows = sheets.map(({ sheet, link }, n) => [
    String(n + 1),
    sheet.seed,
    link,
    ...listed(sheet).map(({ answer, places }) => rounded(answer, places)),
  ]);
  return delimited([head, ...rows], ",");
}
