// Reads a binary save as docs/reference/save-format.md describes it, and shares no code with turnfold.
// `node reader.mjs FILE...` prints a list of the saves, each as it is in the JSON format.

import { readFileSync } from "node:fs";

/** Returns a function that reads the next MessagePack value. */
function messagePack(bytes) {
  let at = 0;
  const take = (count) => {
    if (at + count > bytes.length) throw new Error("cut short");
    return bytes.subarray(at, (at += count));
  };
  const unsigned = (size) => (size < 8 ? take(size).readUIntBE(0, size) : signed(8));
  const signed = (size) =>
    size < 8 ? take(size).readIntBE(0, size) : Number(take(8).readBigInt64BE());
  const array = (length) => Array.from({ length }, next);
  function next() {
    const code = unsigned(1);
    const within = (low, high) => low <= code && code <= high;
    if (code < 0x80) return code;
    if (code >= 0xe0) return code - 0x100;
    if (within(0x90, 0x9f)) return array(code - 0x90);
    if (within(0xa0, 0xbf)) return take(code - 0xa0).toString();
    if (code === 0xc0) return null;
    if (within(0xc2, 0xc3)) return code === 0xc3;
    if (within(0xc4, 0xc6)) return take(unsigned(1 << (code - 0xc4)));
    if (code === 0xcb) return take(8).readDoubleBE();
    if (within(0xcc, 0xcf)) return unsigned(1 << (code - 0xcc));
    if (within(0xd0, 0xd3)) return signed(1 << (code - 0xd0));
    if (within(0xd9, 0xdb)) return take(unsigned(1 << (code - 0xd9))).toString();
    if (within(0xdc, 0xdd)) return array(unsigned(2 << (code - 0xdc)));
    throw new Error(`no save holds the code ${code}`);
  }
  return { next, isDone: () => at === bytes.length };
}

function crc32(bytes, earlier = 0) {
  let crc = ~earlier;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

function read(bytes) {
  const file = messagePack(bytes);
  if (file.next() !== "turnfold" || ![1, 2].includes(file.next())) throw new Error("not a save");
  const table = [];
  let checksum = crc32(bytes.subarray(0, 10));

  function unpack(packed) {
    if (typeof packed === "number") return table[packed];
    if (typeof packed === "string") return packed;
    const values = packed.slice(1).map(unpack);
    if (packed[0] === null) return values;
    const [type, ...keys] = table[packed[0]].map(unpack);
    const fields = Object.fromEntries(keys.map((key, at) => [key, values[at]]));
    return type === null ? fields : { type, ...fields };
  }

  function frame() {
    const whole = file.next();
    const payload = whole.subarray(0, -4);
    checksum = crc32(payload, checksum);
    if (checksum !== whole.readUInt32BE(payload.length)) throw new Error("wrong checksum");
    const [entries, ...items] = messagePack(payload).next();
    table.push(...entries);
    return items.map(unpack);
  }

  const [header, played, total, count] = frame();
  const steps = Array.from({ length: total }, (_, index) => {
    const [head, action, ...events] = frame();
    const rest = head !== null && typeof head === "object" ? head : { seat: head };
    return { index, ...rest, action, events };
  });
  const study = Array.from({ length: count ?? 0 }, () => {
    const [type, fields] = frame();
    return { type, ...fields };
  });
  if (!file.isDone()) throw new Error("data after the last step");
  const save = { ...header, steps: steps.slice(0, played), redo: steps.slice(played) };
  return header.format === 2 ? { ...save, study } : save;
}

console.log(JSON.stringify(process.argv.slice(2).map((path) => read(readFileSync(path)))));
