// poker.js
export default function draw({ view, players, el, isHidden, offer, seatPanel }) {
  const card = (rank) => (isHidden(rank) ? el(".chip.face-down", "?") : el(".chip", rank));
  const seats = players.map((_, seat) => seatPanel(seat, card(view.cards[seat])));
  const stakes = view.moves.filter((move) => move === "bet" || move === "call");
  const pot = el(".panel", `Pot: ${2 + stakes.length}`);
  return [el(".seats", seats), offer(pot, (action) => action.type === "bet")];
}

export const ask = ({ view }) => (view.moves.includes("bet") ? "Call or fold?" : "Bet or check?");
