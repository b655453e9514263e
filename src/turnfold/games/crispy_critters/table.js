// Crispy Critters on the web table: each Party queues at its Cave.

const POWERS = {
  armourdillo: "Turn up to 3 cards, if you dare",
  barbearian: "Bring Pandadins along",
  bardger: "Name a type to lure from hands",
  chipmonk: "Take a card from a hand",
  pandadin: "Bring Barbearians along",
  sorcerhare: "Charm one from a Party",
};

const QUESTIONS = {
  play: "Play Critters from your hand",
  reveal_or_stop: "Another card, or stop?",
  name: "Name a Critter to lure",
  take: "Take from whose hand?",
  charm: "Charm which Critter?",
};

export const ask = ({ view }) => QUESTIONS[view.question];

export default function draw(table) {
  const { view, players, seat, result, events, el, art, isHidden, words, offer, seatPanel } = table;

  const card = (critter, ...more) =>
    el(`.card.${critter}`, art(critter), el("strong", words(critter)), more);
  const back = (...more) => el(".card.back", art("flame"), more);
  const hunt = (row) =>
    el(
      ".row.hunt",
      row.map((critter) => art(critter, words(critter))),
    );

  // The middle of the table

  function deck() {
    const pile = back(el("strong", `Deck: ${view.deck.length}`));
    const revealed = el(
      ".row",
      view.revealed.map((critter) => card(critter)),
    );
    return el(
      ".row.deck",
      offer(pile, ({ type }) => type === "reveal", { type: "reveal" }),
      view.revealed.length > 0 && offer(revealed, ({ type }) => type === "stop"),
    );
  }

  function mouth() {
    const count = (critter) => view.mouth.filter((eaten) => eaten === critter).length;
    const meal = (critter) => el("span.meal", art(critter, words(critter)), count(critter));
    const dragons = view.mouth.filter((eaten) => !Object.hasOwn(POWERS, eaten)).length;
    const last = events.findLast(
      ({ type }) => type === "dragon_appeared" || type === "cave_flipped",
    );
    const hunter = last?.type === "cave_flipped" ? "The Greedy Dragon" : "The last one";
    return el(
      ".mouth",
      art("dragon"),
      el(
        ".rows",
        el("h2", "The Dragon's Mouth"),
        el(".row", Object.keys(POWERS).map(meal)),
        el(".row", `Dragons so far: ${dragons}.`, last && [` ${hunter} hunted`, hunt(last.row)]),
      ),
    );
  }

  // The players

  function stack({ critter, count }, owner) {
    const piece = card(critter, el("b.count", `×${count}`));
    piece.classList.toggle("thick", count > 1);
    const meant = { type: "charm", target: owner, critter };
    const isOfIt = (a) => a.type === "charm" && a.target === owner && a.critter === critter;
    return offer(piece, isOfIt, meant);
  }

  function smallHand(owner) {
    const held = view.hands[owner];
    const cards = held.map((each) =>
      isHidden(each) ? back() : el(`.card.${each}`, art(each, words(each))),
    );
    const hand = el(
      ".row.fan",
      { role: "group", "aria-label": `${players[owner]} holds ${held.length}` },
      cards,
    );
    const meant = { type: "take", target: owner };
    return offer(hand, (a) => a.type === "take" && a.target === owner, meant);
  }

  function lane(owner) {
    // Not by the view, which holds every Cave when everything is shown.
    const isFlipped = events.some((each) => each.type === "cave_flipped" && each.seat === owner);
    const cave = art(isFlipped ? "dragon" : "cave", "The Cave, and then the Party from its front");
    const coin = (critter) => el("span.coin", art(critter));
    const queue = result
      ? view.hoards[owner].map(coin)
      : view.parties[owner].map((each) => stack(each, owner));
    return seatPanel(
      owner,
      el(".row.treasure", art("coins"), el("b", view.treasure[owner]), "Treasure"),
      el(".row.party", cave, queue),
      owner !== seat && !result && smallHand(owner),
    );
  }

  function ownHand() {
    const playable = (critter) =>
      offer(
        card(critter, el("small", POWERS[critter])),
        (a) => a.type === "play" && a.critter === critter,
        { type: "play", critter, count: 1 },
      );
    return el(
      ".row.hand",
      { role: "group", "aria-label": "Your hand" },
      view.hands[seat].map(playable),
    );
  }

  return [
    seat === null && table.scoreboard(view.treasure),
    el(".middle", deck(), mouth()),
    el(
      ".lanes",
      { "--players": players.length },
      players.map((_, owner) => lane(owner)),
    ),
    seat !== null && !result && ownHand(),
  ];
}
