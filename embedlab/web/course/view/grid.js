// A table of words and contexts whose cells can be picked and edited, by pointer or by keyboard.

import { at, columnSums, rowSums, sum } from "../maths/table.js";
import { classes, html } from "./dom.js";

/** @typedef {import("../maths/table.js").Place} Place */
/** @typedef {import("../maths/table.js").Matrix} Matrix */

/**
 * @typedef {object} Grid
 * @property {string} label
 * @property {string[]} words
 * @property {string[]} contexts
 * @property {string[][]} cells
 * @property {Matrix} [heat] From 0 to 1.
 * @property {boolean[][]} [marked]
 * @property {{of: Matrix, write: (value: number) => string}} [sums]
 * @property {string[][]} [problems]
 * @property {Place} [picked]
 * @property {boolean} [wholeRow] Whether a pick means its row.
 * @property {(place: Place) => void} [onPick]
 * @property {(place: Place, text: string) => void} [onEdit]
 */

/** @param {Grid} grid */
export function grid(grid) {
  const { words, contexts, sums, picked } = grid;
  /** @param {string} scope @param {string} word */
  const heading = (scope, word) => html("th", { scope }, html("bdi", {}, word));
  /** @param {number} value @param {boolean} used */
  const sumCell = (value, used) =>
    html("td", { class: classes({ sum: true, used }) }, sums?.write(value));
  const sumHeading = (/** @type {string} */ scope) => html("th", { scope, class: "sum" }, "sum");

  const head = html(
    "tr",
    {},
    html("td"),
    contexts.map((name) => heading("col", name)),
    sums && sumHeading("col"),
  );
  const body = words.map((word, row) =>
    html(
      "tr",
      { class: classes({ picked: grid.wholeRow && row === picked?.[0] }) },
      heading("row", word),
      contexts.map((_, column) => cell(grid, [row, column])),
      sums && sumCell(rowSums(sums.of)[row], row === picked?.[0]),
    ),
  );
  const foot =
    sums &&
    html(
      "tr",
      {},
      sumHeading("row"),
      columnSums(sums.of).map((value, column) => sumCell(value, column === picked?.[1])),
      sumCell(sum(rowSums(sums.of)), Boolean(picked)),
    );
  return html(
    "table",
    { class: "grid", "aria-label": grid.label },
    html("thead", {}, head),
    html("tbody", {}, body),
    foot && html("tfoot", {}, foot),
  );
}

/** @param {Grid} grid @param {Place} place */
function cell(grid, place) {
  const [row, column] = place;
  const [pickedRow, pickedColumn] = grid.picked ?? [0, 0];
  const isStop = row === pickedRow && column === pickedColumn;
  const text = at(grid.cells, place);
  const problem = grid.problems && at(grid.problems, place);
  const name = `${grid.words[row]} with ${grid.contexts[column]}`;
  // Only one cell is in the tab order, so Tab passes a table of any size in one press.
  const picking = {
    class: "value",
    tabindex: isStop ? 0 : -1,
    onclick: () => grid.onPick?.(place),
    onkeydown: (/** @type {KeyboardEvent} */ event) => move(event, grid, place),
  };
  let value = html("span", { class: "value" }, text);
  if (grid.onEdit) {
    value = html("input", {
      ...picking,
      value: text,
      maxlength: 20,
      inputmode: "decimal",
      style: `--length: ${text.length}`,
      "aria-label": name,
      "aria-invalid": problem ? "true" : null,
      onfocus: ({ target }) => target.select(),
      oninput: ({ target }) => grid.onEdit?.(place, target.value),
    });
  } else if (grid.onPick) {
    value = html("button", { ...picking, type: "button", "aria-label": `${name}: ${text}` }, text);
  }
  const look = {
    zero: /^0(\.0+)?$/.test(text),
    marked: grid.marked && at(grid.marked, place),
    picked: grid.picked && isStop && !grid.wholeRow,
  };
  const style = grid.heat && `--heat: ${at(grid.heat, place).toFixed(3)}`;
  return html(
    "td",
    { class: classes(look), style },
    value,
    problem && html("div", { class: "fault" }, problem),
  );
}

/** In a half-typed count, the sideways keys move the caret.
 * @param {KeyboardEvent} event @param {Grid} grid @param {Place} place */
function move(event, grid, [row, column]) {
  if (event.altKey || event.metaKey || event.shiftKey) return;
  const target = /** @type {HTMLInputElement} */ (event.target);
  const atStart = !target.selectionStart;
  const atEnd = (target.selectionEnd ?? 0) === target.value.length;
  const [lastRow, lastColumn] = [grid.words.length - 1, grid.contexts.length - 1];
  /** @type {Record<string, Place | false>} */
  const destinations = {
    ArrowUp: [Math.max(row - 1, 0), column],
    ArrowDown: [Math.min(row + 1, lastRow), column],
    ArrowLeft: atStart && [row, Math.max(column - 1, 0)],
    ArrowRight: atEnd && [row, Math.min(column + 1, lastColumn)],
    Home: atStart && [event.ctrlKey ? 0 : row, 0],
    End: atEnd && [event.ctrlKey ? lastRow : row, lastColumn],
  };
  const next = destinations[event.key];
  if (!next) return;
  event.preventDefault();
  const values = target.closest("tbody")?.rows[next[0]].querySelectorAll("input, button");
  /** @type {HTMLElement | undefined} */ (values?.[next[1]])?.focus();
  grid.onPick?.(next);
}
