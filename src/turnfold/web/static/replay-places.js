// Where a replay stands, and loading the steps for it.
//
// A place is {viewer, step, event}, and whatever else its address holds, as text. All but `step`
// and `event` choose a list of steps, which `load(place)` gives.

import { indexOf, momentsOf } from "./replay-moments.js";

const MOST_KEPT = 8; // Lists of steps, so that going back to a viewer takes no request.

const isGiven = ([, value]) => value !== undefined && value !== null;
const tidy = (place) => Object.fromEntries(Object.entries(place).filter(isGiven));

function keyOf({ step, event, ...rest }) {
  const parts = Object.entries(rest).map(([name, value]) => [name, String(value)]);
  return JSON.stringify(parts.sort());
}

// `onLoading(place)` is followed by `onShow` or `onFailure`, unless a later move overtakes it.
export function makePlaces({ viewers, load, onLoading, onShow, onFailure }) {
  const kept = new Map();
  let shown = null; // {place, steps, moments, index}
  let wanted = null;
  let isJump = false;

  // An address may say anything, so what cannot be had becomes the default.
  const read = ({ viewer, step, event, ...rest }) =>
    tidy({
      ...rest,
      step: Math.trunc(Number(step)) || 0,
      event: Number(event) || null,
      viewer: viewers.find((each) => String(each) === String(viewer)) ?? viewers[0],
    });

  function logFor(place) {
    const key = keyOf(place);
    if (!kept.has(key)) {
      const fetchLog = async () => {
        const steps = await load(place);
        return Object.assign(log, { steps, moments: momentsOf(steps) });
      };
      const log = {};
      log.ready = fetchLog();
      log.ready.catch(() => kept.get(key) === log && kept.delete(key));
      kept.set(key, log);
      if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value);
    }
    return kept.get(key);
  }

  // Gives whether the place was reached. With its steps at hand, it is shown before this returns.
  async function moveTo(given, asJump = false) {
    const place = (wanted = read(given));
    isJump ||= asJump;
    const log = logFor(place);
    try {
      if (!log.moments) {
        onLoading(place);
        await log.ready;
      }
    } catch (error) {
      if (!shown) throw error;
      if (wanted !== place) return false;
      [wanted, isJump] = [shown.place, false];
      if (!kept.has(keyOf(wanted))) kept.set(keyOf(wanted), shown);
      onFailure(error);
      return false;
    }
    if (wanted !== place) return false;
    const { steps, moments } = log;
    const index = indexOf(moments, place);
    const { step, event } = moments[index];
    const wasJump = isJump;
    shown = { place: tidy({ ...place, step, event }), steps, moments, index };
    [wanted, isJump] = [shown.place, false];
    onShow(wasJump);
    return true;
  }

  // What the changes leave out stays as it is, and null removes a part. A step is shown to its end.
  const change = (changes, asJump) =>
    moveTo({ ...wanted, ...("step" in changes && { event: null }), ...changes }, asJump);

  function reload(changes = {}, asJump = false) {
    kept.clear();
    return change(changes, asJump);
  }

  return {
    moveTo,
    change,
    reload,
    get shown() {
      return shown;
    },
  };
}
