// Plays many matches of Higher at once against a server on this machine, as fast as it answers.
// Usage: load.js turnfold|turnfold-table|boardgame.io PORT MATCHES
//
// Both protocols are spoken directly, so that neither side pays for a client library.
const { once } = require("node:events");
const net = require("node:net");
const WebSocket = require("ws");

const [kind, port, matches] = process.argv.slice(2);
const HOST = `127.0.0.1:${port}`;
const MOVES = 52;

async function post(path, body) {
  const headers = { "content-type": "application/json" };
  const request = { method: "POST", headers, body: JSON.stringify(body) };
  const response = await fetch(`http://${HOST}${path}`, request);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

// A seat has a `hand` and can `lay` a card. It calls `heard(moves so far)` on each push.

async function turnfoldSeats(heard) {
  const { id, tokens } = await post("/api/matches", { game: "higher", players: 2 });
  return tokens.map((token, number) => {
    const live = new WebSocket(`ws://${HOST}/api/matches/${id}/live`, { perMessageDeflate: false });
    const seat = { hand: [], lay };
    const http = net.connect({ host: "127.0.0.1", port, noDelay: true }).on("data", (answer) => {
      if (/HTTP\/1.1 [^2]/.test(answer)) throw new Error(String(answer));
    });
    live.on("open", () => live.send(JSON.stringify({ token })));
    live.on("message", (frame) => {
      const { revision, steps } = JSON.parse(frame);
      for (const event of steps.flatMap((step) => step.events)) {
        if (event.seat !== number) continue;
        if (event.type === "drawn") seat.hand.push(event.card);
        else seat.hand.splice(seat.hand.indexOf(event.card), 1);
      }
      heard(number, revision);
    });
    function lay(card, revision) {
      const body = JSON.stringify({ action: { type: "lay", card }, revision });
      http.write(
        `POST /api/matches/${id}/actions HTTP/1.1\r\nHost: ${HOST}\r\n` +
          `Authorization: Bearer ${token}\r\nContent-Length: ${body.length}\r\n\r\n${body}`,
      );
    }
    return seat;
  });
}

async function tableSeats(heard) {
  const { id, tokens } = await post("/api/matches", { game: "higher", players: 2 });
  return tokens.map((token, number) => {
    const live = new WebSocket(`ws://${HOST}/api/matches/${id}/live`, { perMessageDeflate: false });
    const lay = (card, revision) =>
      live.send(JSON.stringify({ action: { type: "lay", card }, revision, key: `${revision}` }));
    const seat = { hand: [], lay };
    let last = -1;
    live.on("open", () => live.send(JSON.stringify({ token, table: true })));
    live.on("message", (frame) => {
      const { table, code, detail } = JSON.parse(frame);
      if (code) throw new Error(detail);
      if (!table || table.revision === last) return; // An answer, or who is connected.
      [seat.hand, last] = [table.view.hands[number], table.revision];
      heard(number, last);
    });
    return seat;
  });
}

async function boardgameSeats(heard) {
  const { matchID } = await post("/games/higher/create", { numPlayers: 2 });
  const tokens = [];
  for (const playerID of ["0", "1"]) {
    const joined = await post(`/games/higher/${matchID}/join`, { playerID, playerName: playerID });
    tokens.push(joined.playerCredentials);
  }
  return tokens.map((credentials, number) => {
    const playerID = String(number);
    const url = `ws://${HOST}/socket.io/?EIO=4&transport=websocket`;
    const live = new WebSocket(url, { perMessageDeflate: false });
    const emit = (...values) => live.send(`42/higher,${JSON.stringify(values)}`);
    const seat = { hand: [], lay };
    live.on("message", (frame) => {
      const text = String(frame);
      if (text === "2") return live.send("3"); // A ping.
      if (text.startsWith("0")) return live.send("40/higher,");
      if (text.startsWith("40")) return emit("sync", matchID, playerID, credentials, 2);
      const [name, , data] = JSON.parse(text.slice("42/higher,".length));
      if (name !== "sync" && name !== "update") return;
      const state = data.state ?? data;
      seat.hand = state.G.hands[number];
      heard(number, state._stateID);
    });
    function lay(card, stateID) {
      const payload = { type: "lay", args: [card], playerID, credentials };
      emit("update", { type: "MAKE_MOVE", payload }, stateID, matchID, playerID);
    }
    return seat;
  });
}

// Resolves, once both seats are connected, to a function that plays the match out.
async function prepare(delays) {
  const due = [0, 0];
  const table = new EventTarget();
  const kinds = { turnfold: turnfoldSeats, "turnfold-table": tableSeats, "boardgame.io": boardgameSeats };
  const seats = await kinds[kind]((seat, moves) => {
    if (moves !== due[seat]++) throw new Error("a push was lost or repeated");
    if (due[0] === due[1]) table.dispatchEvent(new Event("told"));
  });
  await once(table, "told");
  return async () => {
    for (let move = 0; move < MOVES; move++) {
      const { hand, lay } = seats[move % 2];
      const sent = performance.now();
      lay(hand[Math.floor(Math.random() * hand.length)], move);
      await once(table, "told");
      delays.push(performance.now() - sent);
    }
  };
}

async function main() {
  const delays = [];
  const tables = [];
  while (tables.length < Number(matches)) tables.push(await prepare(delays));
  const start = performance.now();
  await Promise.all(tables.map((play) => play()));
  const rate = delays.length / ((performance.now() - start) / 1000);
  const p99 = delays.sort((a, b) => a - b)[Math.ceil(delays.length * 0.99) - 1];
  process.stdout.write(JSON.stringify({ rate, p99 }), () => process.exit());
}

main();
