// Players' names within a sentence.

import { el } from "./dom.js";

const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

// The sentence as children for a node. A name that is written from right to left would reorder the
// numbers and names beside it, so each gets a <bdi>.
export function withNamesApart(sentence, players) {
  const names = players.filter((name) => RIGHT_TO_LEFT.test(name));
  if (names.length === 0) return sentence;
  const patterns = names
    .sort((one, other) => other.length - one.length)
    .map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const pieces = sentence.split(new RegExp(`(?<!\\p{L})(${patterns.join("|")})(?!\\p{L})`, "u"));
  return pieces.map((piece, at) => (at % 2 ? el("bdi", piece) : piece));
}
