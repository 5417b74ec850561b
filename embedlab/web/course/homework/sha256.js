// SHA-256 (FIPS 180-4). The browser's own is missing on a plain http site, and cannot be waited
// for within a click.

import { range } from "../wording.js";

const PRIMES = range(310, 2).filter((n) => range(n - 2, 2).every((divisor) => n % divisor));

/** The first 32 bits after the point. @param {number} root */
const fractionBits = (root) => ((root % 1) * 2 ** 32) | 0;

const START = PRIMES.slice(0, 8).map((prime) => fractionBits(Math.sqrt(prime)));
const CONSTANTS = PRIMES.map((prime) => fractionBits(Math.cbrt(prime)));

/** @param {number} word @param {number} by */
const rotated = (word, by) => (word >>> by) | (word << (32 - by));

/** The digest of a text's UTF-8, as one number. @param {string} text */
export function sha256(text) {
  const bytes = new TextEncoder().encode(text);
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  padded.set(bytes);
  padded[bytes.length] = 0x80;
  const message = new DataView(padded.buffer);
  message.setUint32(padded.length - 4, 8 * bytes.length);

  let state = START;
  for (let offset = 0; offset < padded.length; offset += 64) {
    state = compressed(
      state,
      range(16).map((n) => message.getInt32(offset + 4 * n)),
    );
  }
  return state.reduce((digest, word) => (digest << 32n) | BigInt(word >>> 0), 0n);
}

/** @param {number[]} state @param {number[]} block */
function compressed(state, block) {
  const words = [...block];
  for (let n = 16; n < 64; n++) {
    const [early, late] = [words[n - 15], words[n - 2]];
    const first = rotated(early, 7) ^ rotated(early, 18) ^ (early >>> 3);
    const second = rotated(late, 17) ^ rotated(late, 19) ^ (late >>> 10);
    words[n] = (words[n - 16] + first + words[n - 7] + second) | 0;
  }
  let [a, b, c, d, e, f, g, h] = state;
  for (let n = 0; n < 64; n++) {
    const choice = (e & f) ^ (~e & g);
    const majority = (a & b) ^ (a & c) ^ (b & c);
    const first =
      h + (rotated(e, 6) ^ rotated(e, 11) ^ rotated(e, 25)) + choice + CONSTANTS[n] + words[n];
    const second = (rotated(a, 2) ^ rotated(a, 13) ^ rotated(a, 22)) + majority;
    [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  }
  return [a, b, c, d, e, f, g, h].map((word, n) => (word + state[n]) | 0);
}
