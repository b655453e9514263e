// The replay viewer. It has no reducer: each step comes with the view after each of its events.

import { makeBoard } from "./board.js";
import { banner, el, fill, onKeys, room } from "./dom.js";
import { makeStory, verdict } from "./story.js";

const EVENT_MS = 220;
const STEP_MS = 700;

// A viewer is a seat's number, "all" or "spectator". `load(viewer)` gives that viewer's steps.
export async function showReplay(root, replay) {
  const { title, players, told, viewers, load, renderer, tools, signal } = replay;
  let viewer = viewers[0];
  let steps = await load(viewer);
  if (signal?.aborted) return;
  let at = 0;
  let timer = null;

  const board = makeBoard(renderer);
  const story = makeStory();
  const outcome = el(".outcome");
  const position = el("span.position");
  const slider = el("input", { type: "range", min: 0, "aria-label": "Step" });
  const toggle = el("button.primary", { onclick: playOrPause });

  // A step that was wholly private to another seat has no view of its own.
  const viewAfter = (index) => steps[index].views.at(-1) ?? viewAfter(index - 1);

  function draw(view = viewAfter(at)) {
    const last = steps[at].events.at(-1);
    const result = last?.type === "match_ended" && view === viewAfter(at) ? last.result : null;
    const seat = typeof viewer === "number" ? viewer : null;
    const next = steps[at + 1]?.seat ?? null;
    const toAct = next === null ? [] : [next];
    const soFar = steps.slice(0, at + 1);
    board.show({ view, players, seat, result, toAct, steps: soFar, drawing: steps[at].drawing });
    story.show(soFar);
    fill(outcome, result && verdict(result, players, told));
    Object.assign(slider, { max: steps.length - 1, value: at });
    position.textContent = `Step ${at} of ${steps.length - 1}`;
    toggle.textContent = timer ? "Pause" : "Play";
  }

  function go(index) {
    clearTimeout(timer);
    timer = null;
    at = Math.max(0, Math.min(index, steps.length - 1));
    draw();
  }

  // Shows these views one by one, and then those of each later step.
  function animate(frames) {
    if (frames.length === 0) {
      if (at === steps.length - 1) return go(at);
      at += 1;
      frames = steps[at].views;
    }
    const [view, ...rest] = frames;
    timer = setTimeout(() => animate(rest), rest.length > 0 ? EVENT_MS : STEP_MS);
    draw(view);
  }

  function playOrPause() {
    if (timer) return go(at);
    if (at === steps.length - 1) at = 0;
    animate([]);
  }

  async function lookAs(chosen) {
    try {
      const loaded = await load(chosen);
      if (viewers[picker.selectedIndex] !== chosen) return;
      [viewer, steps] = [chosen, loaded];
      go(at);
    } catch (error) {
      fill(outcome, el("p.alert", { role: "alert" }, error.message));
    }
  }

  const nameOf = (who) =>
    ({ all: "Everything shown", spectator: "A spectator" })[who] ?? players[who];
  const picker = el(
    "select",
    { "aria-label": "Seen as", onchange: () => lookAs(viewers[picker.selectedIndex]) },
    viewers.map((who) => el("option", { value: who }, nameOf(who))),
  );
  const jump = (text, label, to) =>
    el("button", { "aria-label": label, onclick: () => go(to()) }, text);
  slider.addEventListener("input", () => go(Number(slider.value)));

  const timeline = el(
    "section.prompt.timeline",
    { "aria-label": "Timeline" },
    outcome,
    el("label.row", "Seen as", picker),
    el(".row", slider, position),
    el(
      ".row.transport",
      jump("|◀", "First step", () => 0),
      jump("◀", "Previous step", () => at - 1),
      toggle,
      jump("▶", "Next step", () => at + 1),
      jump("▶|", "Last step", () => Infinity),
    ),
  );
  document.title = `${title}: replay`;
  fill(root, banner(title, tools), room(board, story, timeline));
  draw();

  signal?.addEventListener("abort", () => clearTimeout(timer));
  const keys = {
    ArrowLeft: () => go(at - 1),
    ArrowRight: () => go(at + 1),
    Home: () => go(0),
    End: () => go(Infinity),
    " ": playOrPause,
  };
  onKeys(keys, signal);
}
