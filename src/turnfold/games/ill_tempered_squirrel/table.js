// Night of the Ill-Tempered Squirrel on the web table: each movie is a strip of film.

// A movie's frames, in the order in which it is read out.
const FRAMES = [
  "title",
  "actor",
  "monster",
  "plot",
  "set_location",
  "special_effects",
  "finale",
  "review",
];

const EFFECTS = {
  show: "Turn a card face up",
  look: "Peek at a card",
  discard: "Discard an Element",
  swap: "Swap two Elements",
  move: "Move an Element",
  trade: "Trade a random card",
  discard_review: "Discard a Review",
};

const PHASES = { filming: "Now filming", release: "Now in release", premiere: "The premiere" };

// The peeks that were put away. They are also kept for the tab, so that a reload brings none back.
const dismissed = new Set();

function isDismissed(key) {
  try {
    return dismissed.has(key) || sessionStorage.getItem(key) !== null;
  } catch {
    return false; // The browser allows no storage.
  }
}

function dismiss(key) {
  dismissed.add(key);
  try {
    sessionStorage.setItem(key, "dismissed");
  } catch {
    // It stays dismissed until the page is loaded again.
  }
}

export function ask({ view }) {
  const questions = {
    play: "Play a card from your hand",
    put: "Whose movie gets it?",
    choose: `${EFFECTS[view.event?.effect]}: which?`,
    send: view.event?.effect === "swap" ? "Swap it with which movie?" : "Move it to which movie?",
    trade: "Trade with whose hand?",
  };
  return questions[view.question];
}

export default function draw(table) {
  const { view, players, seat, result, events } = table;
  const { el, art, isHidden, words, offer, seatPanel } = table;

  // Cards

  const sign = (kind, label) => art(kind === "release_event" ? "release" : kind, label);

  function worth({ kind, stars, effect, only }) {
    if (effect)
      return el("em", EFFECTS[effect], only.length > 0 && ` (${only.map(words).join(", ")})`);
    const signed = `${stars > 0 ? "+" : ""}${stars} ★`;
    const text = kind === "release_event" ? signed : "★".repeat(stars).padEnd(5, "☆");
    return el("span.stars", { role: "img", "aria-label": `${stars} stars` }, text);
  }

  function card(shown, kind = shown.kind ?? shown.back) {
    if (isHidden(shown)) return el(`.shot.down.${kind}`, sign(kind), words(kind));
    return el(
      `.shot.up.${kind}`,
      { title: shown.name },
      el("small", sign(kind), el("span", words(kind))),
      el("strong", shown.name),
      shown.text && el("span", shown.text),
      worth(shown),
    );
  }

  // Movies and hands

  function frame(owner, kind) {
    const { cards, kinds } = view.movies[owner];
    if (!kinds.includes(kind)) return el(".shot.gap", `No ${words(kind).toLowerCase()}`);
    const piece = card(cards[kinds.indexOf(kind)], kind);
    if (view.chosen?.movie === owner && view.chosen.kind === kind) {
      piece.append(el("span.tag.bright", "chosen"));
    }
    const meant = view.question === "choose" && { type: "choose", movie: owner, kind };
    return offer(piece, (a) => a.type === "choose" && a.movie === owner && a.kind === kind, meant);
  }

  function strip(owner) {
    const frames = FRAMES.map((kind) => frame(owner, kind));
    const extras = view.movies[owner].release_events.map((each) => card(each, "release_event"));
    const film = el(
      ".strip",
      { role: "group", "aria-label": `The movie of ${players[owner]}` },
      frames,
      extras,
    );
    const meant = { type: view.question === "send" ? "send" : "put", movie: owner };
    return offer(film, (a) => (a.type === "put" || a.type === "send") && a.movie === owner, meant);
  }

  // The back of a card tells its kind. Where every card is shown, so are its stars.
  function smallHand(owner) {
    function small(held) {
      const kind = held.kind ?? held.back;
      const title = held.name ?? words(kind);
      return el(
        `span.mini.${kind}`,
        { title },
        sign(kind, title),
        held.stars ? `${held.stars}★` : null,
      );
    }
    const hand = el(".row.backs", el("span.quiet", "Hand"), view.hands[owner].map(small));
    const meant = { type: "trade", target: owner };
    return offer(hand, (a) => a.type === "trade" && a.target === owner, meant);
  }

  function movie(owner) {
    const total =
      result && !result.reason && el("strong.total", `${result.scores[owner]} ★ in all`);
    return seatPanel(owner, result ? total : owner !== seat && smallHand(owner), strip(owner));
  }

  // As far as the viewer can tell.
  function starsSoFar({ cards, release_events: extras }) {
    const all = [...cards, ...extras];
    const known = all.filter((each) => !isHidden(each));
    const sum = known.reduce((total, { stars }) => total + stars, 0);
    if (known.length === all.length) return `${sum} ★`;
    return known.length > 0 ? `${sum} + ? ★` : "? ★";
  }

  function ownHand() {
    const playable = (held) =>
      offer(card(held), (a) => a.type === "play" && a.card === held.id, {
        type: "play",
        card: held.id,
      });
    return el(
      ".hand",
      { role: "group", "aria-label": "Your hand", "--cards": view.hands[seat].length },
      view.hands[seat].map(playable),
    );
  }

  function marquee() {
    const piles = `Deck ${view.deck.length} · Discards ${view.discards.length}`;
    const lights = el(".lights", el("h2", PHASES[view.phase]), `The fewest stars win · ${piles}`);
    const inPlay = view.held ?? view.event;
    return el(".marquee", art("squirrel"), lights, inPlay && card(inPlay));
  }

  // A card that was peeked at is in no view, so it is drawn from the viewer's latest such event.
  function peek() {
    const isOwn = (type) => (event) => event.type === type && event.seat === seat;
    const at = events.findLastIndex(isOwn("card_looked_at"));
    if (at < 0) return null;
    // The seat's first hand tells this match from another.
    const deal = events.find(isOwn("hand_dealt"))?.cards.map(({ id }) => id);
    const key = `squirrel-peek ${deal} ${at}`;
    if (isDismissed(key)) return null;

    function putAway() {
      dismiss(key);
      panel.parentNode.focus({ preventScroll: true });
      panel.remove();
    }
    const { movie: owner, kind, card: seen } = events[at];
    const whose = owner === seat ? "your own" : [el("bdi", players[owner]), "'s"];
    const panel = el(
      "section.panel.peek",
      { "aria-label": "The card that you peeked at" },
      card(seen),
      el(
        ".rows",
        el("p", "You peeked at ", whose, ` ${words(kind).toLowerCase()}.`),
        el("button.primary", { onclick: putAway }, "Dismiss"),
      ),
    );
    return panel;
  }

  return [
    !result && peek(),
    seat === null && table.scoreboard(view.movies.map(starsSoFar)),
    marquee(),
    el(
      result ? ".movies.premiere" : ".movies",
      players.map((_, owner) => movie(owner)),
    ),
    seat !== null && !result && ownHand(),
  ];
}
