// The replay as one file. Its views are stored as patches, each on the one before.

import { extended } from "./client.js";
import { showReplay } from "./replay.js";

const { title, players, told, logs, hasRenderer, shape } = JSON.parse(
  document.getElementById("replay").textContent,
);

const load = (viewer) => extended([], logs.find((log) => log.viewer === viewer).steps);

showReplay(document.getElementById("app"), {
  title,
  players,
  told,
  viewers: logs.map((log) => log.viewer),
  load,
  renderer: { ...(hasRenderer && (await import("renderer.js"))), turnfoldShape: shape },
});
