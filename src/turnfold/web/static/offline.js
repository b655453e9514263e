// A replay or a study as one file. Its views are stored as patches, each on the one before.

import { extended } from "./client.js";
import { el, fill } from "./dom.js";
import { showReplay } from "./replay.js";
import { lineWithNote, makeTree } from "./study-lines.js";

const { title, players, lines, logs, hasRenderer, shape } = JSON.parse(
  document.getElementById("replay").textContent,
);

const numberOf = ({ line }) => (lines?.[Number(line)] ? Number(line) : 0);

// A line holds only its own steps.
function stepsOf(log, line) {
  if (line === 0) return extended([], log.steps);
  const { parent, start } = lines[line];
  return extended(stepsOf(log, parent).slice(0, start + 1), log.lines[line - 1]);
}

const note = el("p.note", { dir: "auto" });
const tree = makeTree(players, (line, step) => replay.go({ line: line || null, step: step ?? 0 }));

function onPlace(place) {
  tree.show(lines, numberOf(place));
  fill(note, lines[lineWithNote(lines, numberOf(place), place.step)].notes[place.step]);
}

const viewers = logs.map((log) => log.viewer);
const replay = await showReplay(document.getElementById("app"), {
  title,
  players,
  viewers,
  load: (place) => stepsOf(logs[viewers.indexOf(place.viewer)], numberOf(place)),
  renderer: { ...(hasRenderer && (await import("renderer.js"))), turnfoldShape: shape },
  ...(lines && { panel: el(".rows.study", note, tree.node), onPlace }),
});
