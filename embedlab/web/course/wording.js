// Numbers and words as the course writes them.

/** A mistake of the user's, with a message that names the remedy. */
export class Problem extends Error {}

/** Rounded as at school, where 0.125 is 0.13, and never to a negative zero.
 * @param {number} value */
export function rounded(value, places = 2) {
  const text = (value * (1 + 1e-12)).toFixed(places);
  return Number(text) === 0 ? text.replace("-", "") : text;
}

/** With a true minus sign. @param {number} value */
export function fixed(value, places = 2) {
  if (Number.isNaN(value)) return "undefined";
  return rounded(value, places).replace("Infinity", "∞").replace("-", "−");
}

/** As short as it can be written: 1670, 2.5. @param {number} count */
export const short = (count) => String(Number(count.toFixed(4)));

/** To three digits, and with no exponent: 0.000139. @param {number} value */
export const brief = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });

/** A step of the corpus's λ, rounded as on the app's other pages: 0.002, but 0.0014.
 * @param {number} lambda */
export function stepFigure(lambda) {
  const digits = lambda.toExponential(0).startsWith("1") ? 2 : 1;
  return brief(Number(lambda.toPrecision(digits)));
}

/** λ = 0.001, or λ ≈ 0.002. @param {number} lambda */
export function stepName(lambda) {
  return `λ ${stepFigure(lambda) === brief(lambda) ? "=" : "≈"} ${stepFigure(lambda)}`;
}

/** @param {number} count */
export const whole = (count) => Math.round(count).toLocaleString("en");

/** @param {number} share */
export const percent = (share, places = 0) => `${fixed(100 * share, places)}%`;

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;

/** A word for a sentence. One that runs from right to left must not move its neighbours.
 * @param {string} word */
export function quoted(word) {
  return /^\p{ASCII}*$/u.test(word) ? `“${word}”` : `“\u2068${word}\u2069”`;
}

/** @param {{words: string[], contexts: string[]}} table
 * @param {import("./maths/table.js").Place} place */
export function pairName({ words, contexts }, [row, column]) {
  return `${quoted(words[row])} with ${quoted(contexts[column])}`;
}

/** @param {number} length */
export const range = (length, start = 0) => Array.from({ length }, (_, n) => start + n);
