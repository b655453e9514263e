// Cards on the generic table.

import { el, isHidden, words } from "./dom.js";

const SUITS = { C: "♣", D: "♦", H: "♥", S: "♠" };
const MOST_ALIKE = 5;
const LONGEST_PILE = 15;
const TOP_OF_A_PILE = 3;

// "TH" -> "10♥"
export const standardFace = ([rank, suit]) => `${rank === "T" ? 10 : rank}${SUITS[suit]}`;

// `lines` are the words on its face. A `count` makes it stand for that many of its kind.
export function showCard(value, shape, lines, count = 1) {
  const many = count > 1 && el("small.count", `×${count}`);
  if (isHidden(value)) {
    const back = value.back ? el("span.word", words(value.back)) : el("span", "?");
    return el("span.card.face-down", { title: "Hidden" }, back, many);
  }
  const isRed = shape.card === "standard" && "DH".includes(value[1]);
  const line = (text) => el(/\p{L}{3}|.{4}/u.test(text) ? "span.word" : "span", text);
  return el(isRed ? "span.card.red" : "span.card", lines.map(line), many);
}

// `parts` are [position, value, shape]s. Of a long pile only the top is shown, until it is opened.
export function showCards(parts, kind, { card, disclosure }) {
  const cards = runsOf(parts, kind).map(([[, value, shape], count]) => card(value, shape, count));
  if (kind !== "pile" || cards.length <= LONGEST_PILE) return el(".row.cards", cards);
  const rest = el(".row.cards", cards.splice(TOP_OF_A_PILE));
  return [el(".row.cards", cards), disclosure(`${parts.length} in all`, rest)];
}

// A long run of one card is drawn once. So is any run in a large hand, where no position matters.
function runsOf(parts, kind) {
  const runs = [];
  for (const part of parts) {
    const isSame = runs.length > 0 && JSON.stringify(runs.at(-1)[0][1]) === JSON.stringify(part[1]);
    if (isSame) runs.at(-1).push(part);
    else runs.push([part]);
  }
  const isLargeHand = kind === "hand" && parts.length > MOST_ALIKE;
  return runs.flatMap((run) =>
    run[0][1] !== null && (isLargeHand || run.length > MOST_ALIKE)
      ? [[run[0], run.length]]
      : run.map((part) => [part, 1]),
  );
}
