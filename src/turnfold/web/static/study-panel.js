// A replay with the tools for studying it: notes, other moves, a review and the graph.

import { download, el, fill } from "./dom.js";
import { showReplay } from "./replay.js";
import { blobOf } from "./study-files.js";
import { makeGraph } from "./study-graph.js";
import { lineWithNote, makeTree } from "./study-lines.js";
import { makeMoves } from "./study-moves.js";

const TYPING_MS = 1500;
const NOT_STORED = "This browser cannot store the study. Download it before you leave.";

// `owner` is the viewer whose copy it is. `replay` is what showReplay takes.
export async function showStudy(root, { study, game, owner, ...replay }) {
  const { players } = replay;
  let place, steps, viewer;
  let edit = null; // A note that has been typed, and not yet sent.

  const here = () => ({ ...place, line: study.lineOf(steps), last: steps.length - 1 });
  const moveTo = (line, step) => viewer.reload({ line, step });
  const alert = el("p.alert", { role: "alert" });

  async function guard(work) {
    fill(alert);
    try {
      await saveNote();
      await work();
      fill(alert, !study.isStored && NOT_STORED);
    } catch (error) {
      fill(alert, error.message);
      alert.scrollIntoView({ block: "nearest" });
    }
    draw();
  }

  // Notes

  const label = "Note on this step";
  const note = el("textarea", { "aria-label": label, placeholder: label, dir: "auto", oninput });
  note.addEventListener("blur", () => edit && guard(() => {}));

  const noteLine = () => (study.lines ? lineWithNote(study.lines, here().line, place.step) : 0);

  function oninput() {
    clearTimeout(edit?.timer);
    const timer = setTimeout(() => guard(() => {}), TYPING_MS);
    edit = { line: noteLine(), step: place.step, text: note.value, timer };
  }

  // One that fails stays, and is sent again before anything else is done.
  async function saveNote() {
    const sent = edit;
    if (!sent) return;
    clearTimeout(sent.timer);
    await (sent.sending ??= study.note(place.viewer, sent.line, sent.step, sent.text)).finally(
      () => delete sent.sending,
    );
    if (edit === sent) edit = null;
  }

  // Tools

  const goToLine = (line, step) =>
    guard(async () => {
      const fork = study.lines[here().line].start;
      await moveTo(await study.open(place.viewer, line), step ?? Math.min(place.step, fork + 1));
    });

  const tree = makeTree(players, goToLine);
  const moves = makeMoves({ study, players, owner, guard, here, moveTo });
  const graph = makeGraph({ study, players, onPick: (step) => viewer.go({ step }) });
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
  const onclick = () => guard(() => {}).then(save).catch((error) => fill(alert, error.message));
  const buttons = el(".row.study-tools", Object.values(tools), el("button", { onclick }, "Download"));
  const parts = [buttons, alert, finding, moves.node, graph.node, note, tree.node];

  function draw() {
    const { line, step } = here();
    const isEdited = edit?.step === step && edit.line === noteLine();
    const text = isEdited ? edit.text : (study.lines?.[noteLine()].notes[step] ?? "");
    if (note.value !== text && (isEdited || text.trim() || note !== document.activeElement)) {
      note.value = text;
    }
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
    note.value = "";
    for (const each of [moves, graph]) each.onPlace(here());
    draw();
  }

  addEventListener("beforeunload", (event) => edit && event.preventDefault(), replay);
  viewer = await showReplay(root, { ...replay, panel: el(".rows.study", parts), onPlace });
}
