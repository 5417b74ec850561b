// A table as it was typed. Its cells are still text, so that a wrong one can stay and be mended.

import { mapCells } from "../maths/table.js";
import { short } from "../wording.js";

/** @typedef {{words: string[], contexts: string[], cells: string[][], notices: string[]}} Draft */

const [SMALLEST, LARGEST] = [0.01, 1e12];
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const GROUPED = /^[+-]?[1-9]\d{0,2}([,.'’ ])\d{3}(\1\d{3})*([.,]\d+)?$/;
const TWO_READINGS = /^\+?[1-9]\d{0,2}[.,]\d{3}$/;
const NOTHING = ["", "-", "–", "—"];
/** What a spreadsheet would take for a formula. */
const FORMULA = /^'*[=+\-@#]/;

/** A value with a decimal point or comma, and with or without marks for thousands; else NaN.
 * @param {string} typed */
export function number(typed) {
  let text = typed.normalize("NFKC").trim().replace("−", "-");
  const mark = GROUPED.exec(text)?.[1];
  if (mark) text = text.replaceAll(mark, "");
  text = text.replaceAll(",", ".");
  return NUMBER.test(text) ? Number(text) + 0 : Number.NaN;
}

/** @param {string} typed */
export const isNumber = (typed) => !Number.isNaN(number(typed));

/** @param {import("../maths/table.js").Table} table @returns {Draft} */
export function draftOf({ words, contexts, counts }) {
  // 1.125 would be read back as a thousand.
  const written = mapCells(counts, (count) => short(count).replace(/\.\d{3}$/, "$&0"));
  return { words, contexts, cells: written, notices: [] };
}

/** NaN where a cell is not a number. @param {Draft} draft */
export function valuesOf({ cells }) {
  return mapCells(cells, (cell) => (NOTHING.includes(cell) ? 0 : number(cell)));
}

/** For each cell, what is wrong with it, or "". @param {Draft} draft */
export function problemsOf(draft) {
  // Among plain whole numbers, 1,670 is one too. Beside a 0,5 it may not be.
  const others = draft.cells.flat().filter((cell) => !TWO_READINGS.test(cell));
  const areWhole = others.length > 0 && !others.some((cell) => /^\d*[.,]\d+$/.test(cell));
  return mapCells(valuesOf(draft), (value, [row, column]) => {
    if (Number.isNaN(value)) return "Not a number. Type a count.";
    if (value < 0) return "A count cannot be negative.";
    if (value && (value < SMALLEST || value > LARGEST)) return "Use 0, or 0.01 to 10¹².";
    if (areWhole || !TWO_READINGS.test(draft.cells[row][column])) return "";
    return `Ambiguous. Type ${value} or ${(value / 1000).toFixed(4)}.`;
  });
}

/** How a draft with no wrong cell was read. @param {Draft} draft */
export function noticesOf({ cells, notices }) {
  const grouped = cells.flat().find((cell) => TWO_READINGS.test(cell));
  if (!grouped) return notices;
  return [...notices, `“${grouped}” is read as ${number(grouped)}, since the counts are whole.`];
}

/** Guard a word that a spreadsheet would take for a formula. @param {string} word */
export const guarded = (word) => (FORMULA.test(word) ? `'${word}` : word);

/** Undo `guarded`, and drop single quotes around a word. @param {string} cell */
export function unguarded(cell) {
  if (!cell.startsWith("'")) return cell;
  if (FORMULA.test(cell)) return cell.slice(1);
  return cell.length > 2 && cell.endsWith("'") ? cell.slice(1, -1) : cell;
}

/** Rows as a spreadsheet reads them. @param {string[][]} rows @param {string} separator */
export function delimited(rows, separator) {
  const needsQuotes = new RegExp(`["\\n${separator}]`);
  const cells = mapCells(rows, (cell) =>
    needsQuotes.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell,
  );
  return cells.map((row) => `${row.join(separator)}\n`).join("");
}

/** What a spreadsheet would copy, and `readPasted` reads. @param {Draft} draft */
export function asText({ words, contexts, cells }) {
  const filled = mapCells(cells, (cell) => cell.trim() || "0");
  const rows = words.map((word, row) => [guarded(word), ...filled[row]]);
  return delimited([["", ...contexts.map(guarded)], ...rows], "\t");
}
