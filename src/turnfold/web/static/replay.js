// The replay viewer. It has no reducer: each step comes with the view after each of its events.

import { followAddress, placeInAddress } from "./addresses.js";
import { banner, el, fill, onKeys, room } from "./dom.js";
import { makeControls } from "./replay-controls.js";
import { stagesOf, stopFrom } from "./replay-moments.js";
import { makePlaces } from "./replay-places.js";
import { makeScene, resultOf } from "./replay-scene.js";

const [EVENT_MS, LETTER_MS, STOP_MS] = [150, 12, 450];

// Those as whom a copy of a match can be seen. Its owner is a seat, "spectator" or "host".
export const viewersOf = (owner, players) =>
  owner === "host" ? ["all", ...players.keys(), "spectator"] : [owner];

// A place is {viewer, step}, with `event` within a step, and any more that the address holds.
// A viewer is a seat's number, "all" or "spectator".
//
// `load(place)` gives the steps for a place, with views and captions. `panel` is a node to show
// beside the story, and `onPlace(place, steps)` hears of each place that is shown, the first too.
// The result's `go(changes)` moves, and `reload(changes)` does so with freshly loaded steps.
export async function showReplay(root, replay) {
  const { title, players, viewers, load, renderer, tools, panel, onPlace, signal } = replay;
  let timer = null;
  let listed = null; // The moments whose stages the controls have.

  const places = makePlaces({ viewers, load, onLoading, onShow, onFailure });
  const go = (changes, isJump) => (pause(), places.change(changes, isJump));
  const goToMoment = ({ step, event }, isJump) => go({ step, event }, isJump);
  const goToStop = (direction) =>
    goToMoment(stopFrom(places.shown.moments, places.shown.index, direction));
  const on = {
    viewer: (viewer) => go({ viewer }, true),
    stage: (moment) => goToMoment(moment, true),
    step: (step) => go({ step }),
    first: () => go({ step: 0 }),
    previous: () => goToStop(-1),
    next: () => goToStop(1),
    last: () => go({ step: Infinity }),
    speed: () => timer && wait(),
    playOrPause,
  };

  const scene = makeScene({ renderer, players, onPickStep: (step) => go({ step }, true) });
  const controls = makeControls({ players, viewers, on });
  const sign = el("p.sign", { role: "status" });
  const alert = el("p.alert", { role: "alert" });
  const timeline = el("section.prompt.timeline", { "aria-label": "Timeline" });
  timeline.append(scene.outcome, alert, controls.node);
  const aside = panel && el("aside.extra", { onkeydown: keepTyping }, panel);
  const main = room(scene.board, scene.story, timeline, aside);
  const screen = el(".replay", banner(title, tools), sign, main);

  // The old table is hidden meanwhile, since the picker already names the new viewer.
  function onLoading({ viewer }) {
    controls.showViewer(viewer);
    main.ariaBusy = "true";
    fill(sign, "Loading…");
    fill(alert);
  }

  function onShow(isJump) {
    if (signal?.aborted) return;
    const { place, steps, moments, index } = places.shown;
    if (listed !== moments) controls.showStages(stagesOf(moments, resultOf(steps.at(-1))));
    listed = moments;
    main.ariaBusy = null;
    for (const each of [sign, alert]) fill(each);
    scene.show(steps, moments[index], place.viewer);
    controls.showViewer(place.viewer);
    controls.showMoment(moments[index], steps.length - 1);
    writeAddress(place, isJump);
    onPlace?.(place, steps);
  }

  function onFailure(error) {
    onShow(false);
    fill(alert, error.message);
  }

  function pause() {
    clearTimeout(timer);
    timer = null;
    controls.showPlaying(false);
  }

  // A moment stays for as long as its new words take to read.
  function wait() {
    const { steps, moments, index } = places.shown;
    const [before, { step, told, isStop }] = [moments[index - 1], moments[index]];
    const words = steps[step].narration.slice(before?.step === step ? before.told : 0, told);
    const time = EVENT_MS + LETTER_MS * words.join("").length + (isStop ? STOP_MS : 0);
    clearTimeout(timer);
    timer = setTimeout(playOn, time / controls.speed());
    controls.showPlaying(true);
  }

  function playOn() {
    const { moments, index } = places.shown;
    const { step, event } = moments[index + 1] ?? moments[Math.min(1, index)];
    places.change({ step, event });
    if (places.shown.index === moments.length - 1) pause();
    else wait();
  }

  function playOrPause() {
    if (timer) pause();
    else if (!main.ariaBusy) playOn();
  }

  // A line may be of another copy of the match. The match itself can still be shown.
  function goOnWithoutLine(error) {
    const { line, ...place } = placeInAddress();
    if (refusal || !line || ![400, 404].includes(error.status)) throw error;
    refusal = `The match is shown, since ${error.message}.`;
    arrival = places.moveTo(place);
  }

  // It listens from the start, so that Back during the first load is followed too.
  let arrival;
  const writeAddress = followAddress((place) => {
    pause();
    arrival = places.moveTo(place);
  }, signal);
  arrival = places.moveTo(placeInAddress());
  let refusal;
  while (!places.shown) await arrival.catch(goOnWithoutLine);
  if (signal?.aborted) return null;

  document.title = `${title}: replay`;
  fill(root, screen);
  fill(alert, refusal);
  signal?.addEventListener("abort", pause);
  const keys = { ArrowLeft: on.previous, ArrowRight: on.next, Home: on.first, End: on.last };
  onKeys({ ...keys, " ": playOrPause }, signal);

  return {
    go: (changes) => go(changes, true),
    reload: (changes) => (pause(), places.reload(changes, Boolean(changes))),
    pause,
  };
}

// The keys that move the replay would otherwise be taken from a field in the panel.
function keepTyping(event) {
  if (event.target.closest("input, textarea, select")) event.stopPropagation();
}
