// Picks the screen from the address.

import { link, partsOfAddress, placeInAddress, screenInAddress } from "./addresses.js";
import { connect, getTable, listGames } from "./client.js";
import { banner, el, fill } from "./dom.js";
import { showLive } from "./live.js";
import { showLobby } from "./lobby.js";
import { recall, remember, rememberSeat } from "./remembered.js";
import { loadRenderer } from "./renderers.js";
import { showInvitation, showSeats } from "./seats.js";
import { showMatchStudy, showStoredStudy } from "./study-opening.js";

async function show(root, signal) {
  const { match: id, invite, screen, study: key, ...given } = partsOfAddress();
  const games = await listGames();
  if (key) return showingReplay(showStoredStudy(root, { key, games, signal, onOpened }), signal);
  if (!id) return showLobby(root, games, onCreated, signal);

  const { tokens, used = {} } = recall(id);
  if (invite && !Object.hasOwn(used, invite)) return showInvitation(root, id, invite);
  const token = given.token ?? tokens[invite ? used[invite] : given.seat];
  const table = await getTable({ id, token });
  const game = games.find((each) => each.name === table.game);
  const common = { title: game?.title ?? table.game, renderer: await loadRenderer(game), signal };
  if (signal.aborted) return;

  const here = (more) => link({ match: id, seat: token && table.seat, ...more });
  if (token) rememberSeat(id, table.seat, token);
  else if (table.seat !== null) remember(id, {});
  const place = screen === "replay" ? placeInAddress() : {};
  history.replaceState(null, "", here({ screen, ...place })); // So that it holds no token.

  if (screen === "seats") return showSeats(root, { ...common, id, table, token });
  if (screen !== "replay") {
    const match = connect({ id, token, drawing: !common.renderer.default });
    signal.addEventListener("abort", match.close);
    const links = { replay: here({ screen: "replay" }), seats: here({ screen: "seats" }) };
    return showLive(root, { ...common, match, own: { id, token }, links, onSeated });
  }

  const tools = el("a.button", { href: here() }, "Back to the table");
  return showingReplay(showMatchStudy(root, { ...common, id, token, table, tools }), signal);
}

async function showingReplay(showing, signal) {
  const address = screenInAddress();
  if ((await showing) && !signal.aborted) replayShown = address;
}

function onOpened(address) {
  history.replaceState(null, "", address);
  route();
}

function onCreated({ id, invites, tokens }) {
  const seat = tokens?.findIndex(Boolean) ?? -1;
  if (seat >= 0) return onSeated({ id, seat, token: tokens[seat] });
  if (invites) remember(id, { invites });
  location.hash = link({ match: id, screen: invites && "seats" });
}

function onSeated({ id, seat, token }) {
  rememberSeat(id, seat, token);
  location.hash = link({ match: id, seat });
}

let leaving = new AbortController();
let replayShown = null; // A replay follows a change of place by itself.

async function route() {
  if (replayShown === screenInAddress()) return;
  replayShown = null;
  leaving.abort();
  leaving = new AbortController();
  // A screen gets a root of its own, so one that loads late draws on nothing.
  const root = el(".screen", el("p.loading", "Laying the table…"));
  fill(document.getElementById("app"), root);
  try {
    await show(root, leaving.signal);
  } catch (error) {
    const { match } = partsOfAddress();
    const mayPass = ["unreachable", "rate_limited", "conflict"].includes(error.code);
    const ways = [
      mayPass && el("button", { onclick: route }, "Try again"),
      error.code === "unauthorized" && el("a.button", { href: link({ match }) }, "Watch"),
      el("a.button", { href: "#" }, "New match"),
    ];
    const sheet = el("main.sheet", el("p.alert", { role: "alert" }, error.message));
    fill(root, banner("turnfold", ways), sheet);
  }
}

addEventListener("hashchange", route);
route();
