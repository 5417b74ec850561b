// Cosines and neighbours, and the singular value decomposition.

import { option } from "../choices.js";
import { at, largest, mapCells, ppmi, sum } from "../maths/table.js";
import { cosine, dot as dotProduct, length, rebuilt, shares, svd } from "../maths/vectors.js";
import { box, dot, line, plot, spread, text } from "../view/charts.js";
import { choiceSlider } from "../view/controls.js";
import { figure, formula } from "../view/figure.js";
import { fixed, Problem, percent, quoted, range } from "../wording.js";
import {
  fanFigure,
  firstCell,
  inUnit,
  nearestSentence,
  nearestWords,
  onTable,
  pickedCell,
  tableLambda,
  unit,
  weightsFigure,
} from "./material.js";

/** @typedef {import("../maths/vectors.js").Dimension} Dimension */

const ENOUGH = 0.9;

export const cosines = onTable((table) => {
  const picked = pickedCell(table, firstCell(table));
  const weights = ppmi(table.counts);
  const vectors = mapCells(weights, inUnit);
  const [nearest] = nearestWords(table, weights, picked[0]);
  const [own, other] = [vectors[picked[0]], vectors[nearest.row]];
  return {
    figures: [
      weightsFigure(`PPMI in ${unit()}`, table, weights, { picked, wholeRow: true }),
      fanFigure(table, weights, picked[0]),
      formula(
        `${quoted(table.words[picked[0]])} and ${quoted(nearest.word)}`,
        ["cosine"],
        [["dot product", "length × length"]],
        [[fixed(dotProduct(own, other)), `${fixed(length(own))} × ${fixed(length(other))}`]],
        [fixed(nearest.cosine)],
      ),
    ],
    finding: nearestSentence(table, weights, picked[0]),
    question: cosineQuestion([3, 4, 0], [0, 4, 3]),
  };
});

/** @param {number[]} a @param {number[]} b @returns {import("../input/answers.js").Question} */
function cosineQuestion(a, b) {
  const product = dotProduct(a, b);
  const terms = a.map((value, n) => `${value} × ${b[n]}`).join(" + ");
  return {
    text: `Two words have the vectors (${a.join(", ")}) and (${b.join(", ")}). What is their cosine?`,
    answer: cosine(a, b),
    within: 0.005,
    working: `The dot product is ${terms} = ${product}. The lengths are √${dotProduct(a, a)} and √${dotProduct(b, b)}. So ${product} / (${length(a)} × ${length(b)}) = ${fixed(cosine(a, b))}.`,
    hint: "Multiply the two vectors place by place, and add up. Then divide by both lengths.",
    mistakes: [
      [product, "That is the dot product. Now divide it by the two lengths."],
      [product / length(a), "You have divided by one length. Divide by the other too."],
      [
        product / (sum(a) * sum(b)),
        "A length is not the sum of the numbers. It is the square root of the sum of their squares.",
      ],
      [
        cosine(a, b) / (length(a) * length(b)),
        "You have forgotten the square root in the lengths.",
      ],
      [product / (length(a) + length(b)), "Multiply the two lengths. Do not add them."],
    ],
  };
}

export const decomposition = onTable((table) => {
  const weights = ppmi(table.counts, tableLambda());
  if (largest(weights) < 1e-6) {
    throw new Problem(
      "No pair in this table meets more often than by chance, so every weight is 0 and there is nothing to factorise. Choose another table, or raise one count.",
    );
  }
  const dimensions = svd(weights);
  const ranks = range(dimensions.length, 1);
  const rank = Math.min(option("learn_rank", range(20, 1), 2), ranks.length);
  const approximate = rebuilt(weights, dimensions.slice(0, rank));
  const marked = mapCells(
    approximate,
    (weight, place) => !at(table.counts, place) && weight > 0.1 * largest(weights),
  );
  const parts = shares(dimensions);
  const kept = (/** @type {number} */ k) => sum(parts.slice(0, k));
  const needed = ranks.find((k) => kept(k) >= ENOUGH - 1e-9) ?? ranks.length;
  const guesses = marked.flat().includes(true)
    ? " In orange: pairs that never met, and now have a clear weight."
    : "";
  return {
    controls: [choiceSlider("Dimensions kept, k", "learn_rank", ranks, rank)],
    figures: [
      weightsFigure(
        `PPMI at λ = ${tableLambda()}, rebuilt from k = ${rank}`,
        table,
        approximate,
        { marked },
        largest(weights),
      ),
      figure("The patterns", spectrum(parts, rank)),
      figure("The words, with k = 2", plane(table.words, dimensions)),
    ],
    finding: `Keeping ${rank} of ${ranks.length} dimensions keeps ${percent(kept(rank))} of the table's sum of squares.${guesses}`,
    question: {
      text: `What is the smallest k that keeps ${percent(ENOUGH)} of the sum of squares?`,
      answer: needed,
      working: `${parts
        .slice(0, needed)
        .map((part) => percent(part, 1))
        .join(" + ")} = ${percent(kept(needed), 1)}, so k = ${needed}.`,
      hint: "Add the bars from the left until they pass 90%.",
      mistakes: [[needed + 1, "That is enough, but a smaller k will do."]],
    },
  };
});

/** @param {number[]} parts @param {number} rank */
function spectrum(parts, rank) {
  const every = Math.ceil(parts.length / 6);
  /** @type {[number, string][]} */
  const ticks = range(parts.length, 1)
    .filter((k) => (k - 1) % every === 0)
    .map((k) => [k, String(k)]);
  const x = { title: "dimension", from: 0.4, to: parts.length + 0.6, ticks };
  const y = { title: "% of the sum of squares", from: 0, to: 112 * parts[0] };
  return plot({ x, y, width: 196, height: 190, left: 42 }, (toX, toY) =>
    parts.flatMap((part, n) => [
      box(
        toX(n + 0.6),
        toY(100 * part),
        toX(0.8) - toX(0),
        toY(0) - toY(100 * part),
        n < rank ? "fill blue" : "tint grey",
      ),
      text(toX(n + 1), toY(100 * part) - 3, every === 1 ? fixed(100 * part, 0) : "", "middle"),
    ]),
  );
}

/** Each word as an arrow. A table of rank 1 has 0 for the second number.
 * @param {string[]} words @param {Dimension[]} dimensions */
function plane(words, [first, second]) {
  const points = words.map((_, row) => [first.vector[row], second?.vector[row] ?? 0]);
  const x = { title: "dimension 1", from: Math.min(0, ...first.vector), to: 1.45 };
  const y = {
    title: "dimension 2",
    from: Math.min(-0.2, ...points.map(([, up]) => up - 0.1)),
    to: 1,
  };
  return plot({ x, y, width: 220, height: 190, left: 46 }, (toX, toY) => {
    const heights = spread(
      points.map(([, up]) => toY(up) + 4),
      toY(y.from),
    );
    return points.flatMap(([along, up], row) => [
      line(
        [
          [toX(0), toY(0)],
          [toX(along), toY(up)],
        ],
        "axis",
      ),
      dot(toX(along), toY(up), "fill blue", 3),
      text(toX(along) + 6, heights[row], words[row]),
    ]);
  });
}
