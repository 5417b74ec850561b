// From text to counts.

import { choose } from "../choices.js";
import { draftOf } from "../input/draft.js";
import { countPairs, EXAMPLE, readSentences } from "../input/sentences.js";
import { chosenText, chosenWindow, tableName, WINDOWS } from "../input/tables.js";
import { at, highest, largest, mapCells } from "../maths/table.js";
import { button, slider } from "../view/controls.js";
import { html } from "../view/dom.js";
import { figure } from "../view/figure.js";
import { grid } from "../view/grid.js";
import { counted, Problem, pairName, quoted } from "../wording.js";
import { cellName, firstCell, pickedCell } from "./material.js";

/** @typedef {import("../input/sentences.js").Sentences} Sentences */

/** @returns {import("./material.js").Scene} */
export function counts() {
  const window = chosenWindow();
  // Edits to the old counts would hide the new ones.
  const widen = (/** @type {number} */ n) =>
    choose({ learn_window: WINDOWS[n], learn_edited_sentences: null });
  const controls = [
    slider(
      "Window",
      WINDOWS.map((size) => counted(size, "word")),
      window - 1,
      widen,
    ),
  ];
  try {
    const sentences = readSentences(chosenText());
    return { controls, notes: [textEditor(sentences.notices)], ...countedText(sentences, window) };
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return { controls, notes: [textEditor([])], problem: error.message };
  }
}

/** @param {Sentences} sentences @param {number} window */
function countedText(sentences, window) {
  const [narrower, table, wider] = [-1, 0, 1].map((more) => countPairs(sentences, window + more));
  const picked = pickedCell(table, firstCell(table), "learn_pair");
  const shown = grid({
    ...draftOf(table),
    label: "Counts",
    heat: mapCells(table.counts, (count) => count / Math.max(largest(table.counts), 1)),
    marked: mapCells(
      table.counts,
      (count, place) => window > 1 && count > at(narrower.counts, place),
    ),
    picked,
    onPick: (place) => choose({ learn_pair: cellName(place) }),
  });
  const [word, context] = [table.words[picked[0]], table.contexts[picked[1]]];
  const growth = mapCells(wider.counts, (count, place) => count - at(table.counts, place));
  const asked = highest(growth);
  const [now, then] = [at(table.counts, asked), at(wider.counts, asked)];
  const grown = window > 1 ? ` The orange cells have grown since a window of ${window - 1}.` : "";
  return {
    figures: [
      figure("Counts", shown),
      figure(`The lines with ${quoted(word)}`, windows(sentences, word, context, window)),
    ],
    finding: `Within ${counted(window, "word")} of ${quoted(word)}, ${quoted(context)} stands ${counted(at(table.counts, picked), "time")}.${grown}`,
    /** @type {import("../input/answers.js").Question} */
    question: {
      text: `With a window of ${window + 1}, what would the cell of ${pairName(table, asked)} hold?`,
      answer: then,
      working: `It holds ${now} now, and gains ${then - now} from places exactly ${window + 1} words away: ${then}.`,
      hint: "Pick that cell to see its lines, and look one word beyond each shaded place.",
      mistakes: [
        [now, "That is what it holds now. A wider window reaches more words."],
        [then - now, "That is what the cell gains. The nearer words still count."],
      ],
    },
  };
}

/** The word's lines, with its windows shaded.
 * @param {Sentences} sentences @param {string} word @param {string} context @param {number} window */
function windows({ lines }, word, context, window) {
  /** @param {string[]} line @param {number} position */
  const kindOf = (line, position) => {
    const reached = line.some(
      (other, n) => other === word && n !== position && Math.abs(n - position) <= window,
    );
    if (reached && line[position] === context) return "within counted";
    if (line[position] === word) return "bold";
    return reached ? "within" : "soft";
  };
  const drawn = lines
    .filter((line) => line.includes(word))
    .map((line) =>
      html(
        "div",
        { dir: "auto" },
        line.flatMap((token, n) => [html("span", { class: kindOf(line, n) }, token), " "]),
      ),
    );
  return html("div", { class: "windows" }, drawn);
}

/** @param {string[]} notices */
function textEditor(notices) {
  const retype = (/** @type {string} */ text) =>
    choose({
      learn_text: text === EXAMPLE ? null : text,
      learn_edited_sentences: null,
      learn_pair: null,
      // A pasted table is not pushed aside unasked.
      ...(tableName() === "yours" ? {} : { learn_table: null, learn_cell: null }),
    });
  const area = html(
    "textarea",
    { rows: 8, dir: "auto", oninput: ({ target }) => retype(target.value) },
    chosenText(),
  );
  return html(
    "div",
    {},
    html("p", { class: "notice", role: "status" }, notices.join(" ")),
    html(
      "details",
      {},
      html("summary", {}, "Read the whole text, or type your own…"),
      html("label", {}, "Your sentences, one a line", area),
    ),
    chosenText() !== EXAMPLE && button("Go back to the example", () => retype(EXAMPLE), "quiet"),
    tableName() !== "sentences" &&
      button(
        "Use these counts in the next steps",
        () => choose({ learn_table: null, learn_cell: null }),
        "quiet",
      ),
  );
}
