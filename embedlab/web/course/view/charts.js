// The course's charts, as SVG. Their colours come from the style sheet, by class.

import { brief, fixed, range } from "../wording.js";
import { svg } from "./dom.js";

/** @typedef {{title: string, from: number, to: number, ticks?: [number, string][]}} Axis */
/** @typedef {(value: number) => number} Scale */

const MARGIN = { left: 48, right: 12, top: 12, bottom: 38 };
const LINE_HEIGHT = 13;

/** @param {string} label @param {number} width @param {number} height @param {Element[]} shapes */
export function picture(label, width, height, shapes) {
  const size = {
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    style: `width: ${width / 16}rem`,
  };
  return svg("svg", { ...size, role: "img", "aria-label": label }, shapes);
}

/** @param {number} x @param {number} y @param {string} words */
export const text = (x, y, words, kind = "") => svg("text", { x, y, class: kind }, words);

/** @param {number[][]} points @param {string} kind */
export function line(points, kind) {
  const d = `M${points.map((point) => point.map((value) => value.toFixed(1))).join("L")}`;
  return svg("path", { d, class: kind });
}

/** @param {number} cx @param {number} cy @param {string} kind */
export const dot = (cx, cy, kind, r = 4) => svg("circle", { cx, cy, r, class: kind });

/** @param {number} x @param {number} y @param {number} width @param {number} height
 * @param {string} kind */
export const box = (x, y, width, height, kind) => svg("rect", { x, y, width, height, class: kind });

/** Round values between an axis's ends. @param {Axis} axis @returns {[number, string][]} */
function roundTicks({ from, to }) {
  const [low, high] = [Math.min(from, to), Math.max(from, to)];
  const decade = 10 ** Math.floor(Math.log10((high - low) / 5));
  const step = decade * ([1, 2, 5].find((size) => (high - low) / (size * decade) <= 5) ?? 10);
  const values = range(7, Math.ceil(low / step)).map((n) => n * step + 0);
  return values
    .filter((value) => value <= high + 1e-9)
    .map((value) => [value, brief(value).replace("-", "−")]);
}

/** Two titled axes, and what `draw` puts between them.
 * @param {{x: Axis, y: Axis, width?: number, height?: number, left?: number}} frame
 * @param {(x: Scale, y: Scale) => Element[]} draw */
export function plot({ x, y, width = 360, height = 220, left = MARGIN.left }, draw) {
  const [right, top, bottom] = [width - MARGIN.right, MARGIN.top, height - MARGIN.bottom];
  /** @type {Scale} */
  const toX = (value) => left + ((value - x.from) / (x.to - x.from)) * (right - left);
  /** @type {Scale} */
  const toY = (value) => bottom - ((value - y.from) / (y.to - y.from)) * (bottom - top);
  const yTitle = { transform: `translate(12 ${(top + bottom) / 2}) rotate(-90)`, class: "middle" };
  return picture(`${y.title} against ${x.title}`, width, height, [
    ...(y.ticks ?? roundTicks(y)).flatMap(([value, label]) => [
      line(
        [
          [left, toY(value)],
          [right, toY(value)],
        ],
        "rule",
      ),
      text(left - 5, toY(value) + 4, label, "end soft"),
    ]),
    ...(x.ticks ?? roundTicks(x)).map(([value, label]) =>
      text(toX(value), bottom + 15, label, "middle soft"),
    ),
    line(
      [
        [left, bottom],
        [right, bottom],
      ],
      "axis",
    ),
    text((left + right) / 2, height - 5, x.title, "middle"),
    svg("text", yTitle, y.title),
    ...draw(toX, toY),
  ]);
}

/** Heights for labels, each as near to its own as leaves a line for every other.
 * @param {number[]} wanted @param {number} lowest */
export function spread(wanted, lowest) {
  const placed = [...wanted];
  let limit = lowest;
  for (const n of range(wanted.length).sort((a, b) => wanted[b] - wanted[a])) {
    placed[n] = Math.min(wanted[n], limit);
    limit = placed[n] - LINE_HEIGHT;
  }
  return placed;
}

/** One word as a level arrow, and its nearest words at their true angles to it.
 * @param {string} word @param {{word: string, cosine: number}[]} nearest */
export function fan(word, nearest) {
  const [left, bottom, radius] = [6, 154, 98];
  const shown = nearest.slice(0, 5);
  const tips = shown.map(({ cosine }) => {
    const angle = Math.acos(Math.min(Math.max(cosine, 0), 1));
    return [left + radius * Math.cos(angle), bottom - radius * Math.sin(angle)];
  });
  const heights = spread(
    tips.map(([, y]) => y - 4),
    bottom - LINE_HEIGHT + 4,
  );
  const arrows = shown.flatMap((other, n) => [
    line([[left, bottom], tips[n]], n === 0 ? "stroke orange" : "axis"),
    dot(tips[n][0], tips[n][1], n === 0 ? "fill orange" : "fill grey", 3),
    text(
      tips[n][0] + 6,
      heights[n],
      `\u2068${other.word}\u2069 ${fixed(other.cosine)}`,
      n === 0 ? "bold" : "",
    ),
  ]);
  const label = `Cosines with ${word}: ${shown.map((other) => `${other.word} ${fixed(other.cosine)}`).join(", ")}`;
  return picture(label, 184, 162, [
    svg("path", {
      d: `M${left + radius} ${bottom}a${radius} ${radius} 0 0 0 ${-radius} ${-radius}`,
      class: "rule",
    }),
    ...arrows,
    line(
      [
        [left, bottom],
        [left + radius, bottom],
      ],
      "stroke blue",
    ),
    dot(left + radius, bottom, "fill blue", 3),
    text(left + radius + 6, bottom + 4, word, "bold"),
  ]);
}
