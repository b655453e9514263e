// docs/reference/randomness.md in JavaScript. It reads test vectors on stdin, and works each one out anew.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

const sha256 = (text) => createHash("sha256").update(text).digest("hex");
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

function* stream(seed, step) {
  for (let b = 0; ; b++) {
    const key = ["turnfold/match", seed, step, b].join("\0");
    const block = createHash("shake256", { outputLength: 128 }).update(key).digest();
    yield* times(32, (index) => block.readUInt32BE(4 * index));
  }
}

function below(words, n) {
  for (;;) {
    const word = words.next().value;
    if (word < 2 ** 32 - (2 ** 32 % n)) return word % n;
  }
}

function shuffled(words, items) {
  for (let i = 0; i <= items.length - 2; i++) {
    const j = i + below(words, items.length - i);
    [items[i], items[j]] = [items[j], items[i]];
  }
  return items;
}

// JSON.stringify would put the keys "9" and "10" in numerical order. UTF-8 sorts by code point.
function json(value) {
  if (Array.isArray(value)) return `[${value.map(json)}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const keys = Object.keys(value).sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
  return `{${keys.map((key) => `${json(key)}:${json(value[key])}`)}}`;
}

function streamVector({ seed, step }) {
  const draws = (count, n) => {
    const words = stream(seed, step);
    return times(count, () => below(words, n));
  };
  return {
    seed,
    step,
    words: draws(3, 2 ** 32),
    word_32: draws(33, 2 ** 32)[32],
    rolls: draws(8, 6).map((draw) => 1 + draw),
    shuffle: shuffled(stream(seed, step), times(10, Number)),
    below_3e9: draws(4, 3e9),
  };
}

function drawnVector({ secret, game, rules_version, players, options, outcomes }) {
  const seed = secret + sha256(`turnfold/drawn\0${secret}`).slice(0, 8);
  const terms = { seed, game, rules_version, players, options, outcomes };
  const commitment = sha256(json(["turnfold/commitment", ...Object.values(terms)]));
  return { secret, ...terms, commitment };
}

const { streams, drawn } = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify({ streams: streams.map(streamVector), drawn: drawnVector(drawn) }));
