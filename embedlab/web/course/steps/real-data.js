// What the library has worked out on a real text: see embedlab/analysis/lesson/real_text.py.

import { choose, chosen, host } from "../choices.js";
import { highestIndex } from "../maths/table.js";
import { slider } from "../view/controls.js";
import { html } from "../view/dom.js";
import { range, stepFigure } from "../wording.js";

/** @typedef {{value: number, low: number, high: number}} Interval */
/** @typedef {{seen: number, sum: number}} Margin A word's count, and its usual row sum. */
/** @typedef {{word: string, seen: number}} Word */

/**
 * @typedef {object} RealData Under the name of each step, what it shows.
 * @property {{lambdas: number[], columns: number, rare: Margin, frequent: Margin, words: Word[], neighbours: Word[][][]}} real
 * @property {{lambdas: number[], sets: RatedSet[]}} ratings
 * @property {{planted: number, top: number, best: number, advice: string, points: PlantedPoint[]}} test
 * @property {{tokens: number, corners: Corner[]}} zeros
 * @property {{size: number, edges: number[], fits: Fit[]}} pu
 * @property {{address?: string, page?: string}} report A file beside the course or, in the app, its HTML.
 * @typedef {{name: string, pairs: number, covered: number, human: number[], steps: RatedStep[]}} RatedSet
 * @typedef {{rho: Interval, verdict: string, cosine: number[]}} RatedStep
 * @typedef {{lambda: number, rank: Interval, found: number, verdict: string, preview: boolean}} PlantedPoint
 * @typedef {{size: number, cells: number[], words: string[], early: number[][], late: number[][]}} Corner
 * @typedef {{label: string, rho: number, cells: number[], target: number, means: number[], histograms: number[][]}} Fit
 */

const DEFAULT_LAMBDA = 1e-4;

/** @type {Partial<RealData> | undefined} */
let own;

/** The app sends a step's data when they are ready. On its own, the page holds them all. */
export function realData() {
  own ??= JSON.parse(document.getElementById("data")?.textContent ?? "{}");
  return host()?.data ?? own ?? {};
}

/** Make a step of a function of its data.
 * @template {keyof RealData} Name
 * @param {Name} name @param {(data: RealData[Name]) => import("./material.js").Scene} show
 * @returns {() => import("./material.js").Scene} */
export function onRealText(name, show) {
  return () => {
    const data =
      /** @type {(RealData[Name] & {problem?: string, source?: string, description?: string}) | undefined} */ (
        realData()[name]
      );
    if (!data)
      return { finding: "This step's numbers are being worked out on the sidebar's corpus." };
    if (data.problem) return { problem: data.problem };
    const about = html(
      "details",
      {},
      html("summary", {}, `The real text: ${data.source}`),
      data.description,
    );
    return { notes: [about], ...show(data) };
  };
}

/** Where a λ lies on an axis of decades. Zero stands one decade below the smallest.
 * @param {number} lambda */
export const decadeOf = (lambda) => (lambda > 1e-7 ? Math.log10(lambda) : -7);

/** The corpus's λ, which the app's other pages share, at the nearest of these values.
 * @param {number[]} lambdas */
export function corpusLambda(lambdas) {
  const named = Number(chosen("lambda", String(DEFAULT_LAMBDA)));
  const wanted = decadeOf(named >= 0 ? named : DEFAULT_LAMBDA);
  const index = highestIndex(lambdas.map((value) => -Math.abs(decadeOf(value) - wanted)));
  const move = (/** @type {number} */ n) => choose({ lambda: Number(lambdas[n].toPrecision(3)) });
  return {
    index,
    lambda: lambdas[index],
    move,
    control: slider("λ for the corpus", lambdas.map(stepFigure), index, move),
  };
}

/** @type {import("../view/charts.js").Axis} */
export const LAMBDA_AXIS = {
  title: "λ",
  from: -7.2,
  to: 0.2,
  ticks: range(8, -7).map((decade, n) => [
    decade,
    ["0", "10⁻⁶", "10⁻⁵", "10⁻⁴", "10⁻³", "0.01", "0.1", "1"][n],
  ]),
};
