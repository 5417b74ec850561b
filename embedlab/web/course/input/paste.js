// Find the table in pasted text: under its title, and without its totals.

import { columnSums, transposed } from "../maths/table.js";
import { Problem, quoted, range, whole } from "../wording.js";
import { isNumber, unguarded, valuesOf } from "./draft.js";
import { hasCounts, splitRows } from "./rows.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {import("./rows.js").Row} Row */

/** Characters. The table travels in the page's link. */
const LONGEST = 5000;
/** Words, and contexts. */
const MOST = 20;

const CORNER = /^(|(words?|terms?|w|targets?)(\s*[/\\].*)?)$/i;
const TOTAL =
  /^(|((grand|row|column|col)\W)?(totals?|totale|totaal|sums?|summe|somme|suma|gesamt|all|σ|∑|margins?|(count|f)\(\w+\)):?)$/iu;
const ADVICE = "Put the contexts on the first line, then a word and its counts on each line.";

/** Cells that are not counts are kept as they are: see `problemsOf`.
 * @param {string} text
 * @param {number | null} headerLines How many lines stand above the counts, if the user has said.
 * @returns {Draft} */
export function readPasted(text, headerLines = null) {
  if (text.length > LONGEST) {
    throw new Problem(`The table has over ${whole(LONGEST)} characters. Paste a part of it.`);
  }
  const { rows: split, spaced } = splitRows(text);
  if (!split.length) throw new Problem(`The table is empty. ${ADVICE}`);
  const rows = wordsFirst(withoutMargin(split));
  const above = headerLines ?? headerIndex(rows, spaced) + 1;
  const header = rows.slice(0, above).at(-1);
  const body = rows.slice(above).filter((row) => isData(row, header, spaced));
  if (!body.length) throw new Problem(`No line holds a word and two or more counts. ${ADVICE}`);

  const draft = withoutTotals(draftFrom(header, body, spaced));
  const shape = [draft.words.length, draft.contexts.length];
  if (shape.some((size) => size < 2 || size > MOST)) {
    throw new Problem(
      `The table has ${shape.join(" × ")} cells. It needs 2 to ${MOST} words, and 2 to ${MOST} contexts.`,
    );
  }
  const unused = rows.filter((row) => row !== header && !body.includes(row));
  if (unused.length) {
    const lines = unused.map(({ line }) => line).join(", ");
    draft.notices.push(
      `Left out line${unused.length > 1 ? "s" : ""} ${lines}: ${cited(unused[0])}.`,
    );
  }
  return draft;
}

/** @param {Row} row */
const cited = ({ cells }) => quoted(cells.filter(Boolean).join(" ").slice(0, 60));

/** @param {Row[]} rows */
const widthOf = (rows) => Math.max(0, ...rows.map(({ cells }) => cells.length));

/** Drop empty columns at the left, as Markdown has, and a column that numbers the rows.
 * @param {Row[]} rows @returns {Row[]} */
function withoutMargin(rows) {
  const data = rows.filter(hasCounts);
  if (data.length < 2) return rows;
  const firsts = data.map(({ cells }) => cells[0]);
  const numbered = [0, 1].some((start) => firsts.every((cell, n) => cell === String(n + start)));
  const named = data.every(({ cells }) => cells[1] && !isNumber(cells[1]));
  if (firsts.some(Boolean) && !(numbered && named)) return rows;
  const inMargin = (/** @type {Row} */ { cells }) => cells.length === widthOf(data) || !cells[0];
  return withoutMargin(
    rows.map((row) => (inMargin(row) ? { ...row, cells: row.cells.slice(1) } : row)),
  );
}

/** Move the words to the first column, if they have a later one to themselves.
 * @param {Row[]} rows */
function wordsFirst(rows) {
  const data = rows.filter(hasCounts);
  const width = widthOf(data);
  const textual = range(width).filter((n) => data.every(({ cells }) => !isNumber(cells[n] ?? "")));
  if (textual.length !== 1 || !data.every(({ cells }) => cells[textual[0]])) return rows;
  // An empty corner says that the first column names the rows.
  if (rows.some(({ cells }) => !cells[0] && cells.length === width)) return rows;
  const order = [...textual, ...range(width).filter((n) => n !== textual[0])];
  return rows.map((row) =>
    row.cells.length === width ? { ...row, cells: order.map((n) => row.cells[n]) } : row,
  );
}

/** The row that names the contexts, or −1. They may be numbers, if its corner shows that it does.
 * @param {Row[]} rows @param {boolean} spaced */
function headerIndex(rows, spaced) {
  const top = rows[0].cells;
  if (!top[0] && rows.every(({ cells }) => cells.length === top.length)) return 0;
  const first = rows.some(hasCounts) ? rows.findIndex(hasCounts) : rows.length - 1;
  const width = rows[first].cells.length;
  const wide = range(first + 1).filter((n) => {
    const { cells } = rows[n];
    const isFilled = cells.filter(Boolean).length >= Math.max(2, width - 2);
    return isFilled && cells.length >= width - 1 && !(spaced && cells.length > width);
  });
  const cornered = wide.find((n) => CORNER.test(rows[n].cells[0]));
  const above = wide.filter((n) => n !== first);
  if (cornered !== undefined && (cornered !== first || !above.length)) return cornered;
  return above.at(-1) ?? -1;
}

/** @param {Row} row @param {Row | undefined} header @param {boolean} spaced */
function isData(row, header, spaced) {
  if (hasCounts(row)) return true;
  if (!header) return isNumber(row.cells[1] ?? "");
  if (row.cells.join("\t") === header.cells.join("\t")) return false;
  // A footnote has spaces too.
  if (spaced) return [0, 1].includes(row.cells.length - header.cells.length);
  return row.cells.length > 1;
}

/** @param {Row | undefined} header @param {Row[]} body @param {boolean} spaced @returns {Draft} */
function draftFrom(header, body, spaced) {
  const width = widthOf(body);
  let names = header?.cells ?? [];
  const cornered = names.length > 0 && CORNER.test(names[0]);
  const numeric = body.every(({ cells }) => isNumber(cells[0]));
  const labelled = !numeric || cornered || names.length === width - 1;
  const start = labelled ? 1 : 0;
  if (labelled && (cornered || names.length >= width)) names = names.slice(1);
  const expected = names.length || width - start;
  for (const row of body) {
    const found = row.cells.length - start;
    // Between spaces, nothing shows which cell is the empty one.
    if (found > expected + Number(cornered) || (spaced && found < expected)) {
      throw new Problem(
        `Line ${row.line}, ${cited(row)}, has ${found} counts for ${expected} contexts. Give each context a name and each cell a count.`,
      );
    }
  }
  const columns = range(Math.max(expected, width - start));
  const cells = body.map((row) => columns.map((n) => row.cells[n + start] ?? ""));
  const notices = [];
  if (!header) {
    notices.push(
      "No line names the contexts, so they are c1, c2 and so on. If the first line does, leave its first cell empty.",
    );
  }
  if (!labelled) notices.push("No column names the words, so they are w1, w2 and so on.");
  if (cells.flat().includes("")) notices.push("Empty cells count as 0.");
  return {
    words: body.map((row, n) => (labelled ? unguarded(row.cells[0]) : `w${n + 1}`)),
    contexts: columns.map((n) => (header ? unguarded(names[n] ?? "") : `c${n + 1}`)),
    cells,
    notices,
  };
}

/** @param {Draft} draft */
function withoutTotals(draft) {
  if (!draft.contexts.length) return draft;
  return turned(withoutTotalRow(turned(withoutTotalRow(draft, "row")), "column"));
}

/** @param {Draft} draft @returns {Draft} */
function turned({ words, contexts, cells, notices }) {
  return { words: contexts, contexts: words, cells: transposed(cells), notices };
}

/** A row goes only if both its name and its sums say so, since “total” is a word as well.
 * @param {Draft} draft @param {string} kind @returns {Draft} */
function withoutTotalRow(draft, kind) {
  const notices = [...draft.notices];
  for (const row of new Set([draft.words.length - 1, 0])) {
    const [named, addsUp] = [TOTAL.test(draft.words[row]), isSumOfOthers(draft, row)];
    if (named && addsUp) {
      return {
        ...draft,
        words: draft.words.toSpliced(row, 1),
        cells: draft.cells.toSpliced(row, 1),
        notices: [...notices, `Left out the ${kind} of totals.`],
      };
    }
    if (named || addsUp) {
      const [verb, remedy] = addsUp ? ["is", "name it Total"] : ["is not", "delete it"];
      notices.push(
        `The ${kind} ${quoted(draft.words[row])} ${verb} the sum of the others, and is counted. If it holds totals, ${remedy}.`,
      );
    }
  }
  return { ...draft, notices };
}

/** @param {Draft} draft @param {number} row */
function isSumOfOthers(draft, row) {
  const values = valuesOf(draft);
  if (values.length < 3 || !values[row].some(Boolean)) return false;
  return columnSums(values.toSpliced(row, 1)).every((total, column) => {
    const isEmpty = !draft.cells[row][column];
    return isEmpty || Math.abs(total - values[row][column]) <= 1e-8 + 1e-9 * total;
  });
}
