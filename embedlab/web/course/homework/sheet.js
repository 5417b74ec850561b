// Homework: a table of counts drawn from a seed, and nine questions on it.
//
// Students hold links to their sheets, so a seed must give the same table in every release. Chance
// therefore comes from SHA-256, and every decision is made in exact arithmetic. Do not change what
// is drawn, or in which order: a different sheet needs a different name in the link.

import { cellOf, columnSums, pmi } from "../maths/table.js";
import { chanceSolution, pmiSolution } from "../steps/solutions.js";
import { fixed, pairName, quoted, range, short } from "../wording.js";
import { sha256 } from "./sha256.js";

/** @typedef {import("../maths/table.js").Place} Place */
/** @typedef {import("../maths/table.js").Matrix} Matrix */
/** @typedef {{words: string[], contexts: string[]}} Names */
/** @typedef {import("../input/answers.js").Question & {topic: string, places: number, within: number}} Exercise */
/** @typedef {[over: bigint, under: bigint]} Fraction */

/**
 * @typedef {object} Sheet
 * @property {string} seed
 * @property {import("../maths/table.js").Table} table
 * @property {number} lambda
 * @property {Place} above A frequent word's cell that is well above chance.
 * @property {Place} below
 * @property {Place} rare The only cell of the last word.
 */

/** @type {Names} */
export const USUAL_NAMES = {
  words: ["tea", "coffee", "soup", "gazpacho"],
  contexts: ["hot", "cup", "sweet", "spoon"],
};
export const MOST_STUDENTS = 300;
export const INSTRUCTIONS =
  "Each cell says how often a word (row) was seen with a context (column). PMI is in bits, so take logarithms to base 2.";

/** More than four would be tedious on paper. @param {Names} names */
export const fits = ({ words, contexts }) =>
  [words, contexts].every(({ length }) => length === 3 || length === 4);

/** Draws whole numbers that depend on nothing but a name and how many were drawn before.
 * @param {string} name */
function dice(name) {
  let thrown = 0;
  return (/** @type {number} */ sides) => Number(sha256(`${name} ${thrown++}`) % BigInt(sides));
}

/** 1, 2, 3 and so on, or else seeds that do not give the `secret` away. A larger class only adds
 * seeds at the end, so a latecomer changes nobody's sheet.
 * @param {number} students @param {string} secret */
export function classSeeds(students, secret) {
  const phrase = caseFolded(secret).trim().replace(/\s+/g, " ");
  if (!phrase) return range(students, 1).map(String);
  const draw = dice(`class ${phrase}`);
  const seeds = new Set();
  while (seeds.size < students) seeds.add(10 ** 7 + draw(9 * 10 ** 7));
  return [...seeds].map(String);
}

/** Unicode's case folding, in which ß is ss and ς is σ, but ı is not i. @param {string} text */
function caseFolded(text) {
  const fold = (/** @type {string} */ letter) => letter.toLowerCase().toUpperCase().toLowerCase();
  return [...text].map((letter) => (letter === "ı" ? letter : fold(letter))).join("");
}

/** P(w, c) / P(w) P(c), exactly. λ is a multiple of a half.
 * @param {Matrix} counts @param {Place} place @returns {Fraction} */
function overChance(counts, place, lambda = 0) {
  const { together, word, context, total } = cellOf(counts, place, lambda);
  return [BigInt(4 * together * total), BigInt(4 * word * context)];
}

/** Negative, 0 or positive. @param {Fraction} a @param {Fraction} b */
const compare = (a, b) => Number(a[0] * b[1] - b[0] * a[1]);

/** @param {string} seed @param {Names} names @returns {Sheet} */
export function sheetOf(seed, { words, contexts } = USUAL_NAMES) {
  const draw = dice(`worksheet ${seed}`);
  for (;;) {
    // Frequent words, and a last one that is seen once or twice, beside the rarest context.
    const counts = words.slice(1).map(() => contexts.map(() => 1 + draw(24)));
    const places = counts.flatMap((cells, row) =>
      cells.map((_, column) => /** @type {Place} */ ([row, column])),
    );
    const sums = columnSums(counts);
    /** @type {Place} */
    const rare = [counts.length, sums.indexOf(Math.min(...sums))];
    counts.push(contexts.map((_, column) => (column === rare[1] ? 1 + draw(2) : 0)));
    const lambda = [0.5, 1, 1.5, 2, 3][draw(5)];

    /** @param {Place} a @param {Place} b */
    const byRatio = (a, b) => compare(overChance(counts, a), overChance(counts, b));
    const [above] = places.toSorted((a, b) => byRatio(b, a));
    const [below] = places.toSorted(byRatio);
    const sheet = { seed, table: { words, contexts, counts }, lambda, above, below, rare };
    if (showsTheBias(sheet)) return sheet;
  }
}

/** Whether the numbers show what the questions ask about. @param {Sheet} sheet */
function showsTheBias({ table: { counts }, lambda, above, below, rare }) {
  const ratio = (/** @type {Place} */ place) => overChance(counts, place);
  /** @param {Place} place @returns {Fraction} */
  const fallOf = (place) => {
    const [before, after] = [ratio(place), overChance(counts, place, lambda)];
    return [before[0] * after[1], before[1] * after[0]];
  };
  const fall = fallOf(above);
  return (
    compare(ratio(above), [3n, 2n]) >= 0 &&
    compare(ratio(below), [2n, 3n]) <= 0 &&
    compare(ratio(rare), ratio(above)) > 0 &&
    compare(fall, [101n, 100n]) >= 0 &&
    compare(fallOf(rare), [fall[0] ** 2n, fall[1] ** 2n]) >= 0
  );
}

/** Each can be answered without the others, since a quiz may show it alone.
 * @param {Sheet} sheet @returns {Exercise[]} */
export function exercises(sheet) {
  const { table, lambda, above, below, rare } = sheet;
  const name = (/** @type {Place} */ place) => pairName(table, place);
  const smoothed = `With λ = ${lambda} added to every cell, the empty ones too,`;
  /** @param {string} topic @param {Place} place */
  const pmiExercise = (topic, place, added = 0) => ({
    topic,
    text: `${added ? `${smoothed} what` : "What"} is the PMI of ${name(place)}?`,
    ...pmiSolution(table.counts, place, "bits", added),
  });
  const all = [
    {
      topic: "Probability",
      text: `What is the joint probability P(w, c) of ${name(above)}?`,
      ...probabilitySolution(sheet),
    },
    {
      topic: "Count by chance",
      text: `What count of ${name(above)} would chance alone give?`,
      ...chanceSolution(cellOf(table.counts, above)),
    },
    pmiExercise("PMI", above),
    pmiExercise("Negative PMI", below),
    pmiExercise("Rare PMI", rare),
    pmiExercise("Smoothed PMI", above, lambda),
    pmiExercise("Smoothed rare PMI", rare, lambda),
    {
      topic: "Percentage from λ",
      text: `${smoothed} what percentage of the row sum of ${quoted(table.words[rare[0]])} comes from λ?`,
      ...shareSolution(sheet),
    },
    {
      topic: "Larger fall",
      text: `Smoothing with λ = ${lambda} lowers the PMI of both ${name(above)} and ${name(rare)}. Find the one that falls more. How large is its fall, in bits?`,
      ...fallSolution(sheet),
    },
  ];
  return all.map((each) => ({ places: 2, within: 0, ...each }));
}

/** The ninth question of the first sheets, which is the same on all and needs a sentence.
 * @param {Sheet} sheet */
export function writtenQuestion({ table, above, rare }) {
  return `Whose PMI did smoothing lower more: ${pairName(table, above)}, or ${pairName(table, rare)}? Say in a sentence why that is what we want.`;
}

/** @typedef {import("../steps/solutions.js").Solution & {places?: number}} Solution */

/** @param {Sheet} sheet @returns {Solution} */
function probabilitySolution({ table, above }) {
  const { together, word, context, total } = cellOf(table.counts, above);
  return {
    answer: together / total,
    places: 3,
    within: 0.001,
    working: `${together} / ${total} = ${fixed(together / total, 3)}.`,
    hint: "Divide the cell by the sum of all cells.",
    mistakes: [
      [together / word, "You divided by the row sum. P(w, c) is a share of all pairs."],
      [together / context, "You divided by the column sum. P(w, c) is a share of all pairs."],
      [(word * context) / total ** 2, "That is P(w) P(c), which is what chance would give."],
    ],
  };
}

/** @param {Sheet} sheet @returns {Solution} */
function shareSolution({ table, lambda, rare }) {
  const [seen, columns] = [cellOf(table.counts, rare).word, table.contexts.length];
  const added = lambda * columns;
  const answer = (100 * added) / (seen + added);
  return {
    answer,
    within: 0.5,
    unit: "%",
    working: `100 × ${columns} × ${lambda} / ${short(seen + added)} = ${fixed(answer)}%.`,
    hint: "Divide what the row gains by its new sum.",
    mistakes: [
      [
        (100 * lambda) / (seen + lambda),
        `The empty cells gain λ too, so the row gains ${columns}λ.`,
      ],
      [(100 * added) / seen, "Divide by the new row sum, which includes what was added."],
      [100 - answer, "That is the share that was really seen."],
    ],
  };
}

/** @param {Sheet} sheet @returns {Solution} */
function fallSolution({ table, lambda, above, rare }) {
  /** @param {Place} place @param {number} added */
  const bits = (place, added) => pmi(cellOf(table.counts, place, added)) / Math.LN2;
  const [small, large] = [above, rare].map((place) => bits(place, 0) - bits(place, lambda));
  return {
    answer: large,
    within: 0.02,
    unit: "bits",
    working: `The PMI of ${pairName(table, rare)} falls more: from ${fixed(bits(rare, 0), 3)} to ${fixed(bits(rare, lambda), 3)}, which is ${fixed(large)} bits, against ${fixed(small)}. Its high PMI rested on so little evidence that it may have been luck.`,
    hint: "For each of the two pairs, subtract the smoothed PMI from the plain one.",
    mistakes: [
      [small, "That is the smaller of the two falls."],
      [-large, "Give the size of the fall as a positive number."],
      [bits(rare, lambda), "That is the PMI after smoothing. How far below the plain PMI is it?"],
    ],
  };
}
