// The rare word that goes wrong, and λ.

import { option } from "../choices.js";
import {
  at,
  byChance,
  cellOf,
  highestIndex,
  largest,
  mapCells,
  ppmi,
  rarest,
  rowSums,
} from "../maths/table.js";
import { choiceSlider } from "../view/controls.js";
import { fixed, pairName, short } from "../wording.js";
import {
  cellName,
  countsFigure,
  fanFigure,
  inUnit,
  lambdaSlider,
  nearestSentence,
  onTable,
  pickedCell,
  plainCounts,
  pmiFormula,
  tableLambda,
  unit,
  weightsFigure,
  withUnit,
} from "./material.js";
import { pmiSolution } from "./solutions.js";

const MULTIPLES = [1, 2, 3, 4, 5, 7, 10];
/** Beyond the slider's end, so that the page does not give the answer. */
const ASKED_LAMBDA = 4;

/** The rarest word's strongest cell. @param {import("../maths/table.js").Table} table
 * @returns {import("../maths/table.js").Place} */
export function rareCell({ counts }) {
  const row = rarest(rowSums(counts));
  return [row, highestIndex(ppmi(counts)[row].map((weight, n) => (counts[row][n] ? weight : -1)))];
}

export const rare = onTable((table) => {
  const multiple = option("learn_more", MULTIPLES, 1);
  const accident = rareCell(table);
  const marked = mapCells(table.counts, (_, place) => cellName(place) === cellName(accident));
  const counts = mapCells(table.counts, (count, place) =>
    at(marked, place) ? count : count * multiple,
  );
  const weights = ppmi(counts);
  const higher = weights.flat().filter((weight) => weight > at(weights, accident) + 1e-9).length;
  const standing = higher ? `number ${higher + 1} among the weights` : "the top weight";
  const cell = cellOf(table.counts, accident);
  const ratio = cell.together / byChance(cell);
  return {
    controls: [choiceSlider("Times as much text", "learn_more", MULTIPLES, multiple)],
    figures: [
      plainCounts({ ...table, counts }, marked),
      weightsFigure(`PPMI in ${unit()}`, table, weights, { marked }),
      fanFigure(table, weights, accident[0]),
    ],
    finding: `With a count of ${short(cell.together)}, ${pairName(table, accident)} has ${withUnit(at(weights, accident))}: ${standing}. ${nearestSentence(table, weights, accident[0])}`,
    question: {
      text: `Without the extra text, how many times as often as by chance is ${pairName(table, accident)} seen?`,
      answer: ratio,
      within: 0.05,
      working: `Chance gives ${short(cell.word)} × ${short(cell.context)} / ${short(cell.total)} = ${short(byChance(cell))}, and ${short(cell.together)} / ${short(byChance(cell))} = ${fixed(ratio, 1)}. When chance gives far less than 1, even a single meeting is far above it.`,
      hint: "Work out the count by chance, and divide the real count by it.",
      mistakes: [
        [byChance(cell), "That is the count by chance. Now divide the real count by it."],
        [inUnit(Math.log(ratio)), "That is the PMI, which is the logarithm of the ratio."],
      ],
    },
  };
});

export const smoothing = onTable((table) => {
  const lambda = tableLambda();
  const picked = pickedCell(table, rareCell(table));
  const [before, after] = [ppmi(table.counts), ppmi(table.counts, lambda)];
  const [old, now] = [before, after].map((weights) => fixed(inUnit(at(weights, picked))));
  const change = old === now ? `stays at ${old}` : `goes from ${old} to ${now}`;
  const isSeen = at(table.counts, picked) > 0;
  const effect = isSeen
    ? `The PPMI of ${pairName(table, picked)} ${change} ${unit()}.`
    : `The cell of ${pairName(table, picked)} is empty, so it stays at 0.`;
  return {
    controls: [lambdaSlider()],
    figures: [
      countsFigure(table, picked),
      weightsFigure(
        `PPMI in ${unit()}, with λ = ${lambda}`,
        table,
        after,
        { picked },
        largest(before),
      ),
      fanFigure(table, after, picked[0]),
      pmiFormula(table, picked, isSeen ? lambda : 0),
    ],
    finding: `${effect} ${nearestSentence(table, after, picked[0])}`,
    question: {
      text: `With λ = ${ASKED_LAMBDA}, what is the PMI of ${pairName(table, rareCell(table))}, in ${unit()}?`,
      ...pmiSolution(table.counts, rareCell(table), unit(), ASKED_LAMBDA),
    },
  };
});
