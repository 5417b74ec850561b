// The side trips on what a zero means, and on PU-learning.

import { option } from "../choices.js";
import { at, largest, mapCells } from "../maths/table.js";
import { line, plot, text } from "../view/charts.js";
import { choiceSlider } from "../view/controls.js";
import { figure } from "../view/figure.js";
import { grid } from "../view/grid.js";
import { fixed, percent, short, whole } from "../wording.js";
import { onRealText } from "./real-data.js";

export const zeros = onRealText("zeros", ({ tokens, corners }) => {
  const sizes = corners.map(({ size }) => size);
  const size = option("learn_words", sizes, sizes.findLast((each) => each <= 300) ?? sizes[0]);
  const { words, early, late, cells } = corners[sizes.indexOf(size)];
  const [seen, filled, empty] = cells;
  const marked = mapCells(early, (count, place) => !count && at(late, place) > 0);
  const shown = grid({
    label: "Counts in the first half",
    words,
    contexts: words,
    cells: mapCells(early, (count, place) =>
      at(marked, place) ? `0 → ${at(late, place)}` : short(count),
    ),
    heat: mapCells(early, (count) => Math.min(count, 1) / 2),
    marked,
  });
  const share = filled / Math.max(seen + filled, 1);
  return {
    controls: [choiceSlider("Words in the table", "learn_words", sizes, size)],
    figures: [
      figure(
        `${words.length} of them, from frequent to rare. Orange: filled by the second half.`,
        shown,
      ),
    ],
    finding: `Among the ${whole(size)} most frequent words, the first ${whole(tokens)} tokens fill ${whole(seen)} cells and leave ${whole(filled + empty)} zeros. The second half fills ${whole(filled)} of those.`,
    question: {
      text: "Of the cells that the two halves fill between them, what percentage looked like “never together” after the first half?",
      answer: 100 * share,
      within: 1,
      unit: "%",
      working: `${whole(filled)} / (${whole(seen)} + ${whole(filled)}) = ${percent(share)}. Try other sizes: among rare words few zeros fill, and yet much of what can be seen is still to come.`,
      hint: "Divide the cells that only the second half fills by the cells that either half fills.",
      mistakes: [
        [
          (100 * filled) / (filled + empty),
          "That is the share of the zeros that get filled. Divide by the filled cells instead.",
        ],
        [
          (100 * filled) / seen,
          "Divide by the cells that either half fills, and not by the first half's alone.",
        ],
      ],
    },
  };
});

const KINDS = [
  ["positive cells", "blue"],
  ["zeros that will fill", "orange"],
  ["zeros that stay empty", "grey"],
];

export const puLearning = onRealText("pu", ({ edges, fits }) => {
  const labels = fits.map(({ label }) => label);
  const { label, rho, cells, target, means, histograms } =
    fits[labels.indexOf(option("learn_rho", labels, "1/16"))];
  const x = { title: "predicted weight in nats", from: edges[0], to: edges[edges.length - 1] };
  const y = {
    title: "% of the cells of each kind",
    from: 0,
    to: Math.max(105 * largest(histograms), 1),
  };
  const chart = plot({ x, y, width: 440, height: 230 }, (toX, toY) =>
    KINDS.flatMap(([name, colour], kind) => [
      line(
        histograms[kind].map((share, n) => [toX((edges[n] + edges[n + 1]) / 2), toY(100 * share)]),
        `stroke ${colour}`,
      ),
      text(toX(x.to), 24 + 15 * kind, name, `end bold ${colour}`),
    ]),
  );
  const [seen, filled, empty] = means;
  const count = cells[1] + cells[2];
  return {
    controls: [choiceSlider("Weight of a zero", "learn_rho", labels, label)],
    figures: [figure("What the vectors predict for three kinds of cell", chart)],
    finding: `Positive cells average ${fixed(target)}, and are predicted at ${fixed(seen)}. Zeros that the second half will fill get ${fixed(filled)}: ${filled > empty ? "above" : "no higher than"} those that stay empty (${fixed(empty)}).`,
    question: {
      text: `This table has ${whole(count)} zeros. At a weight of ${label}, how many fully trusted cells are they worth?`,
      answer: rho * count,
      within: 0.02 * rho * count,
      working: `${whole(count)} × ${label} = ${whole(rho * count)}, against ${whole(cells[0])} positive cells. Zeros are so many that even a small weight gives them a say.`,
      hint: "Multiply the number of zeros by the weight of each.",
      mistakes: [
        [count / rho, "Each zero counts for less than a trusted cell, so multiply by the weight."],
      ],
    },
  };
});
