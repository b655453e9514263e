// A replay with the tools for studying it: notes, other moves, a review and the graph.

import { download, el, fill } from "./dom.js";
import { showReplay } from "./replay.js";
import { blobOf } from "./study-files.js";
import { makeGraph } from "./study-graph.js";
import { makeTree } from "./study-lines.js";
import { makeMoves } from "./study-moves.js";
import { makeNotes } from "./study-notes.js";

const NOT_STORED = "This browser cannot store the study. Download it before you leave.";

// `owner` is the viewer whose copy it is. `footer` ends the panel. `replay` is for showReplay.
export async function showStudy(root, { study, game, owner, footer, ...replay }) {
  const { players, signal } = replay;
  let place, steps, viewer;

  const here = () => ({ ...place, line: study.lineOf(steps), last: steps.length - 1 });
  const moveTo = (line, step) => viewer.reload({ line, step });
  const alert = el("p.alert", { role: "alert" });

  async function guard(work) {
    fill(alert);
    try {
      await followOtherTabs();
      await notes.save();
      await work?.();
      fill(alert, !study.isStored && NOT_STORED);
    } catch (error) {
      fill(alert, error.message);
      alert.scrollIntoView({ block: "nearest" });
    }
    draw();
  }

  // The steps are fetched first, so that the panel is not hidden from someone who is typing.
  async function followOtherTabs() {
    if (!(await study.isChangedElsewhere())) return;
    await study.load(place);
    await viewer.reload();
  }

  function holdStill() {
    viewer.pause();
    moves.stopBots();
  }

  const notes = makeNotes({ study, signal, onDue: () => guard(), onFocus: holdStill });

  const goToLine = (line, step) =>
    guard(async () => {
      const fork = study.lines[here().line].start;
      await moveTo(await study.open(place.viewer, line), step ?? Math.min(place.step, fork + 1));
    });

  const tree = makeTree(players, goToLine);
  const moves = makeMoves({ study, players, owner, guard, here, moveTo, signal });
  const graph = makeGraph({ study, players, signal, onPick: (step) => viewer.go({ step }) });
  const finding = el("p.finding", { role: "status" });

  async function review() {
    const { line, step } = here();
    fill(finding, "Reviewing…");
    const answer = await study.ask("review", { line, step }).finally(() => fill(finding));
    if (line === here().line && step === place.step) fill(finding, answer.words);
  }

  async function remove() {
    const { start } = study.lines[here().line];
    if (!confirm("Remove this line, with its notes and the lines that branch from it?")) return;
    await moveTo(await study.remove(place.viewer, here().line), start);
  }

  const save = async () => download(blobOf(await study.file()), `${game}-study.turnfold`);
  const tool = (text, work) => el("button", { onclick: () => guard(work) }, text);
  const tools = {
    try: tool("Try another move", moves.start),
    review: tool("Review this move", review),
    graph: tool("Graph", () => graph.start(here())),
    remove: tool("Remove this line", remove),
  };
  // What is in hand can be downloaded even if the last note cannot be sent.
  const onclick = () => guard().then(save).catch((error) => fill(alert, error.message));
  const buttons = el(".row.study-tools", Object.values(tools), el("button", { onclick }, "Download"));
  const parts = [buttons, alert, finding, moves.node, graph.node, notes.node, tree.node, footer];

  function draw() {
    const { line, step } = here();
    notes.show(place, line);
    if (study.lines) tree.show(study.lines, line);
    tools.try.disabled = steps[step].to_act.length === 0;
    tools.review.disabled = !steps[step].action;
    tools.remove.hidden = line === 0;
  }

  function onPlace(...shown) {
    const hasMoved = place?.step !== shown[0].step || steps !== shown[1];
    [place, steps] = shown;
    if (!hasMoved) return;
    fill(finding);
    for (const each of [moves, graph]) each.onPlace(here());
    draw();
  }

  viewer = await showReplay(root, { ...replay, panel: el(".rows.study", parts), onPlace });
  const onReturn = async () => (await study.isChangedElsewhere()) && guard();
  addEventListener("focus", onReturn, { signal });
}
