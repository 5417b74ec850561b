// Cosines, and the singular value decomposition of a small table.

import { highestIndex, sum, transposed } from "./table.js";

/** @typedef {import("./table.js").Matrix} Matrix */
/** @typedef {{value: number, vector: number[]}} Dimension A singular value, and its column of U. */

/** As in the library, a singular value below this share of the largest is not a dimension. */
const NEGLIGIBLE = 2e-3;
const MOST_SWEEPS = 60;

/** @param {number[]} a @param {number[]} b */
export const dot = (a, b) => sum(a.map((value, n) => value * b[n]));

/** @param {number[]} vector */
export const length = (vector) => Math.hypot(...vector);

/** A vector of zeros points nowhere, so its cosine is taken to be 0.
 * @param {number[]} a @param {number[]} b */
export function cosine(a, b) {
  const lengths = length(a) * length(b);
  return lengths > 1e-12 ? dot(a, b) / lengths : 0;
}

/** The other rows, nearest first. @param {Matrix} vectors @param {number} own */
export function neighbours(vectors, own) {
  return vectors
    .map((vector, row) => ({ row, cosine: cosine(vectors[own], vector) }))
    .filter(({ row }) => row !== own)
    .sort((a, b) => b.cosine - a.cosine);
}

/** The dimensions of a matrix, strongest first, by one-sided Jacobi rotations: turn pairs of
 * columns until all are at right angles. Their lengths are then the singular values.
 * @param {Matrix} matrix @returns {Dimension[]} */
export function svd(matrix) {
  const columns = transposed(matrix);
  let turned = true;
  for (let sweep = 0; turned && sweep < MOST_SWEEPS; sweep++) {
    turned = false;
    for (let i = 0; i < columns.length; i++) {
      for (let j = i + 1; j < columns.length; j++) {
        const [a, b] = [columns[i], columns[j]];
        if (Math.abs(cosine(a, b)) < 1e-12) continue;
        const angle = Math.atan2(2 * dot(a, b), dot(a, a) - dot(b, b)) / 2;
        const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
        columns[i] = a.map((value, n) => cos * value + sin * b[n]);
        columns[j] = b.map((value, n) => cos * value - sin * a[n]);
        turned = true;
      }
    }
  }
  const longest = Math.max(...columns.map(length));
  return columns
    .filter((column) => length(column) > NEGLIGIBLE * longest)
    .map(asDimension)
    .sort((a, b) => b.value - a.value);
}

/** The sign is free, so the largest entry is made positive. @param {number[]} column */
function asDimension(column) {
  const value = length(column);
  const sign = Math.sign(column[highestIndex(column.map(Math.abs))]);
  return { value, vector: column.map((entry) => (sign * entry) / value) };
}

/** The matrix as these dimensions rebuild it: its projection on their columns of U.
 * @param {Matrix} matrix @param {Dimension[]} dimensions */
export function rebuilt(matrix, dimensions) {
  const columns = transposed(matrix);
  return matrix.map((_, row) =>
    columns.map((column) => sum(dimensions.map(({ vector }) => vector[row] * dot(vector, column)))),
  );
}

/** Each dimension's part of the matrix's sum of squares. @param {Dimension[]} dimensions */
export function shares(dimensions) {
  const squares = dimensions.map(({ value }) => value ** 2);
  return squares.map((square) => square / sum(squares));
}
