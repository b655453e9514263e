// The replay as one file. Its views are stored as patches, each on the one before.

import { showReplay } from "./replay.js";

const { title, players, logs, hasRenderer } = JSON.parse(
  document.getElementById("replay").textContent,
);

function patched(old, [key, ...path], value) {
  if (key === undefined) return value;
  const inner = patched(old[key], path, value);
  return Array.isArray(old) ? old.with(key, inner) : { ...old, [key]: inner };
}

function load(viewer) {
  let view = null;
  const next = (patch) => (view = patch.reduce((old, change) => patched(old, ...change), view));
  return logs
    .find((log) => log.viewer === viewer)
    .steps.map((step) => ({ ...step, views: step.views.map(next) }));
}

showReplay(document.getElementById("app"), {
  title,
  players,
  viewers: logs.map((log) => log.viewer),
  load,
  renderer: hasRenderer ? await import("./renderer.js") : null,
});
