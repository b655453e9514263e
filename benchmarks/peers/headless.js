// Random matches on boardgame.io's headless client. Prints decisions a second.
const { Client } = require("boardgame.io/client");
const { Higher } = require("./higher.js");

function playMatch() {
  const client = Client({ game: Higher, numPlayers: 2, debug: false });
  let decisions = 0;
  for (let seat = 0; ; seat = 1 - seat, decisions++) {
    client.updatePlayerID(String(seat));
    const { G, ctx } = client.getState();
    if (ctx.gameover) return decisions;
    if (decisions === 52) throw new Error("a move was refused");
    client.moves.lay(G.hands[seat][Math.floor(Math.random() * G.hands[seat].length)]);
  }
}

function rate(seconds) {
  const start = performance.now();
  let decisions = 0;
  while (performance.now() - start < seconds * 1000) decisions += playMatch();
  return decisions / ((performance.now() - start) / 1000);
}

const seconds = Number(process.argv[2]);
rate(seconds); // For the compiler to warm up.
console.log(rate(seconds));
