// From pasted text to rows of cells, whatever separates them.

import { highestIndex } from "../maths/table.js";
import { isNumber } from "./draft.js";

/** @typedef {{line: number, cells: string[]}} Row */

const SEPARATORS = ["\t", ";", ",", "|", " "];
const PADDING = /^[\s\u200b]+|[\s\u200b]+$/g;
/** A ruled line, or Excel's hint. */
const DECORATION = /^([^\p{L}\p{N}]*|sep=.?)$/iu;

/** Whether a row looks like a word and its counts. @param {Row} row */
export function hasCounts({ cells }) {
  const numbers = cells.filter(isNumber).length;
  return numbers >= 2 && 2 * numbers >= cells.filter(Boolean).length;
}

/** The rows under the separator that gives most rows of counts, and whether that is the space.
 * @param {string} text */
export function splitRows(text) {
  const lines = text.split(/\r*\n|\r/);
  const tried = SEPARATORS.filter((separator) => separator === " " || text.includes(separator));
  const results = tried.map((separator) => rowsOf(lines, separator));
  // Titles and notes have spaces too, so any other separator says more.
  const votes = results.map(
    (rows, n) => rows.filter(hasCounts).length * (tried[n] === " " ? 0.6 : 1),
  );
  const best = highestIndex(votes);
  const rows = tried[best] === "\t" ? mendTypedSpaces(results[best]) : results[best];
  return { rows, spaced: tried[best] === " " };
}

/** @param {string[]} lines @param {string} separator @returns {Row[]} */
function rowsOf(lines, separator) {
  const rows = lines.map((line, n) => {
    const cells = splitLine(line, separator).map((cell) => cell.replace(PADDING, ""));
    while (cells.at(-1) === "") cells.pop();
    return { line: n + 1, cells };
  });
  return rows
    .filter(({ cells }) => !DECORATION.test(cells.join("")))
    .filter(({ cells }) => cells.length > 1 || !cells[0].startsWith("#"));
}

/** A cell in quotation marks may hold the separator.
 * @param {string} line @param {string} separator */
function splitLine(line, separator) {
  if (separator === " ") {
    if (!/[ \t]/.test(line)) return line.split(/\s+/); // A web page has other kinds of space.
    const cells = [...line.matchAll(/"([^"]*)"(?![^ \t])|([^ \t]+)/g)].map((m) => m[1] ?? m[2]);
    return cells.includes("#", 1) ? cells.slice(0, cells.indexOf("#", 1)) : cells;
  }
  const cell = new RegExp(`(?: *"((?:[^"]|"")*)"|([^${separator}]*))[${separator}]`, "gy");
  return [...`${line}${separator}`.matchAll(cell)].map((m) => m[1]?.replaceAll('""', '"') ?? m[2]);
}

/** Spaces look like tabs in an editor, so a row that was typed in may have either.
 * @param {Row[]} rows */
function mendTypedSpaces(rows) {
  const widths = rows.filter(hasCounts).map(({ cells }) => cells.length);
  const width = widths[highestIndex(widths.map((own) => widths.filter((w) => w === own).length))];
  return rows.map((row) => {
    if (row.cells.length === width) return row;
    const readings = [row.cells.filter(Boolean), splitLine(row.cells.join(" "), " ")];
    const mended = readings.map((cells) => ({ ...row, cells }));
    return mended.find((each) => each.cells.length === width && hasCounts(each)) ?? row;
  });
}
