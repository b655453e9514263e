// Opening a save or a study from a file, and finding those that this browser has kept.

import { link, placeInAddress } from "./addresses.js";
import { askStudy, getLog, getSave } from "./client.js";
import { banner, el, fill } from "./dom.js";
import { loadRenderer } from "./renderers.js";
import { viewersOf } from "./replay.js";
import { makeStudy } from "./study.js";
import { base64Of, forgetStudy, keyOf, storedStudies, storedStudy, storeStudy } from "./study-files.js";
import { showStudy } from "./study-panel.js";

const MOST_KIB = 700;
const NO_STEPS = 1e9; // As `keep`, it asks for none.

const titleOf = (games, name) => games.find((each) => each.name === name)?.title ?? name;

// A file is chosen here, or dropped anywhere on the page. `onOpened` gets its key.
export function makeOpener(games, signal, onOpened) {
  const alert = el("p.alert", { role: "alert" });
  const input = el("input", { type: "file", onchange: () => open(input.files[0]) });
  const label = el("label.row", "Open a save or a study, or drop it here", input);

  async function open(chosen) {
    if (!chosen) return;
    try {
      fill(alert);
      if (chosen.size > MOST_KIB << 10) {
        throw new Error(`it is larger than ${MOST_KIB} KiB. A binary save takes less than JSON.`);
      }
      const sent = await base64Of(chosen);
      const { file, game, names } = await askStudy({ operation: "open", file: sent, keep: NO_STEPS });
      // If it was opened before, the notes and lines that it has gained since are kept.
      const key = keyOf(file);
      if (!(await storedStudy(key))) await storeStudy(key, { file, names, title: titleOf(games, game) });
      onOpened(key);
    } catch (error) {
      fill(alert, `${chosen.name}: ${error.message}`);
      alert.scrollIntoView({ block: "nearest" });
    }
    input.value = "";
  }

  const hasFile = (event) => event.dataTransfer.types.includes("Files");
  const ondrop = (event) => hasFile(event) && (event.preventDefault(), open(event.dataTransfer.files[0]));
  addEventListener("dragover", (event) => hasFile(event) && event.preventDefault(), { signal });
  addEventListener("drop", ondrop, { signal });
  return el(".rows", label, alert);
}

export function makeStudyList(games, signal) {
  const list = el("ul.matches.rows");

  function row({ key, title, names, at }) {
    const onclick = async () => {
      if (confirm("Forget this study, with its notes and lines?")) await forgetStudy(key);
      draw();
    };
    const about = el("span.quiet", el("bdi", names.join(", ")), ` · ${new Date(at).toLocaleString()}`);
    const name = el("a", { href: link({ study: key }) }, title);
    return el("li.row", name, about, el("button", { onclick }, "Forget"));
  }

  const draw = async () => fill(list, (await storedStudies()).map(row));
  draw();
  const opener = makeOpener(games, signal, (key) => (location.hash = link({ study: key })));
  return el("section.rows.studies", el("h2", "Studies"), opener, list);
}

// Gives whether it is shown. An address from another browser needs the file first.
export async function showStoredStudy(root, { key, games, signal, onOpened }) {
  const stored = await storedStudy(key);
  const home = el("a.button", { href: "#" }, "New match");
  if (!stored) {
    const why = el("p", "This address is of a file that this browser does not have yet.");
    const opened = (found) => onOpened(link({ study: found, ...placeInAddress() }));
    const sheet = el("main.sheet.rows", why, makeOpener(games, signal, opened));
    fill(root, banner("turnfold", home), sheet);
    return false;
  }
  const { file, title } = stored;
  const { game, names, owner } = await askStudy({ operation: "open", file, keep: NO_STEPS });
  const renderer = await loadRenderer(games.find((each) => each.name === game));
  const study = makeStudy({ key, title, source: () => file, drawing: !renderer.default });
  const replay = { title, players: names, viewers: viewersOf(owner, names), load: study.load };
  await showStudy(root, { ...replay, study, game, owner, renderer, signal, tools: home });
  return true;
}

// A study of a live match is of the match as it then stood, so later visits only link to it.
async function linksToEarlier(id, revision, owner) {
  const isEarlier = ({ key }) => {
    const [itsId, itsRevision, itsOwner] = key.split(".");
    const maySee = owner === "host" || itsOwner === String(owner);
    return itsId === id && Number(itsRevision) !== revision && maySee;
  };
  const linkTo = ({ key, at }) =>
    el("a", { href: link({ study: key }) }, `Your notes and lines of ${new Date(at).toLocaleString()}`);
  const links = (await storedStudies()).filter(isEarlier).map(linkTo);
  return links.length > 0 && el(".rows.earlier", "The match has moved on since:", links);
}

// A match's replay. It is watched from the log, and its save is fetched only to be studied.
// Until the match is over, the server gives nobody more than their own seat saw.
export async function showMatchStudy(root, { id, token, table, ...common }) {
  const { game, names: players, revision, result, seat } = table;
  const owner = result ? "host" : (seat ?? "spectator");
  const key = `${id}.${revision}.${owner}`;
  const drawing = !common.renderer.default;
  const source = async () => base64Of(await getSave({ id, token }));
  const study = makeStudy({ key, title: common.title, source, drawing });
  const load = async (place) =>
    place.line || study.lines || (await storedStudy(key))
      ? study.load(place)
      : getLog({ id, token, views: true, captions: true, drawing, seat: place.viewer });
  const viewers = viewersOf(owner, players);
  const footer = await linksToEarlier(id, revision, owner);
  await showStudy(root, { ...common, study, game, owner, players, viewers, load, footer });
  return true;
}
