// Smoothing on a real text, the two ways to tell whether it helped, and the report.

import { choose, option } from "../choices.js";
import { highestIndex } from "../maths/table.js";
import { dot, line, plot, text } from "../view/charts.js";
import { button, menu } from "../view/controls.js";
import { html, svg } from "../view/dom.js";
import { figure } from "../view/figure.js";
import { brief, counted, fixed, percent, range, rounded, stepName, whole } from "../wording.js";
import { corpusLambda, decadeOf, LAMBDA_AXIS, onRealText } from "./real-data.js";

/** @typedef {import("./real-data.js").Word} Word */
/** @typedef {import("./real-data.js").RatedSet} RatedSet */
/** @typedef {import("./real-data.js").PlantedPoint} PlantedPoint */

/** @type {Record<string, string>} */
const VERDICTS = {
  better: "better than with no smoothing, by more than noise",
  worse: "worse than with no smoothing, by more than noise",
  "within noise": "the same as with no smoothing, within noise",
};

/** @param {number} seen */
const wordSeen = (seen) => (seen === 1 ? "word seen once" : `word seen ${whole(seen)} times`);

export const realText = onRealText(
  "real",
  ({ lambdas, columns, rare, frequent, words, neighbours }) => {
    const { index, lambda, control } = corpusLambda(lambdas);
    /** @param {number} sum @param {number} added */
    const madeUp = (sum, added) => (added * columns) / (sum + added * columns);
    const y = { title: "% of the row sum that is λ", from: 0, to: 100 };
    const chart = plot({ x: LAMBDA_AXIS, y, width: 300, height: 220, left: 44 }, (toX, toY) =>
      [rare, frequent].flatMap(({ seen, sum }, n) => {
        const colour = ["orange", "blue"][n];
        const curve = range(71, -70).map((tenth) => [
          toX(tenth / 10),
          toY(100 * madeUp(sum, 10 ** (tenth / 10))),
        ]);
        return [
          line(curve, `stroke ${colour}`),
          dot(toX(decadeOf(lambda)), toY(100 * madeUp(sum, lambda)), `fill ${colour}`, 5),
          text(toX(-7.1), toY(91 - 9 * n), `seen ${whole(seen)}×`, `bold ${colour}`),
        ];
      }),
    );
    const halfway = rare.sum / columns;
    const lists = neighbourTable(words, neighbours[index]);
    return {
      controls: [control],
      figures: [
        figure("How much of a word is made up", chart),
        figure(`Some rare words' neighbours at ${stepName(lambda)}`, lists),
      ],
      finding: `A ${wordSeen(rare.seen)} has a row sum of ${brief(rare.sum)}. With ${stepName(lambda)}, smoothing adds λ × ${whole(columns)} = ${brief(lambda * columns)}, which makes up ${percent(madeUp(rare.sum, lambda))} of the new sum.`,
      question: {
        text: `At which λ would smoothing make up exactly half of the row sum of a ${wordSeen(rare.seen)}?`,
        answer: halfway,
        within: 0.1 * halfway,
        working: `λ × ${whole(columns)} must equal ${brief(rare.sum)}, so λ = ${brief(rare.sum)} / ${whole(columns)} = ${brief(halfway)}.`,
        hint: "The row gains λ once for every column. When does that equal what was really counted?",
        mistakes: [
          [halfway / 2, "Half of the new sum is as much as the whole of the old one."],
          [rare.sum, "That is what the whole row must gain. It is shared among all the columns."],
        ],
      },
    };
  },
);

/** @param {Word[]} words @param {Word[][]} lists */
function neighbourTable(words, lists) {
  /** @param {string} tag @param {Word} each */
  const cell = (tag, { word, seen }) =>
    html(tag, {}, html("bdi", {}, word), " ", html("small", { class: "soft" }, `${whole(seen)}×`));
  const head = html(
    "tr",
    {},
    ["Word, and times seen", "Nearest", "Second"].map((name) => html("th", { scope: "col" }, name)),
  );
  const rows = words.map((word, n) =>
    html(
      "tr",
      {},
      cell("th", word),
      lists[n].map((near) => cell("td", near)),
    ),
  );
  return html("table", { class: "list" }, html("thead", {}, head), html("tbody", {}, rows));
}

export const ratings = onRealText("ratings", ({ lambdas, sets }) => {
  const { index, lambda, control } = corpusLambda(lambdas);
  const names = sets.map(({ name }) => name);
  const biggest = names[highestIndex(sets.map(({ pairs }) => pairs))];
  const set = sets[names.indexOf(option("learn_set", names, biggest))];
  const { rho, verdict } = set.steps[index];
  const width = Number(rounded(rho.high)) - Number(rounded(rho.low));
  const compared = lambda ? ` At ${stepName(lambda)} it is ${VERDICTS[verdict]}.` : "";
  return {
    controls: [
      control,
      menu(
        "Test set",
        names.map((name) => [name, name]),
        set.name,
        (name) => choose({ learn_set: name }),
      ),
    ],
    figures: [
      figure(
        set.human.length < set.covered
          ? `${set.human.length} pairs of ${set.name}`
          : `The ${whole(set.covered)} pairs of ${set.name} whose words the text has`,
        rankAgainstRank(set, index),
      ),
      figure("Each test set's ρ and interval", intervals(sets, set, index)),
    ],
    finding: `On the ${whole(set.pairs)} pairs of ${set.name}, ρ is ${fixed(rho.value)}, but anything from ${fixed(rho.low)} to ${fixed(rho.high)} is plausible.${compared}`,
    question: {
      text: `This interval is ${fixed(width)} wide. About how many pairs would make it a third as wide?`,
      answer: 9 * set.pairs,
      within: 0.5 * set.pairs,
      working: `The width falls with the square root of the number of pairs, so it takes 3² = 9 times as many: ${whole(9 * set.pairs)}.`,
      hint: "Four times the pairs halve the interval. How many times the pairs divide it by three?",
      mistakes: [
        [3 * set.pairs, "Three times the pairs divide the width by only √3."],
        [6 * set.pairs, "Halving takes 2² times the pairs, and not 2 × 2 for each step."],
      ],
    },
  };
});

/** @param {RatedSet} set @param {number} index */
function rankAgainstRank({ human, steps }, index) {
  const most = Math.max(...human, ...steps.flatMap(({ cosine }) => cosine));
  const [x, y] = ["rank by people (1 is most alike)", "rank by cosine"].map((title) => ({
    title,
    from: 0,
    to: most,
  }));
  return plot({ x, y, width: 300, height: 220, left: 56 }, (toX, toY) => {
    const marks = human.map(
      (rank, n) => `M${toX(rank).toFixed(1)} ${toY(steps[index].cosine[n]).toFixed(1)}h.1`,
    );
    return [
      line(
        [
          [toX(0), toY(0)],
          [toX(most), toY(most)],
        ],
        "axis dashed",
      ),
      svg("path", { d: marks.join(""), class: "points blue" }),
    ];
  });
}

/** @param {RatedSet[]} sets @param {RatedSet} picked @param {number} index */
function intervals(sets, picked, index) {
  const all = sets.flatMap(({ steps }) => steps.map(({ rho }) => rho));
  const x = {
    title: "Spearman's ρ",
    from: Math.min(0, ...all.map(({ low }) => low)),
    to: Math.max(0.1, ...all.map(({ high }) => high)),
  };
  /** @type {[number, string][]} */
  const ticks = sets.map(({ name, pairs }, n) => [n, `${name} (${whole(pairs)})`]);
  const y = { title: "test set (pairs)", from: sets.length - 0.5, to: -0.5, ticks };
  return plot({ x, y, width: 350, height: 220, left: 150 }, (toX, toY) =>
    sets.flatMap((set, n) => {
      const { value, low, high } = set.steps[index].rho;
      const colour = set === picked ? "blue" : "grey";
      return [
        line(
          [
            [toX(low), toY(n)],
            [toX(high), toY(n)],
          ],
          `stroke ${colour}`,
        ),
        dot(toX(value), toY(n), `fill ${colour}`),
      ];
    }),
  );
}

export const plantedTest = onRealText("test", ({ planted, top, best, advice, points }) => {
  const lambdas = points.map(({ lambda }) => lambda);
  const { index, lambda, move, control } = corpusLambda(lambdas);
  const [plain, point] = [points[0], points[index]];
  const rank = `the source's typical rank is ${whole(point.rank.value)}`;
  const result = lambda
    ? `At ${stepName(lambda)} ${rank}, against ${whole(plain.rank.value)}: ${VERDICTS[point.verdict]}${point.preview ? " (a close approximation)" : ""}.`
    : `With no smoothing ${rank}. That is what λ has to beat.`;
  const found = Math.round(planted * plain.found);
  return {
    controls: [control, button("Go to the best λ", () => move(lambdas.indexOf(best)))],
    figures: [
      figure(
        "Rank 1, the best, is at the top. The band is the 95% interval of the change.",
        rankCurve(points, index),
      ),
    ],
    finding: `${result} ${advice}`,
    question: {
      text: `With no smoothing, ${percent(plain.found, 1)} of the ${whole(planted)} planted words have their source among their ${top} nearest words. How many do not?`,
      answer: planted - found,
      within: Math.max(1, 0.005 * planted),
      working: `${whole(planted)} × (1 − ${fixed(plain.found, 3)}) ≈ ${whole(planted - found)}. At ${stepName(best)}, ${counted(Math.round(planted * (1 - points[lambdas.indexOf(best)].found)), "word")} are still lost. Smoothing can make a chance meeting count for less, but it cannot supply the sightings that a word lacks.`,
      hint: "Take the share that is not found, and multiply it by the number of planted words.",
      mistakes: [
        [found, "That many are found. The question asks for the others."],
        [100 * (1 - plain.found), "That is the percentage. How many words is it?"],
      ],
    },
  };
});

/** @param {PlantedPoint[]} points @param {number} index */
function rankCurve(points, index) {
  const ends = points.flatMap(({ rank }) => [Math.log(rank.low), Math.log(rank.high)]);
  const [from, to] = [Math.min(...ends) - 0.1, Math.max(...ends) + 0.1];
  const multiples = to - from > 2 ? [1, 3] : [1, 1.5, 2, 3, 5, 7];
  const round = range(6).flatMap((decade) => multiples.map((multiple) => multiple * 10 ** decade));
  /** @type {[number, string][]} */
  const ticks = round
    .filter((rank) => Math.log(rank) > from && Math.log(rank) < to)
    .map((rank) => [Math.log(rank), brief(rank)]);
  const y = { title: "typical rank of the source", from: to, to: from, ticks };
  return plot({ x: LAMBDA_AXIS, y, width: 440, height: 230, left: 58 }, (toX, toY) => {
    const curve = (/** @type {"value" | "low" | "high"} */ end) =>
      points.map(({ lambda, rank }) => [toX(decadeOf(lambda)), toY(Math.log(rank[end]))]);
    const [[, level], [x, height]] = [curve("value")[0], curve("value")[index]];
    return [
      line([...curve("low"), ...curve("high").reverse()], "tint blue"),
      line(
        [
          [toX(-7), level],
          [toX(0.2), level],
        ],
        "axis dashed",
      ),
      text(toX(-7), level + 14, "no smoothing", "soft"),
      line(curve("value"), "stroke blue"),
      dot(x, height, "fill orange", 5),
    ];
  });
}

export const report = onRealText("report", ({ address, page }) => {
  const frame = html("iframe", {
    src: address,
    srcdoc: page,
    title: "The report",
    class: "report",
  });
  const link = html(
    "a",
    { href: address, target: "_blank" },
    "Open the report in a tab of its own",
  );
  return { figures: [frame], notes: [address && link] };
});
