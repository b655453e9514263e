// ill-tempered-squirrel, version 1. Made by `turnfold schema`.

/** What a seat may ask for. */
export type Action = Play | Put | Choose | Send | Trade;

/** What happened. */
export type Event =
  | DeckShuffled
  | HandDealt
  | CardDrawn
  | Asked
  | TurnPassed
  | CardPicked
  | CardPlaced
  | PhaseBegan
  | EventPlayed
  | EventSpent
  | CardTurnedUp
  | CardLookedAt
  | CardTurnedDown
  | CardDiscarded
  | ElementChosen
  | ElementsSwapped
  | ElementMoved
  | CardsTraded
  | MovieAnnounced
  | CardRevealed
  | ReleaseEventRevealed
  | MovieRated
  | WorstNamed
  | MatchEnded;

/** The options of a match. */
export interface Options {
  cards?: "standard" | "standard-1" | Cards;
}

/** The table, as one viewer sees it. */
export interface View {
  hands: (MovieCard | Hidden)[][];
  movies: Movie[];
  deck: (MovieCard | Hidden)[];
  /** Elements and Reviews, face down. They make the next deck. */
  discards: (MovieCard | Hidden)[];
  /** The Events that have been resolved, in that order. They never come back. */
  spent: MovieCard[];
  phase: Phase;
  turn: Seat;
  question: Question | null;
  /** The card that is on its way from a hand to a movie. */
  held: MovieCard | Hidden | null;
  /** The Event that is being resolved. */
  event: MovieCard | null;
  /** The Element that this Event is about to swap or move. */
  chosen: Spot | null;
}

/** One accepted action and its events, as one viewer saw them. */
export interface Step {
  index: number;
  seat: Seat | null;
  action: Action | null;
  events: Event[];
  version?: number;
  stacked?: string[];
  /** Sentences that tell it. The server adds them. */
  narration?: string[];
  /** The view after each event. The server adds them if asked. */
  views?: View[];
}

/** Stands where the viewer has not seen the value. */
export interface Hidden {
  type: "hidden";
  back?: string;
}

export type Seat = number;

export interface Play {
  type: "play";
  /** The id of a card in hand. */
  card: string;
}

/** The movie that gets the card just played. */
export interface Put {
  type: "put";
  movie: Seat;
}

/** The card on a movie that an Event acts on. */
export interface Choose {
  type: "choose";
  movie: Seat;
  kind: Kind;
}

/** In the order in which a movie is read out. */
export type Kind =
  | "title"
  | "actor"
  | "monster"
  | "plot"
  | "set_location"
  | "special_effects"
  | "finale"
  | "release_event"
  | "review"
  | "movie_event";

/** The movie that the chosen Element is swapped with, or moved to. */
export interface Send {
  type: "send";
  movie: Seat;
}

/** The hand to trade a random card with. */
export interface Trade {
  type: "trade";
  target: Seat;
}

/** At setup, and from the discards whenever the deck runs out. */
export interface DeckShuffled {
  type: "deck_shuffled";
  cards: (MovieCard | Hidden)[];
}

/** It has stars and goes on a movie, or has an effect and is spent. Copies share an id. */
export interface MovieCard {
  id: string;
  kind: Kind;
  name: string;
  text: string;
  stars: number;
  effect: Effect | null;
  /** If any are listed, the effect acts on these kinds alone. */
  only: Kind[];
}

/** What an Event can tell its player to do. */
export type Effect = "show" | "look" | "discard" | "swap" | "move" | "trade" | "discard_review";

export interface HandDealt {
  type: "hand_dealt";
  seat: Seat;
  cards: (MovieCard | Hidden)[];
}

export interface CardDrawn {
  type: "card_drawn";
  seat: Seat;
  card: MovieCard | Hidden;
}

export interface Asked {
  type: "asked";
  seat: Seat;
  question: Question;
}

/** What the player whose turn it is has to say. Each is answered by the action of its name. */
export type Question = "play" | "put" | "choose" | "send" | "trade";

export interface TurnPassed {
  type: "turn_passed";
  seat: Seat;
}

/** Its player's last sight of it. */
export interface CardPicked {
  type: "card_picked";
  seat: Seat;
  card: MovieCard | Hidden;
}

export interface CardPlaced {
  type: "card_placed";
  seat: Seat;
  movie: Seat;
  kind: Kind;
  card: MovieCard | Hidden;
}

export interface PhaseBegan {
  type: "phase_began";
  phase: Phase;
}

export type Phase = "filming" | "release" | "premiere";

export interface EventPlayed {
  type: "event_played";
  seat: Seat;
  card: MovieCard;
}

export interface EventSpent {
  type: "event_spent";
  had_effect: boolean;
  card: MovieCard;
}

export interface CardTurnedUp {
  type: "card_turned_up";
  movie: Seat;
  card: MovieCard;
}

export interface CardLookedAt {
  type: "card_looked_at";
  seat: Seat;
  movie: Seat;
  kind: Kind;
  card: MovieCard | Hidden;
}

/** Just before it is discarded. */
export interface CardTurnedDown {
  type: "card_turned_down";
  movie: Seat;
  kind: Kind;
  card: MovieCard | Hidden;
}

export interface CardDiscarded {
  type: "card_discarded";
  movie: Seat;
  kind: Kind;
}

export interface ElementChosen {
  type: "element_chosen";
  movie: Seat;
  kind: Kind;
}

export interface ElementsSwapped {
  type: "elements_swapped";
  movie: Seat;
  other: Seat;
  kind: Kind;
}

export interface ElementMoved {
  type: "element_moved";
  movie: Seat;
  other: Seat;
  kind: Kind;
}

export interface CardsTraded {
  type: "cards_traded";
  seat: Seat;
  target: Seat;
  given: MovieCard | Hidden;
  taken: MovieCard | Hidden;
}

export interface MovieAnnounced {
  type: "movie_announced";
  movie: Seat;
}

/** An Element or a Review. */
export interface CardRevealed {
  type: "card_revealed";
  movie: Seat;
  card: MovieCard;
}

export interface ReleaseEventRevealed {
  type: "release_event_revealed";
  movie: Seat;
  position: number;
  card: MovieCard;
}

export interface MovieRated {
  type: "movie_rated";
  movie: Seat;
  stars: number;
}

/** One for each winner. */
export interface WorstNamed {
  type: "worst_named";
  movie: Seat;
  shared: boolean;
  title: MovieCard;
}

/** The engine's one event. It is stored, so a later fix to the rules changes no winner. */
export interface MatchEnded {
  type: "match_ended";
  result: Result;
}

/** How a match came out. `reason` is set only if the host ended it early. */
export interface Result {
  scores: number[];
  winners: Seat[];
  reason: string | null;
}

export interface Cards {
  titles?: Entry[];
  actors?: Entry[];
  monsters?: Entry[];
  plots?: Entry[];
  set_locations?: Entry[];
  special_effects?: Entry[];
  finales?: Entry[];
  movie_events?: Entry[];
  reviews?: Entry[];
  release_events?: Entry[];
}

export interface Entry {
  name: string;
  text?: string;
  stars?: number | null;
  effect?: Effect | null;
  only?: Kind[];
  count?: number;
  ours?: boolean;
}

export interface Movie {
  /** Its Elements and its Review, the latest first. */
  cards: (MovieCard | Hidden)[];
  /** The kind of each of those cards, in the same order. */
  kinds: Kind[];
  face_up: Kind[];
  release_events: (MovieCard | Hidden)[];
}

export interface Spot {
  movie: Seat;
  kind: Kind;
}
