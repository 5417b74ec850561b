// A question with a numerical answer, and the many ways in which a student may write that.

import { number } from "./draft.js";

/**
 * @typedef {object} Question
 * @property {string} text
 * @property {number} answer
 * @property {string} working
 * @property {string} hint For a wrong answer that is none of the `mistakes`.
 * @property {number} [within] How far from the answer a reply may be, since students round.
 * @property {string} [unit] "%", "bits" or "nats".
 * @property {[value: number, hint: string][]} [mistakes] What the usual mistakes would give.
 */

/** @typedef {{value: number, step: number}} Reading `step` is what its last digit is worth. */
/** @typedef {{kind: "right" | "close" | "wrong" | "unread", message: string}} Verdict */

/** How many nats each unit is. @type {Record<string, number>} */
export const UNITS = { bits: Math.LN2, nats: 1 };

const REPLY = /^(?:about |\p{L}*\s*[=≈~]\s*)?(.*?\d)\.?\s*(%|per ?cent|\p{L}+|×)?\.?$/u;
const FRACTION = /^([+-]?)(?:(\d+) +)?([\d.,]+) ?\/ ?(.+)$/;
const POWER = /^(?:([\d.,]+) ?[×x*·] ?)?10(?:\^|\*\*|(?=-))\(?(-?\d+)\)?$/;
/** Words after a number that leave its value alone. */
const COUNTED = ["", "x", "×", "time", "cell", "pair", "word", "dimension", "count", "zero"];
/** @type {Record<string, string>} */
const EXAMPLES = { "%": "25% or 1/4", bits: "1.5 bits", nats: "1.5 nats" };
/** The zeros of the Arabic, Persian, Devanagari, Bengali and Thai digits. */
const ZEROS = [0x660, 0x6f0, 0x966, 0x9e6, 0xe50];

/** Names the coarsest rounding that is sure to be accepted. @param {Question} question */
export function precision({ within }) {
  if (!within) return "";
  const places = Math.ceil(-Math.log10(2 * within) - 1e-9);
  if (places <= 0) return "Round to a whole number.";
  return `Give ${places} decimal place${places > 1 ? "s" : ""}.`;
}

/** The usual mistakes that can be told from the answer. @param {Question} question */
export function mistakesOf({ answer, within = 0, unit = "", mistakes = [] }) {
  const all = [...mistakes];
  if (unit in UNITS) {
    const other = unit === "bits" ? "nats" : "bits";
    const nats = answer * UNITS[unit];
    const remedy = unit === "bits" ? "Bits take log₂: divide ln by ln 2." : "Nats take ln.";
    all.push(
      [nats / UNITS[other], `That is the number in ${other}. ${remedy}`],
      [nats / Math.LN10, `That is the logarithm to base 10. ${remedy}`],
    );
  }
  return all.filter(
    ([value]) => Number.isFinite(value) && Math.abs(value - answer) > within + 1e-9,
  );
}

/** @param {Question} question @param {string} reply @returns {Verdict} */
export function verdict(question, reply) {
  const { answer, within = 0, unit = "" } = question;
  const found = readings(reply, unit);
  if (!found.length) {
    return {
      kind: "unread",
      message: `Type one number, such as ${EXAMPLES[unit] ?? "3, 0.25 or 1/4"}.`,
    };
  }
  const gives = (/** @type {number} */ target) =>
    found.some(({ value }) => Math.abs(value - target) <= within + 1e-9);
  if (gives(answer)) return { kind: "right", message: "Right." };
  if (within && found.some((reading) => hasTooFewDigits(reading, answer))) {
    return { kind: "close", message: `Close, but not precise enough. ${precision(question)}` };
  }
  const mistake = mistakesOf(question).find(([value]) => gives(value));
  return { kind: "wrong", message: mistake?.[1] ?? `Not quite. ${question.hint}` };
}

/** Whether it is the answer, rounded or cut off. @param {Reading} reading @param {number} answer */
function hasTooFewDigits({ value, step }, answer) {
  return value !== 0 && Math.abs(value - answer) < (step < 1 ? step : step / 2);
}

/** All that a reply may mean, in the unit that was asked for.
 * @param {string} reply @param {string} unit @returns {Reading[]} */
function readings(reply, unit) {
  const [, amount, given = ""] = REPLY.exec(plain(reply)) ?? [];
  if (!amount) return [];
  const found = amounts(amount);
  if (/%|cent/.test(given)) return scaled(found, unit === "%" ? 1 : 0.01);
  const noun = given.replace(/s$/, "");
  if (`${noun}s` in UNITS && unit in UNITS) return scaled(found, UNITS[`${noun}s`] / UNITS[unit]);
  if (!COUNTED.includes(noun)) return [];
  const shares = unit === "%" ? found.filter(({ value }) => value <= 1) : [];
  return [...found, ...scaled(shares, 100)];
}

/** @param {Reading[]} found @param {number} factor */
function scaled(found, factor) {
  return found.map(({ value, step }) => ({ value: value * factor, step: step * factor }));
}

/** @param {string} reply */
function plain(reply) {
  return reply
    .replace(/(?=[¼-¾⅐-⅞])/g, " ") // Or 1½ would be normalised to eleven halves.
    .normalize("NFKC")
    .replace(/[−–⁄÷٫٪]/g, (sign) => "--//.%"["−–⁄÷٫٪".indexOf(sign)])
    .replace(/\p{Nd}/gu, westernDigit)
    .replace(/\s+/g, " ")
    .trim()
    .toLowerCase();
}

/** @param {string} digit */
function westernDigit(digit) {
  const values = ZEROS.map((zero) => digit.charCodeAt(0) - zero);
  return String(values.find((value) => value >= 0 && value <= 9) ?? digit);
}

/** @param {string} text @returns {Reading[]} */
function amounts(text) {
  const fraction = FRACTION.exec(text);
  if (fraction) {
    const [, sign, units = "0", over, under] = fraction;
    const parts = decimals(over).flatMap((a) => decimals(under).map((b) => a.value / b.value));
    const values = parts.map((part) => (sign === "-" ? -1 : 1) * (Number(units) + part));
    return values.filter(Number.isFinite).map((value) => ({ value, step: 0 }));
  }
  const power = POWER.exec(text);
  return decimals(power ? `${power[1] ?? 1}e${power[2]}` : text);
}

/** 1,250 may be a thousand or a decimal, and either may be what was asked for.
 * @param {string} text @returns {Reading[]} */
function decimals(text) {
  const decimal = number(text.replace(/^[+-]?/, "$&0")); // No thousands begin with a zero.
  const written = /^[+-]?\d*(?:[.,](\d+))?$/.exec(text);
  const step = written ? 10 ** -(written[1]?.length ?? 0) : 0;
  const both = [
    { value: decimal, step },
    { value: number(text), step: 0 },
  ];
  return both.filter(({ value }) => !Number.isNaN(value));
}
