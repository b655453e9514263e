// A log as the moments that a replay can show: one after each event, and one for the setup.
//
// A moment has its `step`, and within a step, `event`: how many of its events have happened.
// The step's first `told` sentences go with its `view`, and those from `newsFrom` on are new since
// the last stop. Next and Previous go to a moment that `isStop`.

// A count such as "12 cards left" changes all the time, and a round lasts at least this long.
const STEPS_IN_A_ROUND = 5;

export function momentsOf(steps) {
  const moments = [];
  steps.forEach(({ views, captions, narration, drawing }, step) => {
    const before = moments.at(-1);
    // A step that was wholly private to another seat has no view of its own.
    const view = views.at(-1) ?? before.view;
    const progress = views.length > 0 ? captions.at(-1).progress : before.progress;
    for (let at = 0; step > 0 && at < views.length - 1; at += 1) {
      if (drawing && !captions[at].drawing) continue; // The table would be ahead of the words.
      const known = captions[at].progress ?? moments.at(-1).progress;
      moments.push({ ...captions[at], step, event: at + 1, view: views[at], progress: known });
    }
    moments.push({ step, view, progress, told: narration.length, drawing });
  });
  markStops(moments, steps.length);
  return moments;
}

// The end of a step is a stop. So is the end of a round or phase, if it has something to tell.
function markStops(moments, stepCount) {
  const changes = moments.filter((it, at) => at > 0 && it.progress !== moments[at - 1].progress);
  const isCounting = changes.length * STEPS_IN_A_ROUND > stepCount;
  const stageOf = ({ progress }) => (isCounting ? progress?.replace(/\d+|s\b/g, "") : progress);
  let newsFrom = 0;
  moments.forEach((moment, at) => {
    const endsStage = () => moment.told > newsFrom && stageOf(moment) !== stageOf(moments[at + 1]);
    Object.assign(moment, { newsFrom, isStop: !moment.event || endsStage() });
    if (moment.isStop) newsFrom = moment.event ? moment.told : 0;
  });
}

// The index of the moment at a place, or else of the end of the nearest step.
export function indexOf(moments, place) {
  const step = Math.max(0, Math.min(place.step, moments.at(-1).step));
  const exact = moments.findIndex((it) => it.step === step && it.event === place.event);
  return exact >= 0 ? exact : moments.findLastIndex((it) => it.step === step);
}

// The nearest stop after this index, or with a direction of -1, before it.
export function stopFrom(moments, index, direction) {
  let at = index + direction;
  while (moments[at] && !moments[at].isStop) at += direction;
  return moments[at] ?? moments[index];
}

// The first stop of each round or phase. In its last step, a finished match tells what decided it.
export function stagesOf(moments, isOver) {
  const last = moments.at(-1);
  const stops = moments.filter((it) => it.isStop && it.progress);
  const stages = stops.filter((it, at) => it.progress !== stops[at - 1]?.progress);
  if (!isOver || stages.length === 0) return stages;
  const isVerdict = ({ step, progress }) =>
    step === last.step && (progress === last.progress || progress.endsWith("."));
  return [...stages.filter((it) => !isVerdict(it)), { ...last, progress: "The end" }];
}
