// The replay's buttons, pickers and slider.

import { el, fill } from "./dom.js";

const SPEEDS = [0.5, 1, 2, 4, 8];

export function makeControls({ players, viewers, on }) {
  const nameOf = (who) =>
    ({ all: "Everything shown", spectator: "A spectator" })[who] ?? players[who];
  const select = (label, options, onPick) =>
    el(
      "select",
      { "aria-label": label, title: label, onchange: ({ target }) => onPick(target.selectedIndex) },
      options,
    );
  const button = (text, label, onclick) => el("button", { "aria-label": label, onclick }, text);

  let stages = [];
  const names = viewers.map((who) => el("option", { value: who }, nameOf(who)));
  const picker = select("Seen as", names, (at) => on.viewer(viewers[at]));
  const rounds = select("Go to", [], (at) => on.stage(stages[at]));
  const speeds = SPEEDS.map((it) => el("option", { selected: it === 1 }, `${it}×`));
  const speed = select("Speed", speeds, on.speed);
  const oninput = () => on.step(Number(slider.value));
  const slider = el("input", { type: "range", min: 0, "aria-label": "Step", oninput });
  const position = el("span.position");
  const toggle = el("button.primary", { onclick: on.playOrPause }, "Play");

  const node = el(
    ".controls",
    el(".row.pickers", el("label.row", el("span", "Seen as"), picker), rounds),
    el(".row.scrubber", slider, position, speed),
    el(
      ".row.transport",
      button("|◀", "First step", on.first),
      button("◀", "Previous step", on.previous),
      toggle,
      button("▶", "Next step", on.next),
      button("▶|", "Last step", on.last),
    ),
  );

  function showStages(given) {
    stages = given;
    fill(
      rounds,
      stages.map(({ progress }) => el("option", progress)),
    );
    rounds.hidden = stages.length < 2;
  }

  function showMoment({ step, event = Infinity, progress }, lastStep) {
    Object.assign(slider, { max: lastStep, value: step });
    position.textContent = `Step ${step} of ${lastStep}`;
    // Play comes into a stage before that stage's first stop.
    const isAhead = (it) => it.step > step || (it.step === step && (it.event ?? Infinity) > event);
    const reached = stages.findLastIndex((it) => !isAhead(it));
    rounds.selectedIndex = stages[reached + 1]?.progress === progress ? reached + 1 : reached;
  }

  return {
    node,
    showStages,
    showMoment,
    showViewer: (viewer) => (picker.selectedIndex = viewers.indexOf(viewer)),
    showPlaying: (isPlaying) => (toggle.textContent = isPlaying ? "Pause" : "Play"),
    speed: () => SPEEDS[speed.selectedIndex],
  };
}
