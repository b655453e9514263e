// crispy-critters, version 1. Made by `turnfold schema`.

/** What a seat may ask for. */
export type Action = Play | Reveal | Stop | Name | Take | Charm;

/** What happened. */
export type Event =
  | DeckShuffled
  | CavesDealt
  | DragonSetAside
  | PartyFounded
  | CardDrawn
  | Asked
  | CrittersPlayed
  | CritterRevealed
  | RevealedRecruited
  | RevealedEaten
  | CritterNamed
  | CritterTaken
  | CritterCharmed
  | TreasureGained
  | DragonAppeared
  | CrittersEaten
  | DragonLeft
  | DeckEmptied
  | HandEmptied
  | CaveFlipped
  | MatchEnded;

/** The options of a match. */
export interface Options {
  cards?: "standard" | "standard-1" | Cards;
}

/** The table, as one viewer sees it. */
export interface View {
  hands: (Critter | Hidden)[][];
  /** Each is a queue, with the stack nearest the Cave Entrance first. */
  parties: Stack[][];
  treasure: number[];
  /** The Critters that were flipped to make that Treasure. */
  hoards: Critter[][];
  caves: (string | Hidden)[];
  deck: (Critter | string | Hidden)[];
  revealed: Critter[];
  mouth: (Critter | string)[];
  turn: Seat;
  question: Question | null;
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
  critter: Critter;
  count: number;
  /** How many of the other raiding type come too. A later question would give the hand away. */
  partners?: number;
}

export type Critter =
  | "armourdillo"
  | "barbearian"
  | "bardger"
  | "chipmonk"
  | "pandadin"
  | "sorcerhare";

/** Armourdillo: risk another card. */
export interface Reveal {
  type: "reveal";
}

/** Armourdillo: keep what has been revealed. */
export interface Stop {
  type: "stop";
}

/** Bardger. */
export interface Name {
  type: "name";
  critter: Critter;
}

/** Chipmonk. */
export interface Take {
  type: "take";
  target: Seat;
}

/** Sorcerhare. */
export interface Charm {
  type: "charm";
  target: Seat;
  critter: Critter;
}

export interface DeckShuffled {
  type: "deck_shuffled";
  cards: (Critter | string | Hidden)[];
}

export interface CavesDealt {
  type: "caves_dealt";
  caves: (string | Hidden)[];
}

/** During setup. It comes back with the next shuffle. */
export interface DragonSetAside {
  type: "dragon_set_aside";
  dragon: string;
}

export interface PartyFounded {
  type: "party_founded";
  seat: Seat;
  critter: Critter;
}

export interface CardDrawn {
  type: "card_drawn";
  seat: Seat;
  card: Critter | Hidden;
}

export interface Asked {
  type: "asked";
  seat: Seat;
  question: Question;
}

/** What the player whose turn it is has to say. */
export type Question = "play" | "reveal_or_stop" | "name" | "take" | "charm";

export interface CrittersPlayed {
  type: "critters_played";
  seat: Seat;
  count: number;
  critter: Critter;
}

export interface CritterRevealed {
  type: "critter_revealed";
  seat: Seat;
  critter: Critter;
}

export interface RevealedRecruited {
  type: "revealed_recruited";
  seat: Seat;
  critters: Critter[];
}

export interface RevealedEaten {
  type: "revealed_eaten";
  critters: Critter[];
}

export interface CritterNamed {
  type: "critter_named";
  seat: Seat;
  critter: Critter;
}

/** From a hand, by a Bardger or a Chipmonk. */
export interface CritterTaken {
  type: "critter_taken";
  seat: Seat;
  target: Seat;
  critter: Critter;
}

export interface CritterCharmed {
  type: "critter_charmed";
  seat: Seat;
  target: Seat;
  critter: Critter;
}

export interface TreasureGained {
  type: "treasure_gained";
  seat: Seat;
  count: number;
  critter: Critter;
}

export interface DragonAppeared {
  type: "dragon_appeared";
  seat: Seat;
  dragon: string;
  row: Critter[];
}

export interface CrittersEaten {
  type: "critters_eaten";
  /** How many each Party loses. */
  counts: number[];
  critter: Critter;
}

export interface DragonLeft {
  type: "dragon_left";
  fed: boolean;
  dragon: string;
}

export interface DeckEmptied {
  type: "deck_emptied";
  seat: Seat;
}

export interface HandEmptied {
  type: "hand_emptied";
  seat: Seat;
  critters: Critter[];
}

export interface CaveFlipped {
  type: "cave_flipped";
  seat: Seat;
  cave: string;
  row: Critter[];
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
  critters: CritterEntry[];
  dragons: DragonEntry[];
  caves: CaveEntry[];
}

export interface CritterEntry {
  name: Critter;
  count: number;
}

export interface DragonEntry {
  name: string;
  row: Critter[];
  count?: number;
  ours?: boolean;
}

export interface CaveEntry {
  name: string;
  row: Critter[];
  ours?: boolean;
}

export interface Stack {
  critter: Critter;
  count: number;
}
