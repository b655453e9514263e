// A study that is open. The server keeps none, so each request takes its file and gives it back.

import { askStudy, extended, TurnfoldError } from "./client.js";
import { storedStudy, storeStudy } from "./study-files.js";
import { lineWithNote, sharedSteps } from "./study-lines.js";

const CONFLICT = { code: "conflict", detail: "Another tab has just changed this study. Try again." };

// `key` is where this browser keeps it. Until it is changed, `source()` gives its file.
export function makeStudy({ key, title, source, drawing }) {
  const numbers = new WeakMap(); // Each list of steps' line.
  let state = null; // The latest answer, with its line's whole log as `steps`.
  let original = null; // Fetched once, since a live match may move on.
  let isStored = true;
  let queue = Promise.resolve();

  // Another tab may have changed it.
  const file = async () =>
    (await storedStudy(key))?.file ?? state?.file ?? (original ??= await source());

  const ask = async (operation, fields) => askStudy({ operation, file: await file(), ...fields });

  // One at a time, so that each change is made to the result of the one before.
  function inTurn(work) {
    const done = queue.then(work);
    queue = done.catch(() => {});
    return done;
  }

  async function send(operation, viewer, fields, keepOf) {
    const sent = await file();
    const keep = state?.viewer === viewer && sent === state.file ? keepOf(state) : 0;
    const answer = await askStudy({ operation, file: sent, ...fields, viewer, keep, drawing });
    if (operation !== "open" || answer.file !== sent) {
      if ((await file()) !== sent) throw new TurnfoldError(CONFLICT);
      isStored = await storeStudy(key, { file: answer.file, title, names: answer.names });
    }
    const steps = extended(keep ? state.steps.slice(0, answer.keep) : [], answer.steps);
    numbers.set(steps, answer.line);
    return (state = { ...answer, viewer, steps });
  }

  const change = (...request) => inTurn(() => send(...request));

  const shared = (line, most = Infinity) =>
    ({ lines, line: held }) => Math.min(most, sharedSteps(lines, held, line));

  // In an address, a line goes by its path, or if it has none, by n and its number.
  const nameOf = ({ line, path }) => (line === 0 ? null : (path ?? `n${line}`));

  async function open({ viewer, line: name = null }) {
    const isHeld = state?.viewer === viewer && nameOf(state) === name;
    if (isHeld && (await file()) === state.file) return state;
    const number = name === null ? 0 : Number(name.match(/^n(\d+)$/)?.[1]);
    const isNumber = Number.isInteger(number);
    const fields = isNumber ? { line: number } : { path: name };
    return send("open", viewer, fields, number === 0 ? shared(0) : () => 0);
  }

  // It goes by the line's name, since the numbers change when any tab removes a line.
  async function note({ viewer, line: name, step, text }) {
    const held = name && (await open({ viewer, line: name }));
    const line = held ? lineWithNote(held.lines, held.line, step) : 0;
    await send("note", viewer, { line, step, text }, shared(line));
  }

  async function isChangedElsewhere() {
    const stored = await storedStudy(key);
    return stored !== undefined && stored.file !== state?.file;
  }

  return {
    ask,
    file,
    load: (place) => inTurn(async () => (await open(place)).steps),
    isChangedElsewhere: () => inTurn(isChangedElsewhere),
    lineOf: (steps) => numbers.get(steps) ?? 0,
    open: async (viewer, line) => nameOf(await change("open", viewer, { line }, shared(line))),
    remove: async (viewer, line) => nameOf(await change("remove", viewer, { line }, () => 0)),
    note: (edit) => inTurn(() => note(edit)),
    async play(viewer, fields) {
      const after = await change("play", viewer, fields, shared(fields.line, fields.step + 1));
      return { line: nameOf(after), step: after.step, asked: after.asked };
    },
    get lines() {
      return state?.lines;
    },
    get isStored() {
      return isStored;
    },
  };
}
