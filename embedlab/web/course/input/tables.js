// The tables on offer: the text's counts, some presets and a pasted one, each with its own edits.

import { choose, chosen, option } from "../choices.js";
import { asText, draftOf } from "./draft.js";
import { readPasted } from "./paste.js";
import { countPairs, EXAMPLE, readSentences } from "./sentences.js";

/** @typedef {import("./draft.js").Draft} Draft */

export const WINDOWS = [1, 2, 3, 4, 5];

const BOOK = "Counts from Jurafsky and Martin, Speech and Language Processing";

/** @param {string} words @param {string} contexts @param {string} counts Rows end in commas. */
function table(words, contexts, counts) {
  const rows = counts.split(", ").map((row) => row.split(" ").map(Number));
  return { words: words.split(" "), contexts: contexts.split(" "), counts: rows };
}

/** @type {Record<string, {credit: string, table: import("../maths/table.js").Table}>} */
export const PRESETS = {
  cherry: {
    credit: BOOK,
    table: table(
      "cherry strawberry digital information",
      "computer data result pie sugar",
      "2 8 9 442 25, 0 0 1 60 19, 1670 1683 85 5 4, 3325 3982 378 5 13",
    ),
  },
  apricot: {
    credit: BOOK,
    table: table(
      "apricot pineapple digital information",
      "computer data pinch result sugar",
      "0 0 1 0 1, 0 0 1 0 1, 2 1 0 1 0, 1 6 0 4 0",
    ),
  },
  diagonal: {
    credit: "Invented counts: two rare words and a frequent one",
    table: table("yak kayak the", "wool paddle of", "1 0 0, 0 1 0, 0 0 100"),
  },
  village: {
    credit: "Counted in toy.txt, a story that comes with embedlab",
    table: table(
      "cat dog girl boy king queen",
      "sleeps feeds reads rides crown castle",
      "3 1 0 0 0 0, 4 1 0 0 0 0, 0 1 1 1 0 0, 0 1 1 1 0 0, 0 0 1 1 2 2, 0 0 0 1 2 2",
    ),
  },
};

/** The name in the link, and the title, of each table. */
export function titles() {
  const presets = Object.keys(PRESETS).map((name) => [name, name[0].toUpperCase() + name.slice(1)]);
  const pasted = chosen("learn_counts").trim() ? [["yours", "Yours"]] : [];
  return [["sentences", "From step 1"], ...pasted, ...presets];
}

export const tableName = () =>
  option(
    "learn_table",
    titles().map(([name]) => name),
    "sentences",
  );
export const chosenText = () => chosen("learn_text", EXAMPLE);
export const chosenWindow = () => option("learn_window", WINDOWS, 1);

const editsName = () => `learn_edited_${tableName()}`;
export const isEdited = () => chosen(editsName()) !== "";

/** Whether the table is the one that the reading describes. */
export function isExample() {
  const isUntouched = chosenText() === EXAMPLE && chosenWindow() === 1 && !isEdited();
  return tableName() === "sentences" && isUntouched;
}

/** Whether the reader has pasted the table, or typed its sentences. */
export function isOwn() {
  return tableName() === "yours" || (tableName() === "sentences" && chosenText() !== EXAMPLE);
}

export function credit() {
  const source = tableName() === "yours" ? "Your own table" : "Counted in the sentences of step 1";
  return `${PRESETS[tableName()]?.credit ?? source}${isEdited() ? ", with edits" : ""}.`;
}

/** @returns {Draft} */
export function chosenDraft() {
  return isEdited() ? readPasted(chosen(editsName())) : unedited();
}

/** @returns {Draft} */
function unedited() {
  if (tableName() === "sentences") {
    return draftOf(countPairs(readSentences(chosenText()), chosenWindow()));
  }
  if (tableName() !== "yours") return draftOf(PRESETS[tableName()].table);
  const headerLines = option("learn_header", [0, 1, 2, 3], -1);
  return readPasted(chosen("learn_counts"), headerLines < 0 ? null : headerLines);
}

/** A null undoes the edits. @param {Draft | null} edited */
export function saveEdits(edited) {
  const differs = edited && asText(edited) !== asText(unedited());
  choose({ [editsName()]: differs ? asText(edited) : null });
}
