// The working, the hints and the usual mistakes of the questions that both the lesson and the
// homework ask.

import { UNITS } from "../input/answers.js";
import { byChance, cellOf, pmi } from "../maths/table.js";
import { fixed, short } from "../wording.js";

/** @typedef {import("../maths/table.js").Cell} Cell */
/** @typedef {Omit<import("../input/answers.js").Question, "text">} Solution */

/** @param {Cell} cell @returns {Solution} */
export function chanceSolution(cell) {
  const { together, word, context, total } = cell;
  return {
    answer: byChance(cell),
    within: 0.01,
    working: `${short(word)} × ${short(context)} / ${short(total)} = ${fixed(byChance(cell))}: the row sum times the column sum, over the total.`,
    hint: "You need three numbers: the word's row sum, the context's column sum and the total.",
    mistakes: [
      [
        byChance(cell) / total,
        "That is the probability P(w) P(c). Multiply it by the total to get a count.",
      ],
      [word * context, "You have multiplied the two sums. Now divide by the total."],
      [together, "That is the count that was seen. Chance knows only the sums."],
      [
        word + context,
        "Both things must happen, so multiply their probabilities. Do not add them.",
      ],
    ],
  };
}

/** @param {import("../maths/table.js").Matrix} counts @param {import("../maths/table.js").Place} place
 * @param {string} unit @returns {Solution} */
export function pmiSolution(counts, place, unit, lambda = 0) {
  const [plain, cell] = [cellOf(counts, place), cellOf(counts, place, lambda)];
  const inUnit = (/** @type {Cell} */ any) => pmi(any) / UNITS[unit];
  const answer = inUnit(cell);
  const [together, word, context, total] = [cell.together, cell.word, cell.context, cell.total].map(
    short,
  );
  const [rows, columns] = [counts.length, counts[0].length];
  const sums = `A row sum gains ${columns}λ, a column sum ${rows}λ, and the total ${rows * columns}λ.`;
  const onceEach = { word: plain.word + lambda, context: plain.context + lambda };
  const crossed = { word: plain.word + rows * lambda, context: plain.context + columns * lambda };

  /** @type {[number, string][]} */
  const smoothingMistakes = [
    [inUnit(plain), "That is the PMI without smoothing. Add λ to every cell first."],
    [
      inUnit({ ...plain, together: cell.together }),
      `You added λ to the cell, but forgot it in the sums. ${sums}`,
    ],
    [
      inUnit({ ...cell, total: plain.total }),
      `You forgot λ in the total. It gains λ for each of the ${rows * columns} cells.`,
    ],
    [
      inUnit({ ...cell, ...onceEach, total: plain.total + lambda }),
      `Every cell gains λ, and not only this one. ${sums}`,
    ],
    [inUnit({ ...cell, ...onceEach }), `A sum gains λ once for each of its cells. ${sums}`],
    [inUnit({ ...cell, ...crossed }), `You have swapped the rows and the columns. ${sums}`],
  ];
  return {
    answer,
    within: 0.02,
    unit,
    working: `${unit === "bits" ? "log₂" : "ln"}(${together} × ${total} / (${word} × ${context})) = ${fixed(answer)} ${unit}.`,
    hint: lambda
      ? `Add λ to the cell, and work out the new sums. ${sums}`
      : "Divide the count by the count that chance would give, and take the logarithm.",
    mistakes: [
      ...(lambda ? smoothingMistakes : []),
      [Math.exp(pmi(cell)), "That is the ratio to chance. PMI is its logarithm."],
      [-answer, "The sign is wrong. What was seen goes above the line, and chance below."],
      [
        inUnit({ ...cell, total: 1 }),
        "You have left out the total. Turn each count into a probability first.",
      ],
      [Math.max(answer, 0), "That is the PPMI. PMI itself can be negative."],
    ],
  };
}
