// A small table of counts, and its weights under each formula. These are the formulas of
// embedlab/matrix/pmi.py, and tests hold the two equal. Logarithms are natural, as they are there.

/** @typedef {number[][]} Matrix */
/** @typedef {[row: number, column: number]} Place */
/** @typedef {{words: string[], contexts: string[], counts: Matrix}} Table */
/** @typedef {{together: number, word: number, context: number, total: number}} Cell */

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @template T @param {T[][]} matrix */
export const transposed = (matrix) =>
  matrix[0].map((_, column) => matrix.map((row) => row[column]));

/** @param {Matrix} matrix */
export const rowSums = (matrix) => matrix.map(sum);

/** @param {Matrix} matrix */
export const columnSums = (matrix) => rowSums(transposed(matrix));

/** @param {Matrix} matrix */
export const largest = (matrix) => Math.max(...matrix.flat());

/** @template T @param {T[][]} matrix @param {Place} place */
export const at = (matrix, [row, column]) => matrix[row][column];

/** @template T, U @param {T[][]} matrix @param {(value: T, place: Place) => U} change */
export function mapCells(matrix, change) {
  return matrix.map((values, row) => values.map((value, column) => change(value, [row, column])));
}

/** The position of the first highest number, whatever rounding has done to a tie.
 * @param {number[]} numbers */
export function highestIndex(numbers) {
  const top = Math.max(...numbers);
  return numbers.findIndex((number) => number >= top - 1e-9);
}

/** @param {Matrix} matrix @returns {Place} */
export function highest(matrix) {
  const index = highestIndex(matrix.flat());
  return [Math.floor(index / matrix[0].length), index % matrix[0].length];
}

/** A cell's count, its two sums and the total, as if λ had been added to every cell.
 * @param {Matrix} counts @param {Place} place @returns {Cell} */
export function cellOf(counts, [row, column], lambda = 0) {
  const [rows, columns] = [counts.length, counts[0].length];
  return {
    together: counts[row][column] + lambda,
    word: sum(counts[row]) + lambda * columns,
    context: sum(counts.map((values) => values[column])) + lambda * rows,
    total: sum(rowSums(counts)) + lambda * rows * columns,
  };
}

/** The count that chance alone would give. @param {Cell} cell */
export const byChance = ({ word, context, total }) => (word * context) / total;

/** −∞ for a pair that was never seen, and NaN if its word or its context never was.
 * @param {Cell} cell */
export const pmi = (cell) => Math.log(cell.together / byChance(cell));

/** The observed cells, weighted and clipped at 0.
 * @param {Matrix} counts @param {(place: Place) => number} formula */
function positive(counts, formula) {
  return mapCells(counts, (count, place) => (count > 0 ? Math.max(formula(place), 0) : 0));
}

/** As the paper smooths: a pair that was never seen keeps the weight 0. @param {Matrix} counts */
export function ppmi(counts, lambda = 0) {
  return positive(counts, (place) => pmi(cellOf(counts, place, lambda)));
}

/** As the textbook smooths: λ is really added, so that every cell counts as seen.
 * @param {Matrix} counts @param {number} lambda */
export const textbookPpmi = (counts, lambda) => ppmi(mapCells(counts, (count) => count + lambda));

/** P(c) after each column sum is raised to the power α.
 * @param {Matrix} counts @param {number} alpha */
export function raisedContexts(counts, alpha) {
  const raised = columnSums(counts).map((count) => count ** alpha);
  return raised.map((value) => value / sum(raised));
}

/** @param {Matrix} counts @param {number} alpha */
export function contextSmoothedPpmi(counts, alpha) {
  const contexts = raisedContexts(counts, alpha);
  return positive(counts, (place) => {
    const { together, word } = cellOf(counts, place);
    return Math.log(together / word / contexts[place[1]]);
  });
}

/** The factor by which Pantel and Lin shrink a cell's PMI. @param {Cell} cell */
export function discount({ together, word, context }) {
  const rarer = Math.min(word, context);
  return (together / (together + 1)) * (rarer / (rarer + 1));
}

/** @param {Matrix} counts */
export function discountedPpmi(counts) {
  return positive(counts, (place) => {
    const cell = cellOf(counts, place);
    return discount(cell) * pmi(cell);
  });
}

/** The observed cell with the highest weight. @param {Matrix} counts */
export function strongest(counts) {
  return highest(mapCells(ppmi(counts), (weight, place) => (at(counts, place) ? weight : -1)));
}

/** The position of the smallest sum that is not 0. @param {number[]} sums */
export const rarest = (sums) => highestIndex(sums.map((value) => (value ? -value : -Infinity)));
