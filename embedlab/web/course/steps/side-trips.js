// The side trips on small tables: a word seen once, two other cures, and the empty cells.

import { option } from "../choices.js";
import { isExample, PRESETS } from "../input/tables.js";
import {
  at,
  cellOf,
  columnSums,
  contextSmoothedPpmi,
  discount,
  discountedPpmi,
  highest,
  highestIndex,
  largest,
  mapCells,
  pmi,
  ppmi,
  raisedContexts,
  rarest,
  strongest,
  sum,
  textbookPpmi,
} from "../maths/table.js";
import { choiceSlider } from "../view/controls.js";
import { formula } from "../view/figure.js";
import { fixed, pairName, quoted, range, short } from "../wording.js";
import {
  askedCell,
  countsFigure,
  fanFigure,
  inUnit,
  lambdaSlider,
  logName,
  onTable,
  pickedCell,
  plainCounts,
  tableLambda,
  unit,
  weightsFigure,
  withUnit,
} from "./material.js";
import { rareCell } from "./smoothing.js";

/** @typedef {import("../maths/table.js").Table} Table */
/** @typedef {import("../maths/table.js").Place} Place */

const NEWCOMER = "zyzzyva";
const SIGHTINGS = [0, 1, 2, 3, 5, 10, 20, 50, 100];
const ALPHAS = range(16, 5).map((twentieths) => twentieths / 20);

/** The table with a last row for a word that prefers no context. It is first seen beside
 * `context`. Later sightings follow the contexts' frequencies as closely as whole numbers can.
 * @param {Table} table @param {number} context @param {number} sightings @returns {Table} */
export function withNewcomer({ words, contexts, counts }, context, sightings) {
  const later = Math.max(sightings - 1, 0);
  const due = raisedContexts(counts, 1).map((share) => later * share);
  const row = due.map(Math.floor);
  while (sum(row) < later) row[highestIndex(due.map((count, n) => count - row[n]))] += 1;
  if (sightings) row[context] += 1;
  return { words: [...words, NEWCOMER], contexts, counts: [...counts, row] };
}

export const once = onTable((before) => {
  const sightings = option("learn_sightings", SIGHTINGS, 1);
  const sums = columnSums(before.counts);
  const table = withNewcomer(before, rarest(sums), sightings);
  /** @type {Place} */
  const place = sightings ? [before.words.length, rarest(sums)] : strongest(table.counts);
  const weights = ppmi(table.counts);
  const higher = weights.flat().filter((weight) => weight > at(weights, place) + 1e-9).length;
  const marked = mapCells(table.counts, (count, [row]) => count > 0 && row === before.words.length);
  const common = highestIndex(sums);
  const cell = cellOf(withNewcomer(before, common, 1).counts, [before.words.length, common]);
  return {
    controls: [choiceSlider(`Sightings of ${NEWCOMER}`, "learn_sightings", SIGHTINGS, sightings)],
    figures: [
      plainCounts(table, marked),
      weightsFigure(`PPMI in ${unit()}`, table, weights, { marked }),
    ],
    finding: `Now ${pairName(table, place)} has ${withUnit(at(weights, place))}: ${higher ? `number ${higher + 1} among the weights` : "the top weight"}.`,
    question: {
      text: `Suppose that ${NEWCOMER} were seen just once, beside the most frequent context, ${quoted(table.contexts[common])}. What would that cell's PMI be, in ${unit()}?`,
      answer: inUnit(pmi(cell)),
      within: 0.05,
      unit: unit(),
      working: `${logName()}(${short(cell.total)} / ${short(cell.context)}) = ${withUnit(pmi(cell))}. The sighting itself is counted in the column sum and in the total.`,
      hint: "The cell and its row sum are both 1, so only the column sum and the total matter.",
      mistakes: [
        [-inUnit(pmi(cell)), "That is log P(c). The PMI is its negative."],
        [Math.exp(pmi(cell)), "That is the ratio to chance. PMI is its logarithm."],
      ],
    },
  };
});

export const contextSmoothing = onTable((table) => {
  const alpha = option("learn_alpha", ALPHAS, 0.75);
  const picked = pickedCell(table, rareCell(table));
  const [plain, smoothed] = [ppmi(table.counts), contextSmoothedPpmi(table.counts, alpha)];
  const top = Math.max(largest(plain), largest(smoothed));
  const sums = columnSums(table.counts);
  const [before, after] = [1, alpha].map((power) =>
    fixed(raisedContexts(table.counts, power)[picked[1]], 3),
  );
  return {
    controls: [choiceSlider("α", "learn_alpha", ALPHAS, alpha)],
    figures: [
      weightsFigure(`PPMI in ${unit()}`, table, plain, { picked }, top),
      weightsFigure(`With α = ${alpha}`, table, smoothed, { picked }, top),
      fanFigure(table, smoothed, picked[0]),
      formula(
        "The picked context",
        ["new P(c)"],
        [["its column sum to the power α", "all column sums to the power α, added up"]],
        [[fixed(sums[picked[1]] ** alpha), fixed(sum(sums.map((count) => count ** alpha)))]],
        [after],
      ),
    ],
    finding: `P(c) of ${quoted(table.contexts[picked[1]])} goes from ${before} to ${after}, and the PPMI of ${pairName(table, picked)} from ${fixed(inUnit(at(plain, picked)))} to ${withUnit(at(smoothed, picked))}.`,
    question: {
      text: "A table has just two contexts, with the sums 1 and 16. With α = 0.75, what is P(c) of the rare one?",
      answer: raisedContexts([[1, 16]], 0.75)[0],
      within: 0.005,
      working:
        "1 stays 1, and 16 to the power 0.75 is 8. So P(c) = 1 / (1 + 8) = 0.11, where it was 1/17 = 0.06.",
      hint: "Raise both sums to the power 0.75, and take the rare one's share of the two.",
      mistakes: [
        [1 / 17, "That is P(c) without smoothing. Raise both sums to the power α first."],
        [1 / 13, "α is a power, and not a factor."],
        [1 / 8, "Divide by both raised sums together, so that the probabilities add up to 1."],
      ],
    },
  };
});

export const discounting = onTable((table) => {
  const picked = pickedCell(table, rareCell(table));
  const [plain, discounted] = [ppmi(table.counts), discountedPpmi(table.counts)];
  const [cell, asked] = [picked, askedCell(table)].map((place) => cellOf(table.counts, place));
  /** @param {number} count @returns {[string, string]} */
  const factor = (count) => [short(count), short(count + 1)];
  const [rarer, commoner] = [
    Math.min(asked.word, asked.context),
    Math.max(asked.word, asked.context),
  ];
  return {
    figures: [
      countsFigure(table, picked),
      weightsFigure(`Discounted PPMI in ${unit()}`, table, discounted, { picked }, largest(plain)),
      fanFigure(table, discounted, picked[0]),
      formula(
        "The picked cell",
        ["discounted PPMI"],
        [
          factor(cell.together),
          "×",
          factor(Math.min(cell.word, cell.context)),
          `× ${fixed(inUnit(at(plain, picked)))}`,
        ],
        [withUnit(at(discounted, picked))],
      ),
    ],
    finding: `Discounting keeps ${fixed(100 * discount(cell), 0)}% of the PPMI of ${pairName(table, picked)}.`,
    question: {
      text: `By what factor does discounting multiply the PMI of ${pairName(table, askedCell(table))}?`,
      answer: discount(asked),
      within: 0.005,
      working: `${factor(asked.together).join("/")} × ${factor(rarer).join("/")} = ${fixed(discount(asked))}.`,
      hint: "Take n / (n + 1) for the cell's count, and again for the smaller of its two sums.",
      mistakes: [
        [
          asked.together / (asked.together + 1),
          "That is the first factor. There is a second, for the smaller of the two sums.",
        ],
        [
          discount({ ...asked, word: commoner, context: commoner }),
          "Take the smaller of the two sums, and not the larger.",
        ],
      ],
    },
  };
});

export const emptyCells = onTable((chosen) => {
  const preset = isExample() ? PRESETS.diagonal : undefined;
  const table = preset?.table ?? chosen;
  const lambda = tableLambda();
  const [book, paper] = [textbookPpmi(table.counts, lambda), ppmi(table.counts, lambda)];
  const excess = mapCells(book, (weight, place) => weight - at(paper, place));
  const marked = mapCells(excess, (difference) => difference > 1e-9);
  const most = highest(excess);
  const cells = table.counts.flat();
  const empty = cells.filter((count) => !count).length;
  return {
    credit: preset && `${preset.credit}.`,
    controls: [lambdaSlider()],
    figures: [
      preset ? plainCounts(table) : countsFigure(table, pickedCell(table, most)),
      weightsFigure(`The book's PPMI in ${unit()}`, table, book, { marked }),
      weightsFigure(`The paper's PPMI in ${unit()}`, table, paper, { marked }, largest(book)),
    ],
    finding: at(marked, most)
      ? `The book gives ${pairName(table, most)} ${withUnit(at(book, most))}, though the two never met. The paper gives 0.`
      : "Here the two agree: no empty cell reaches a positive PMI.",
    question: {
      text: "For how many cells of this table does the book compute a PMI that the paper skips?",
      answer: empty,
      working: `${empty} of ${cells.length}: all the empty ones.`,
      hint: "Look at the counts. Which cells does the paper never work out?",
      mistakes: [
        [
          marked.flat().filter(Boolean).length,
          "Those come out positive. The book has to work out the others too, to learn that they do not.",
        ],
      ],
    },
  };
});
