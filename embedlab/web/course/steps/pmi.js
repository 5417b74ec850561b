// From counts to probabilities, chance, PMI and PPMI.

import { at, byChance, cellOf, highest, largest, mapCells, pmi, ppmi } from "../maths/table.js";
import { box, dot, line, picture, plot, text } from "../view/charts.js";
import { figure, formula } from "../view/figure.js";
import { grid } from "../view/grid.js";
import { fixed, pairName, percent, quoted, range, short } from "../wording.js";
import {
  askedCell,
  countsFigure,
  firstCell,
  inUnit,
  onTable,
  pickedCell,
  pmiFormula,
  unit,
  weightsFigure,
  withUnit,
} from "./material.js";
import { chanceSolution, pmiSolution } from "./solutions.js";

/** @typedef {import("../maths/table.js").Cell} Cell */

export const probability = onTable((table) => {
  const picked = pickedCell(table, firstCell(table));
  const { together, word, context, total } = cellOf(table.counts, picked);
  const shares = mapCells(table.counts, (count) => count / total);
  const write = (/** @type {number} */ share) => (share ? fixed(share, total > 100 ? 4 : 2) : "0");
  const heat = mapCells(shares, (share) => share / largest(shares));
  const shown = grid({
    ...table,
    label: "Probabilities",
    cells: mapCells(shares, write),
    heat,
    picked,
    sums: { of: shares, write },
  });
  /** @param {string} name @param {number} count */
  const worked = (name, count) =>
    formula(name, [name], [[short(count), short(total)]], [write(count / total)]);

  const asked = askedCell(table);
  const count = at(table.counts, asked);
  const [more, all] = [count + 10, total + 10];
  return {
    figures: [
      countsFigure(table, picked),
      figure("Probabilities", shown),
      worked("P(w, c)", together),
      worked("P(w)", word),
      worked("P(c)", context),
    ],
    finding: `Of the ${short(total)} pairs, ${short(together)} are ${pairName(table, picked)}: ${percent(together / total, 1)}.`,
    question: {
      text: `Suppose that more text adds 10 pairs, all of them ${pairName(table, asked)}. What is their P(w, c) then?`,
      answer: more / all,
      within: total > 100 ? 0.0005 : 0.005,
      working: `(${short(count)} + 10) / (${short(total)} + 10) = ${fixed(more / all, 3)}.`,
      hint: "Divide the cell's new count by the new total.",
      mistakes: [
        [more / total, "The 10 new pairs raise the total as well."],
        [count / total, "That is the probability now. Add the 10 pairs first."],
        [
          more / (cellOf(table.counts, asked).word + 10),
          "You divided by the row sum. P(w, c) is a share of all pairs.",
        ],
      ],
    },
  };
});

export const chance = onTable((table) => {
  const picked = pickedCell(table, firstCell(table));
  const cell = cellOf(table.counts, picked);
  const [word, context, total] = [cell.word, cell.context, cell.total].map(short);
  const asked = askedCell(table);
  return {
    figures: [
      countsFigure(table, picked),
      figure(
        "All pairs, if only chance were at work",
        overlap(cell, table.words[picked[0]], table.contexts[picked[1]]),
      ),
      formula(
        "The picked cell",
        ["count by chance"],
        ["P(w) × P(c) × N"],
        [[word, total], "×", [context, total], `× ${total}`],
        [fixed(byChance(cell))],
      ),
    ],
    finding: `Chance would give ${pairName(table, picked)} a count of ${fixed(byChance(cell))}. The table has ${short(cell.together)}.`,
    question: {
      text: `What count of ${pairName(table, asked)} would chance alone give?`,
      ...chanceSolution(cellOf(table.counts, asked)),
    },
  };
});

/** A square of all pairs, in which the word's band crosses the context's.
 * @param {Cell} cell @param {string} word @param {string} context */
function overlap(cell, word, context) {
  const [side, top] = [146, 20];
  const [pWord, pContext] = [cell.word / cell.total, cell.context / cell.total];
  const [height, width] = [side * pWord, side * pContext];
  const both = `both: ${percent(pWord * pContext, 1)}`;
  return picture(
    `${percent(pWord)} of ${percent(pContext)} is the share of ${both}`,
    290,
    top + side + 2,
    [
      box(1, top, side, side, "axis"),
      box(1, top + side - height, side, height, "tint blue"),
      box(1, top, width, side, "tint orange"),
      box(1, top + side - height, width, height, "fill grey"),
      text(1, 13, `${quoted(context)}: ${percent(pContext)}`),
      text(
        side + 8,
        top + side - Math.max(height / 2 - 4, 0),
        `${quoted(word)}: ${percent(pWord)}`,
      ),
      line(
        [
          [width / 2 + 1, top + side - height / 2],
          [side + 4, top + 30],
        ],
        "axis",
      ),
      text(side + 8, top + 32, both, "bold"),
    ],
  );
}

export const pointwise = onTable((table) => {
  const picked = pickedCell(table, firstCell(table));
  const cell = cellOf(table.counts, picked);
  const asked = askedCell(table);
  return {
    figures: [
      countsFigure(table, picked),
      figure("Each doubling adds the same amount", logarithm(pmi(cell))),
      pmiFormula(table, picked),
    ],
    finding: `Take ${pairName(table, picked)}: ${comparedWithChance(cell)}`,
    question: {
      text: `What is the PMI of ${pairName(table, asked)}, in ${unit()}?`,
      ...pmiSolution(table.counts, asked, unit()),
    },
  };
});

/** @param {Cell} cell */
function comparedWithChance(cell) {
  if (Number.isNaN(pmi(cell))) return "one of the two was never seen at all, so there is no PMI.";
  if (!cell.together) return "never seen together, and the logarithm of 0 is −∞.";
  return `seen ${fixed(Math.exp(pmi(cell)))} times as often as chance would give, which is ${withUnit(pmi(cell))}.`;
}

/** The curve of the logarithm, with the picked cell on it. @param {number} nats */
function logarithm(nats) {
  const isShown = Number.isFinite(nats);
  const doublings = Math.max(3, isShown ? Math.ceil(Math.abs(nats) / Math.LN2) : 0);
  const [most, reach] = [2 ** doublings, inUnit(doublings * Math.LN2)];
  /** @type {[number, string][]} */
  const ticks = [8, 4, 2, 1].map((part) => [most / part, String(most / part)]);
  const x = { title: "count ÷ count by chance", from: 0, to: most, ticks };
  const y = { title: `PMI in ${unit()}`, from: -reach, to: reach };
  return plot({ x, y, width: 290, height: 172, left: 40 }, (toX, toY) => {
    const point = (/** @type {number} */ log) => [toX(Math.exp(log)), toY(inUnit(log))];
    const curve = range(61, -30).map((n) => point((n / 30) * doublings * Math.LN2));
    const [cx, cy] = point(nats);
    const mark = [
      line(
        [
          [cx, toY(-reach)],
          [cx, cy],
          [toX(0), cy],
        ],
        "axis dashed",
      ),
      dot(cx, cy, "fill orange", 5),
    ];
    return [line(curve, "stroke blue"), ...(isShown ? mark : [])];
  });
}

export const positive = onTable((table) => {
  const picked = pickedCell(table, firstCell(table));
  const weights = ppmi(table.counts);
  const cell = cellOf(table.counts, picked);
  const clipped = pmi(cell) > -1e-9 ? "" : " PPMI makes that 0.";
  // The seen cell that is furthest below chance.
  const asked = highest(
    mapCells(table.counts, (count, place) =>
      count ? -pmi(cellOf(table.counts, place)) : -Infinity,
    ),
  );
  return {
    figures: [
      countsFigure(table, picked),
      weightsFigure(`PPMI in ${unit()}`, table, weights, { picked }),
      pmiFormula(table, picked),
    ],
    finding: `Take ${pairName(table, picked)}: ${comparedWithChance(cell)}${clipped}`,
    question: {
      text: `The PPMI of ${pairName(table, asked)} is ${withUnit(at(weights, asked))}. What is its PMI?`,
      ...pmiSolution(table.counts, asked, unit()),
    },
  };
});
