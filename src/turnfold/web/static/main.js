// Picks the screen from the address. A token rides after the #, which a browser never sends.

import { connect, getLog, getTable, listGames } from "./client.js";
import { banner, el, fill } from "./dom.js";
import { showLive } from "./live.js";
import { showLobby } from "./lobby.js";
import { loadRenderer } from "./renderers.js";
import { showReplay } from "./replay.js";
import { showSeats } from "./seats.js";

const link = (parts) =>
  `#${new URLSearchParams(Object.entries(parts).filter(([, value]) => value))}`;

async function show(root, signal) {
  const {
    match: id,
    token,
    screen,
  } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const games = await listGames();
  if (!id) return showLobby(root, games, onCreated);

  // The server gives out the tokens once, so the tab that made the match keeps them.
  const created = JSON.parse(sessionStorage.getItem(id));
  if (screen === "seats" && created) {
    return showSeats(root, created, (token) => link({ match: id, token }));
  }

  const { game: name, names: players, seat, result } = await getTable({ id, token });
  const game = games.find((each) => each.name === name);
  const common = { title: game?.title ?? name, renderer: await loadRenderer(game), signal };
  if (screen !== "replay") {
    const replay = link({ match: id, token, screen: "replay" });
    const seats = created && link({ match: id, screen: "seats" });
    if (signal.aborted) return;
    const match = connect({ id, token, drawing: !common.renderer });
    signal.addEventListener("abort", match.close);
    return showLive(root, { ...common, match, links: { replay, seats } });
  }

  // Until the match is over, the server shows nobody another seat's log.
  const own = seat ?? "spectator";
  const query = { id, token, views: true, drawing: !common.renderer };
  const load = (viewer) => getLog({ ...query, seat: viewer });
  return showReplay(root, {
    ...common,
    players,
    viewers: result ? ["all", ...players.keys(), "spectator"] : [own],
    load,
    tools: el("a.button", { href: link({ match: id, token }) }, "Back to the table"),
  });
}

function onCreated(created) {
  sessionStorage.setItem(created.id, JSON.stringify(created));
  const people = created.tokens.filter(Boolean);
  const where = people.length > 1 ? { screen: "seats" } : { token: people[0] };
  location.hash = link({ match: created.id, ...where });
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
    const again = el("a.button", { href: "#" }, "New match");
    fill(
      root,
      banner("turnfold", again),
      el("main.sheet", el("p.alert", { role: "alert" }, error.message)),
    );
  }
}

addEventListener("hashchange", route);
route();
