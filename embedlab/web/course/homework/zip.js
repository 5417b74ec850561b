// The simplest zip file: nothing is compressed, and every name is ASCII.

import { sum } from "../maths/table.js";
import { range } from "../wording.js";

const [LOCAL_HEADER, CENTRAL_HEADER, END] = [0x04034b50, 0x02014b50, 0x06054b50];
const VERSION = 20;
const JANUARY_1980 = 0x21;

const CRC_TABLE = range(256).map((byte) =>
  range(8).reduce((crc) => (crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1), byte),
);

/** @param {Uint8Array} bytes */
function crc32(bytes) {
  let crc = -1;
  for (const byte of bytes) crc = CRC_TABLE[(crc ^ byte) & 0xff] ^ (crc >>> 8);
  return ~crc;
}

/** Two bytes for each number, the lower first. @param {number[]} numbers */
const short = (...numbers) => numbers.flatMap((number) => [number & 0xff, (number >>> 8) & 0xff]);

/** Four bytes for each number. @param {number[]} numbers */
const long = (...numbers) => numbers.flatMap((number) => short(number, number >>> 16));

/** @param {Record<string, string>} files The text under each name. */
export function zip(files) {
  const parts = [];
  const directory = [];
  for (const [path, text] of Object.entries(files)) {
    const [name, data] = [path, text].map((each) => new TextEncoder().encode(each));
    const offset = sum(parts.map(({ length }) => length));
    // The version needed, flags, method, time and date; the checksum and sizes; two lengths.
    const facts = [
      ...short(VERSION, 0, 0, 0, JANUARY_1980),
      ...long(crc32(data), data.length, data.length),
      ...short(name.length, 0),
    ];
    parts.push(Uint8Array.from([...long(LOCAL_HEADER), ...facts, ...name]), data);
    directory.push(
      ...long(CENTRAL_HEADER),
      ...short(VERSION),
      ...facts,
      ...short(0, 0, 0),
      ...long(0, offset),
      ...name,
    );
  }
  const [count, start] = [parts.length / 2, sum(parts.map(({ length }) => length))];
  const end = [
    ...long(END),
    ...short(0, 0, count, count),
    ...long(directory.length, start),
    ...short(0),
  ];
  return new Blob([...parts, Uint8Array.from([...directory, ...end])]);
}
