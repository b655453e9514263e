// Picks the screen from the address.

import { link, partsOfAddress } from "./addresses.js";
import { connect, getLog, getTable, listGames } from "./client.js";
import { banner, el, fill } from "./dom.js";
import { showLive } from "./live.js";
import { showLobby } from "./lobby.js";
import { recall, remember, rememberSeat } from "./remembered.js";
import { loadRenderer } from "./renderers.js";
import { showReplay } from "./replay.js";
import { showInvitation, showSeats } from "./seats.js";

async function show(root, signal) {
  const { match: id, invite, screen, ...given } = partsOfAddress();
  const games = await listGames();
  if (!id) return showLobby(root, games, onCreated);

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
  history.replaceState(null, "", here({ screen })); // So that it holds no token.

  if (screen === "seats") return showSeats(root, { ...common, id, table, token });
  if (screen !== "replay") {
    const match = connect({ id, token, drawing: !common.renderer.default });
    signal.addEventListener("abort", match.close);
    const links = { replay: here({ screen: "replay" }), seats: here({ screen: "seats" }) };
    return showLive(root, { ...common, match, own: { id, token }, links, onSeated });
  }

  // Until the match is over, the server shows nobody another seat's log.
  const query = { id, token, views: true, drawing: !common.renderer.default };
  return showReplay(root, {
    ...common,
    players: table.names,
    told: table.verdict,
    viewers: table.result
      ? ["all", ...table.names.keys(), "spectator"]
      : [table.seat ?? "spectator"],
    load: (viewer) => getLog({ ...query, seat: viewer }),
    tools: el("a.button", { href: here() }, "Back to the table"),
  });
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

async function route() {
  leaving.abort();
  leaving = new AbortController();
  // A screen gets a root of its own, so one that loads late draws on nothing.
  const root = el(".screen", el("p.loading", "Laying the table…"));
  fill(document.getElementById("app"), root);
  try {
    await show(root, leaving.signal);
  } catch (error) {
    const { match } = partsOfAddress();
    const ways = [
      error.code === "unreachable" && el("button", { onclick: route }, "Try again"),
      error.code === "unauthorized" && el("a.button", { href: link({ match }) }, "Watch"),
      el("a.button", { href: "#" }, "New match"),
    ];
    const sheet = el("main.sheet", el("p.alert", { role: "alert" }, error.message));
    fill(root, banner("turnfold", ways), sheet);
  }
}

addEventListener("hashchange", route);
route();
