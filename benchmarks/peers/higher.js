// Higher, for boardgame.io. higher.py is the same game, and gives its rules.
const { INVALID_MOVE } = require("boardgame.io/core");

const DECK = Array.from({ length: 52 }, (_, at) => at + 1);

function lay({ G, playerID }, card) {
  const hand = G.hands[playerID];
  const at = hand.indexOf(card);
  if (at < 0) return INVALID_MOVE;
  hand.splice(at, 1);
  if (card > G.last) G.scores[playerID] += 1;
  G.last = card;
  if (G.deck.length) hand.push(G.deck.pop());
}

exports.Higher = {
  name: "higher",
  setup: ({ random }) => {
    const deck = random.Shuffle(DECK);
    return { hands: [deck.splice(0, 5), deck.splice(0, 5)], deck, scores: [0, 0], last: 0 };
  },
  moves: { lay },
  turn: { minMoves: 1, maxMoves: 1 },
  endIf: ({ G }) => (G.hands.some((hand) => hand.length) ? undefined : { scores: G.scores }),
  playerView: ({ G, playerID }) => ({
    ...G,
    deck: G.deck.length,
    hands: G.hands.map((hand, seat) => (String(seat) === playerID ? hand : hand.length)),
  }),
};
