// A study that is open. The server keeps none, so each request takes its file and gives it back.

import { askStudy, extended } from "./client.js";
import { storedStudy, storeStudy } from "./study-files.js";
import { sharedSteps } from "./study-lines.js";

// `key` is where this browser keeps it. Until it is changed, `source()` gives its file.
export function makeStudy({ key, title, source, drawing }) {
  const numbers = new WeakMap(); // Each list of steps' line.
  let state = null; // The latest answer, with its line's whole log as `steps`.
  let isStored = true;
  let queue = Promise.resolve();

  // Another tab may have changed it.
  const file = async () => (await storedStudy(key))?.file ?? state?.file ?? source();

  const ask = async (operation, fields) => askStudy({ operation, file: await file(), ...fields });

  // One at a time, so that each change is made to the result of the one before.
  function change(operation, viewer, fields, keepOf) {
    async function work() {
      const keep = state?.viewer === viewer && (await file()) === state.file ? keepOf(state) : 0;
      const answer = await ask(operation, { ...fields, viewer, keep, drawing });
      const steps = extended(keep ? state.steps.slice(0, answer.keep) : [], answer.steps);
      const isNew = operation !== "open" || answer.lines.length > (state?.lines.length ?? 1);
      state = { ...answer, viewer, steps };
      numbers.set(steps, state.line);
      if (isNew) isStored = await storeStudy(key, { file: state.file, title, names: state.names });
      return state;
    }
    const done = queue.then(work);
    queue = done.catch(() => {});
    return done;
  }

  const shared = (line, most = Infinity) =>
    ({ lines, line: held }) => Math.min(most, sharedSteps(lines, held, line));

  // In an address, a line goes by its path, or if it has none, by n and its number.
  const nameOf = ({ line, path }) => (line === 0 ? null : (path ?? `n${line}`));

  async function load({ viewer, line: name = null }) {
    if (state?.viewer === viewer && nameOf(state) === name) return state.steps;
    const number = name === null ? 0 : Number(name.match(/^n(\d+)$/)?.[1]);
    const isNumber = Number.isInteger(number);
    const fields = isNumber ? { line: number } : { path: name };
    return (await change("open", viewer, fields, number === 0 ? shared(0) : () => 0)).steps;
  }

  return {
    ask,
    file,
    load,
    lineOf: (steps) => numbers.get(steps) ?? 0,
    open: async (viewer, line) => nameOf(await change("open", viewer, { line }, shared(line))),
    remove: async (viewer, line) => nameOf(await change("remove", viewer, { line }, () => 0)),
    note: (viewer, line, step, text) =>
      change("note", viewer, { line, step, text }, shared(line)),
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
