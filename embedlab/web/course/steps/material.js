// What the steps on small tables share: the chosen table, its picked cell, λ and the unit.

import { choose, chosen, option } from "../choices.js";
import { UNITS } from "../input/answers.js";
import { asText, draftOf, noticesOf, problemsOf, valuesOf } from "../input/draft.js";
import {
  chosenDraft,
  credit,
  isEdited,
  isExample,
  PRESETS,
  saveEdits,
  tableName,
  titles,
} from "../input/tables.js";
import {
  at,
  cellOf,
  columnSums,
  highest,
  largest,
  mapCells,
  pmi,
  ppmi,
  rowSums,
  strongest,
} from "../maths/table.js";
import { neighbours } from "../maths/vectors.js";
import { fan } from "../view/charts.js";
import { button, choiceSlider, menu } from "../view/controls.js";
import { html } from "../view/dom.js";
import { figure, formula } from "../view/figure.js";
import { grid } from "../view/grid.js";
import { fixed, Problem, pairName, quoted, range, short } from "../wording.js";

/** @typedef {import("../maths/table.js").Table} Table */
/** @typedef {import("../maths/table.js").Matrix} Matrix */
/** @typedef {import("../maths/table.js").Place} Place */
/** @typedef {import("../maths/table.js").Cell} Cell */
/** @typedef {import("../view/grid.js").Grid} Grid */

/**
 * @typedef {object} Scene What a step shows beside its reading.
 * @property {import("../view/dom.js").Child[]} [controls]
 * @property {Element[]} [figures]
 * @property {string} [finding] One computed sentence.
 * @property {string} [credit] Where its table comes from, if that is not the chosen one.
 * @property {string} [problem] Stands in place of the finding.
 * @property {import("../input/answers.js").Question} [question]
 * @property {import("../view/dom.js").Child[]} [notes]
 */

const LAMBDAS = range(31).map((tenths) => tenths / 10);
/** “tea” with “hot”, which the reading works through. @type {Place} */
const EXAMPLE_CELL = [2, 2];

export const unit = () => option("learn_unit", ["bits", "nats"], "bits");
export const logName = () => (unit() === "bits" ? "log₂" : "ln");
/** @param {number} nats */
export const inUnit = (nats) => nats / UNITS[unit()];
/** @param {number} nats */
export const withUnit = (nats) => `${fixed(inUnit(nats))} ${unit()}`;

export const tableLambda = () => option("learn_lambda", LAMBDAS, 1);
export const lambdaSlider = () => choiceSlider("λ", "learn_lambda", LAMBDAS, tableLambda());

/** A link gives a cell as its row and column, counted from 1.
 * @param {Table} table @param {Place} fallback @returns {Place} */
export function pickedCell({ counts }, fallback, name = "learn_cell") {
  const [row, column] = chosen(name)
    .split("-")
    .map((part) => Number(part) - 1);
  return counts[row]?.[column] === undefined ? fallback : [row, column];
}

/** @param {Place} place */
export const cellName = ([row, column]) => `${row + 1}-${column + 1}`;

/** @param {Place} place */
const pick = (place) => choose({ learn_cell: cellName(place) });

/** The cell that a step opens with. @param {Table} table */
export const firstCell = ({ counts }) => (isExample() ? EXAMPLE_CELL : strongest(counts));

/** A cell to ask about: well filled, and not the one that the page works out at first.
 * @param {Table} table */
export function askedCell(table) {
  const [weights, shown] = [ppmi(table.counts), cellName(firstCell(table))];
  const merit = mapCells(table.counts, (count, place) => {
    if (!count) return -1;
    return cellName(place) === shown ? 0 : count * (at(weights, place) + 0.01);
  });
  return highest(merit);
}

/** Make a step of a function that needs a sound table. A faulty one is shown for mending.
 * @param {(table: Table) => Scene} show @returns {() => Scene} */
export function onTable(show) {
  return () => {
    try {
      const draft = chosenDraft();
      const table = { words: draft.words, contexts: draft.contexts, counts: valuesOf(draft) };
      const fault = faultOf(table, problemsOf(draft));
      if (fault) {
        const figures = [
          editor({ problems: problemsOf(draft), picked: pickedCell(table, [0, 0]) }),
        ];
        return { figures, problem: fault, notes: [source([])] };
      }
      const scene = show(table);
      const notes = [source([...noticesOf(draft), ...emptyLines(table)], scene.credit)];
      return { ...scene, notes };
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      return { problem: error.message, notes: [source([])] };
    }
  };
}

/** @param {Table} table @param {string[][]} problems */
function faultOf(table, problems) {
  const place = highest(mapCells(problems, (problem) => (problem ? 1 : 0)));
  if (at(problems, place))
    return `Mend the cell of ${pairName(table, place)}. ${at(problems, place)}`;
  return largest(table.counts)
    ? ""
    : "Every count is 0, so there are no probabilities. Type a count.";
}

/** @param {Table} table */
function emptyLines({ words, contexts, counts }) {
  const rows = words.filter((_, n) => !rowSums(counts)[n]).map((name) => `row ${quoted(name)}`);
  const columns = contexts
    .filter((_, n) => !columnSums(counts)[n])
    .map((name) => `column ${quoted(name)}`);
  return [...rows, ...columns]
    .slice(0, 3)
    .map((line) => `The ${line} has only zeros, so it has no PMI and its weights are 0.`);
}

/** Where the table comes from, how it was read, and the way to another. @param {string[]} notices */
function source(notices, origin = credit()) {
  const paste = html(
    "textarea",
    {
      rows: 6,
      wrap: "off",
      placeholder: asText(draftOf(PRESETS.apricot.table)),
      oninput: ({ target }) =>
        choose({
          learn_counts: target.value || null,
          learn_table: "yours",
          learn_edited_yours: null,
          learn_cell: null,
        }),
    },
    chosen("learn_counts"),
  );
  const headers = [["", "Detected"], ...["0", "1", "2", "3"].map((lines) => [lines, lines])];
  const menus = [
    menu("Table", titles(), tableName(), (name) => choose({ learn_table: name, learn_cell: null })),
    menu(
      "Unit",
      [
        ["bits", "bits"],
        ["nats", "nats"],
      ],
      unit(),
      (name) => choose({ learn_unit: name }),
    ),
    tableName() === "yours" &&
      menu("Header lines", headers, chosen("learn_header"), (lines) =>
        choose({ learn_header: lines || null, learn_edited_yours: null }),
      ),
  ];
  const back = () => {
    const names = [
      "learn_table",
      "learn_text",
      "learn_window",
      "learn_edited_sentences",
      "learn_cell",
    ];
    choose(Object.fromEntries(names.map((name) => [name, null])));
  };
  return html(
    "div",
    {},
    html("p", { class: "notice", role: "status" }, notices.join(" ")),
    html("p", {}, isEdited() && button("Undo edits", () => saveEdits(null))),
    html(
      "details",
      {},
      html("summary", {}, `${origin} Use another table…`),
      html("div", { class: "controls" }, menus),
      html(
        "label",
        {},
        "Paste your table: contexts on the first line, then a word and its counts on each line",
        paste,
      ),
    ),
    !isExample() &&
      html(
        "p",
        { class: "soft" },
        "The reading describes the example's table. ",
        button("Go back to the example", back, "quiet"),
      ),
  );
}

/** @param {Partial<Grid>} look */
function editor(look) {
  const draft = chosenDraft();
  /** @param {Place} place @param {string} text */
  const onEdit = (place, text) => {
    const cells = mapCells(draft.cells, (cell, other) =>
      cellName(other) === cellName(place) ? text : cell,
    );
    saveEdits({ ...draft, cells });
    pick(place);
  };
  return figure("Counts", grid({ ...draft, label: "Counts", onPick: pick, onEdit, ...look }));
}

/** The counts, to pick from and to edit. @param {Table} table @param {Place} picked */
export const countsFigure = (table, picked) =>
  editor({ picked, sums: { of: table.counts, write: short } });

/** Counts that a step has made, which cannot be edited.
 * @param {Table} table @param {boolean[][]} [marked] */
export function plainCounts(table, marked) {
  const sums = { of: table.counts, write: short };
  return figure("Counts", grid({ ...draftOf(table), label: "Counts", marked, sums }));
}

/** @param {string} caption @param {Table} table @param {Matrix} nats
 * @param {Partial<Grid>} look @param {number} top The weight with the deepest colour. */
export function weightsFigure(caption, table, nats, look, top = largest(nats)) {
  const cells = mapCells(nats, (weight) => (Math.abs(weight) < 1e-9 ? "0" : fixed(inUnit(weight))));
  const heat = mapCells(nats, (weight) => Math.min(Math.max(weight / (top || 1), 0), 1));
  return figure(
    caption,
    grid({ ...table, label: caption, cells, heat, onPick: look.picked && pick, ...look }),
  );
}

/** @param {Table} table @param {Matrix} vectors @param {number} row */
export function nearestWords({ words }, vectors, row) {
  return neighbours(vectors, row).map((other) => ({ ...other, word: words[other.row] }));
}

/** @param {Table} table @param {Matrix} vectors @param {number} row */
export function fanFigure(table, vectors, row) {
  return figure("Cosines", fan(table.words[row], nearestWords(table, vectors, row)));
}

/** @param {Table} table @param {Matrix} vectors @param {number} row */
export function nearestSentence(table, vectors, row) {
  const [nearest] = nearestWords(table, vectors, row);
  const word = quoted(table.words[row]);
  if (nearest.cosine < 1e-9) return `No other word shares a weighted context with ${word}.`;
  return `The nearest word to ${word} is ${quoted(nearest.word)}, with a cosine of ${fixed(nearest.cosine)}.`;
}

/** @param {Table} table @param {Place} place */
export function pmiFormula({ counts }, place, lambda = 0) {
  const cell = cellOf(counts, place, lambda);
  const share = (/** @type {number} */ count) => `${short(count)}/${short(cell.total)}`;
  const ratio = Math.exp(pmi(cell));
  return formula(
    lambda ? "The picked cell, with λ added" : "The picked cell",
    ["PMI"],
    [logName(), ["P(w, c)", "P(w) P(c)"]],
    [logName(), [share(cell.together), `${share(cell.word)} × ${share(cell.context)}`]],
    ...(Number.isNaN(ratio)
      ? [["undefined"]]
      : [[`${logName()} ${Number(ratio.toPrecision(4))}`], [withUnit(pmi(cell))]]),
  );
}
