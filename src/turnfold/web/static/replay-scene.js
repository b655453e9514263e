// One moment of a replay, drawn: the table, and the words that go with it.

import { makeBoard } from "./board.js";
import { el, fill } from "./dom.js";
import { withNamesApart } from "./names.js";
import { makeStory, verdict } from "./story.js";

export function resultOf({ events }) {
  return events.at(-1)?.type === "match_ended" ? events.at(-1).result : null;
}

export function makeScene({ renderer, players, onPickStep }) {
  const board = makeBoard(renderer);
  const story = makeStory(players, onPickStep);
  const caption = el(".latest", { "aria-hidden": "true" });
  const outcome = el(".outcome");

  function show(steps, moment, viewer) {
    const { view, event, told, newsFrom, progress, drawing } = moment;
    const whole = steps[moment.step];
    const narration = whole.narration.slice(0, told);
    const step = event ? { ...whole, events: whole.events.slice(0, event), narration } : whole;
    const soFar = [...steps.slice(0, moment.step), step];
    const result = resultOf(step);
    const seat = typeof viewer === "number" ? viewer : null;
    const toAct = event ? [] : step.to_act;
    board.show({ view, players, seat, result, toAct, steps: soFar, drawing });
    story.show(soFar);
    fill(outcome, result && verdict(result, players, progress && ["", progress, ""]));
    fill(caption, !result && withNamesApart(narration.slice(newsFrom).join(" "), players));
    requestAnimationFrame(() => caption.scrollTo(0, moment.isStop ? 0 : caption.scrollHeight));
  }

  return { board, story: { node: story.node, latest: caption }, outcome, show };
}
