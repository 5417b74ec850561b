// From a few sentences to their table of counts.

import { Problem, whole } from "../wording.js";

/** Invented, so that one chance meeting misleads about a rare word. */
export const EXAMPLE = `The cat slept.
The hot tea steamed.
The hungry dog slept.
The coffee spilled.
The hungry yak slept.
The cat purred.
We drank hot tea.
The dog barked.
Hot coffee spilled.
The hungry cat mewed.
The tea spilled.
The dog slept outside.
She likes hot coffee.
A hungry yak grazed.
The cat slept again.
The tea cooled.
A hungry dog howled.
The coffee boiled.
A hungry cat slept.
Hot tea spilled.
The dog slept on.
I made the coffee.
The cat woke.
The yak steamed in the frost.
The hot coffee spilled.
The hungry cat hunted.
The hot dog slept.
The tea spilled again.
The coffee spilled everywhere.
The dog slept.
The cat slept all day.`;

const WORDS = ["cat", "dog", "tea", "coffee", "yak"];
const CONTEXTS = ["the", "hungry", "hot", "slept", "spilled", "steamed"];
const LONGEST = 2000;
const MOST_WORDS = 12;

const TOKEN = /[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:'\p{L}[\p{L}\p{M}\p{N}]*)*/gu;
const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

/** @param {string} line */
export function tokens(line) {
  const plain = line.normalize().replaceAll("’", "'").replaceAll("İ", "i").toLowerCase();
  return (plain.match(TOKEN) ?? []).flatMap((token) => {
    if (!UNSPACED.test(token) || !Intl.Segmenter) return [token];
    const segmenter = new Intl.Segmenter("und", { granularity: "word" });
    return [...segmenter.segment(token)].map(({ segment }) => segment);
  });
}

/** @typedef {{lines: string[][], words: string[], contexts: string[], notices: string[]}} Sentences */

/** The tokens of each line, and the rows and columns of their table.
 * @param {string} text @returns {Sentences} */
export function readSentences(text) {
  if (text.length > LONGEST) {
    throw new Problem(`The text has over ${whole(LONGEST)} characters. Shorten it.`);
  }
  const lines = text.split("\n").map(tokens);
  /** @type {Map<string, number>} */
  const seen = new Map();
  for (const token of lines.flat()) seen.set(token, (seen.get(token) ?? 0) + 1);
  if (seen.size < 2 || lines.every((line) => line.length < 2)) {
    throw new Problem("There is no pair to count. Type two different words on one line.");
  }
  // Adding a sentence to the example should change its counts, and not its rows and columns.
  const missing = [...WORDS, ...CONTEXTS].filter((word) => !seen.has(word));
  if (missing.length <= 2) return { lines, words: WORDS, contexts: CONTEXTS, notices: [] };

  const ranked = [...seen].sort((a, b) => b[1] - a[1]).map(([word]) => word);
  const words = ranked.slice(0, MOST_WORDS);
  const cut = `The table shows the ${MOST_WORDS} most frequent of the ${seen.size} words.`;
  return { lines, words, contexts: words, notices: seen.size > MOST_WORDS ? [cut] : [] };
}

/** No window reaches into the next line.
 * @param {Sentences} sentences @param {number} window
 * @returns {import("../maths/table.js").Table} */
export function countPairs({ lines, words, contexts }, window) {
  const counts = words.map(() => contexts.map(() => 0));
  for (const line of lines) {
    for (const [position, word] of line.entries()) {
      for (const [other, context] of line.entries()) {
        const [row, column] = [words.indexOf(word), contexts.indexOf(context)];
        const isNear = other !== position && Math.abs(other - position) <= window;
        if (isNear && row >= 0 && column >= 0) counts[row][column] += 1;
      }
    }
  }
  return { words, contexts, counts };
}
