// twisted-cryptids, version 1. Made by `turnfold schema`.

/** What a seat may ask for. */
export type Action =
  | KeepTrait
  | StackSighting
  | PlaceSpot
  | Play
  | UsePower
  | Pass
  | ChooseSite
  | MoveHuman
  | MoveSpot
  | LeaveSpots
  | Discard
  | KeepHand
  | ChooseFlavor;

/** What happened. */
export type Event =
  | Paused
  | CryptidChosen
  | DeckShuffled
  | EventsShuffled
  | TraitsDealt
  | TraitsSetAside
  | TraitKept
  | SightingStacked
  | RoundBegan
  | PhaseBegan
  | TokenPassed
  | EventRevealed
  | HumansMoved
  | CardsDrawn
  | CardPlayed
  | CardsDiscarded
  | PowerUsed
  | Passed
  | EncounterBegan
  | SightingRevealed
  | MythChanged
  | SpotPlaced
  | SpotsLeft
  | SpotReturned
  | HandKept
  | StacksRevealed
  | TraitRevealed
  | ChaosShuffled
  | ChaosExposed
  | ChaosBuried
  | ChaosUnleashed
  | UnicornMoved
  | MatchEnded;

/** The options of a match. */
export interface Options {
  cards?: "standard" | "standard-1" | Cards;
  /** Each seat's Cryptid. If there are none, they are dealt at random. */
  cryptids?: string[];
  unicorn_frenzy?: boolean;
}

/** The table, as one viewer sees it. */
export interface View {
  /** In clockwise order. */
  sites: Site[];
  /** By Site. */
  humans: { [key in Flavor]?: number }[];
  resting: { [key in Flavor]?: number };
  myth: number[];
  hands: (ActionCard | Hidden)[][];
  traits: (Trait | Hidden)[][];
  unstacked: (Sighting | Hidden)[][];
  stacks: (Sighting | Hidden)[][][];
  /** Each Spot's Site. With None it is on its Stack, or out of the game if that is empty. */
  spots: (number | null)[][];
  revealed: Sighting[][];
  power_used: boolean[];
  cryptids: Cryptid[];
  deck: (ActionCard | Hidden)[];
  discards: ActionCard[];
  event_deck: (EventCard | Hidden)[];
  /** Those turned up, this round's last. */
  events: EventCard[];
  spare_traits: (Trait | Hidden)[];
  round: number;
  phase: Phase;
  first: Seat;
  encounter: number | null;
  /** What is left to do. Between steps, the first task is the question being asked. */
  agenda: Task[];
  expansions: Expansion[];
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

export interface KeepTrait {
  type: "keep_trait";
  card: string;
}

/** Under the last one placed: each Stack is filled in turn, from the top down. */
export interface StackSighting {
  type: "stack_sighting";
  card: string;
}

export interface PlaceSpot {
  type: "place_spot";
  spot: number;
  site: number;
}

export interface Play {
  type: "play";
  card: string;
  /** Which effect of an OR card. */
  effect?: number;
}

export interface UsePower {
  type: "use_power";
  /** The one to discard. */
  card: string;
}

export interface Pass {
  type: "pass";
}

export interface ChooseSite {
  type: "choose_site";
  site: number;
}

/** From one Site to another. None is the Flavor's Rest Area. */
export interface MoveHuman {
  type: "move_human";
  flavor: Flavor;
  source: number | null;
  target: number | null;
}

export type Flavor = "hiker" | "hunter" | "researcher";

export interface MoveSpot {
  type: "move_spot";
  spot: number;
  site: number;
}

/** At Night: move no Spot. */
export interface LeaveSpots {
  type: "leave_spots";
}

export interface Discard {
  type: "discard";
  card: string;
}

/** At Night: discard no more, and draw. */
export interface KeepHand {
  type: "keep_hand";
}

export interface ChooseFlavor {
  type: "choose_flavor";
  flavor: Flavor;
}

/** The first `done` tasks of the agenda are over, and these take their place. */
export interface Paused {
  type: "paused";
  done: number;
  tasks: Task[];
}

/** A part of the rules that is still to be done. Subclass it as a frozen record. */
export type Task =
  | Arrive
  | BuildStacks
  | Dawn
  | Day
  | DiscardHand
  | Draw
  | Dusk
  | FinalScoring
  | Flee
  | Hide
  | Move
  | Night
  | PassToken
  | PickEncounter
  | PickSource
  | PickTarget
  | PickTrait
  | PlaceUnicorn
  | PlacingPass
  | Prepare
  | Relocate
  | Resolve
  | Rest
  | Reveal
  | Roam
  | Round
  | Send
  | Sift
  | Turn
  | Unleash
  | Withdraw;

export interface Arrive {
  type: "arrive";
}

/** Only the ninth is placed unasked: skipping sooner would tell that the last are alike. */
export interface BuildStacks {
  type: "build_stacks";
  seat: Seat;
}

/** The First Player turns up an Event, and resolves its effects from top to bottom. */
export interface Dawn {
  type: "dawn";
}

/** Three turns each, in rotation. */
export interface Day {
  type: "day";
}

/** In the last round the hand is discarded, and nothing is drawn. */
export interface DiscardHand {
  type: "discard_hand";
  seat: Seat;
}

/** Draw to five. An empty deck is refilled from the shuffled discards. */
export interface Draw {
  type: "draw";
  seat: Seat;
}

/** The Encounter. */
export interface Dusk {
  type: "dusk";
}

/** Each player adds the Real Deals still in their Stacks, and their Trait's bonus. */
export interface FinalScoring {
  type: "final_scoring";
}

/** The Flavor with the fewest Humans at the Encounter, but at least one, is Extracted. */
export interface Flee {
  type: "flee";
  seat: Seat;
}

/** Place a Spot from its Stack, but not at the Encounter. With no such Site, it waits. */
export interface Hide {
  type: "hide";
  seat: Seat;
}

/** Move the next Human. "Any" Flavor and the adjacent Site are chosen for each. */
export interface Move {
  type: "move";
  seat: Seat;
  effect: Effect;
  site: number;
  left: number;
}

/** A player's way to move Humans, such as "Lure 2 Researchers". */
export interface Effect {
  keyword: Keyword;
  count: number;
  flavor: Flavor | "any";
}

export type Keyword = "lure" | "scare" | "attract" | "extract";

export interface Night {
  type: "night";
}

export interface PassToken {
  type: "pass_token";
}

/** It is at the Site with the most Humans, among those with a Spot. */
export interface PickEncounter {
  type: "pick_encounter";
  seat: Seat;
}

/** Among tied Sites, one from which the most can be moved. */
export interface PickSource {
  type: "pick_source";
  seat: Seat;
  drift: Drift;
}

/** One of an Event's three effects. */
export interface Drift {
  flavor: Flavor;
  way: Way;
  source: Landmark | string;
  target: Landmark | string | null;
  count: number | "all";
}

export type Way = "to" | "toward" | "distribute";

/** How an Event points at the map without naming a Site. */
export type Landmark =
  | "most_humans"
  | "fewest_humans"
  | "most_of_flavor"
  | "fewest_of_flavor"
  | "every_site"
  | "rest_area";

/** Among tied Sites, one that somebody would move for. */
export interface PickTarget {
  type: "pick_target";
  seat: Seat;
  drift: Drift;
  sources: (number | null)[];
}

export interface PickTrait {
  type: "pick_trait";
  seat: Seat;
}

/** On the Site with the most Spots. */
export interface PlaceUnicorn {
  type: "place_unicorn";
  seat: Seat;
}

/** Each player places one Spot, and the First Player token moves left. */
export interface PlacingPass {
  type: "placing_pass";
}

/** At the same time, each player keeps a Trait and then builds their Stacks. */
export interface Prepare {
  type: "prepare";
}

/** A player who had no Spot on a Stack may move one, even to the Encounter's Site. */
export interface Relocate {
  type: "relocate";
  seat: Seat;
}

/** Pick the own Site for an effect. */
export interface Resolve {
  type: "resolve";
  seat: Seat;
  effect: Effect;
}

/** One player's Night. */
export interface Rest {
  type: "rest";
  seat: Seat;
}

/** A player with a Spot at the Encounter turns up the top Sighting of its Stack. */
export interface Reveal {
  type: "reveal";
  seat: Seat;
}

/** Expose the next card. The Unicorn goes a Site for each Human with it, then on to a Spot. */
export interface Roam {
  type: "roam";
}

export interface Round {
  type: "round";
  number: number;
}

/** Send `count` Humans together to one of the `targets`, and so to `times` different ones. */
export interface Send {
  type: "send";
  seat: Seat;
  flavor: Flavor;
  count: number;
  source: number | null;
  targets: number[];
  times: number;
}

/** Discard any cards, face up and one at a time. */
export interface Sift {
  type: "sift";
  seat: Seat;
}

/** Play an Action card, or discard one to use the Power once a round, or pass. */
export interface Turn {
  type: "turn";
  seat: Seat;
  number: number;
}

/** With enough Humans on the Unicorn's Site, the top Chaos Magic card is resolved. */
export interface Unleash {
  type: "unleash";
}

export interface Withdraw {
  type: "withdraw";
  seat: Seat;
  spot: number;
}

export interface CryptidChosen {
  type: "cryptid_chosen";
  seat: Seat;
  cryptid: Cryptid;
  myth: number;
  sightings: (Sighting | Hidden)[];
}

export interface Cryptid {
  id: string;
  name: string;
  /** Its halves, in order. */
  power: Effect[];
}

export interface Sighting {
  id: string;
  name: string;
  cryptid: string;
  kind: Kind;
  /** The Myth for each Hiker, Hunter and Researcher. */
  values: number[];
  effect: Effect | null;
}

export type Kind = "decoy" | "hoax" | "silhouette" | "real_deal";

/** The Action cards at first, and later the discards. */
export interface DeckShuffled {
  type: "deck_shuffled";
  cards: (ActionCard | Hidden)[];
}

export interface ActionCard {
  id: string;
  name: string;
  /** An OR card has two. */
  effects: Effect[];
}

export interface EventsShuffled {
  type: "events_shuffled";
  cards: (EventCard | Hidden)[];
}

export interface EventCard {
  id: string;
  name: string;
  effects: Drift[];
}

export interface TraitsDealt {
  type: "traits_dealt";
  seat: Seat;
  traits: (Trait | Hidden)[];
}

export interface Trait {
  id: string;
  name: string;
  kinds: Kind[];
  levels: Level[];
}

/** A Trait gives this much Myth if from `least` to `most` of its Sightings were turned up. */
export interface Level {
  myth: number;
  least: number;
  most: number;
}

export interface TraitsSetAside {
  type: "traits_set_aside";
  traits: (Trait | Hidden)[];
}

export interface TraitKept {
  type: "trait_kept";
  seat: Seat;
  trait: Trait | Hidden;
  spare: Trait | Hidden;
}

export interface SightingStacked {
  type: "sighting_stacked";
  seat: Seat;
  stack: number;
  sighting: Sighting | Hidden;
}

export interface RoundBegan {
  type: "round_began";
  round: number;
}

export interface PhaseBegan {
  type: "phase_began";
  phase: Phase;
}

export type Phase = "setup" | "dawn" | "day" | "dusk" | "night" | "end";

export interface TokenPassed {
  type: "token_passed";
  first: Seat;
}

export interface EventRevealed {
  type: "event_revealed";
  seat: Seat;
  card: EventCard;
}

/** None is the Flavor's Rest Area. */
export interface HumansMoved {
  type: "humans_moved";
  flavor: Flavor;
  count: number;
  source: number | null;
  target: number | null;
}

export interface CardsDrawn {
  type: "cards_drawn";
  seat: Seat;
  cards: (ActionCard | Hidden)[];
}

export interface CardPlayed {
  type: "card_played";
  seat: Seat;
  effect: Effect;
  card: ActionCard;
}

export interface CardsDiscarded {
  type: "cards_discarded";
  seat: Seat;
  cards: ActionCard[];
}

export interface PowerUsed {
  type: "power_used";
  seat: Seat;
  power: Effect[];
}

export interface Passed {
  type: "passed";
  seat: Seat;
}

export interface EncounterBegan {
  type: "encounter_began";
  site: number;
}

export interface SightingRevealed {
  type: "sighting_revealed";
  seat: Seat;
  stack: number;
  /** The Hikers, Hunters and Researchers at the Encounter. */
  witnesses: number[];
  sighting: Sighting;
}

export interface MythChanged {
  type: "myth_changed";
  seat: Seat;
  amount: number;
  /** The new total, which is never below 0. */
  myth: number;
}

export interface SpotPlaced {
  type: "spot_placed";
  seat: Seat;
  spot: number;
  /** The Site that it left, or None for its Stack. */
  source: number | null;
  site: number;
}

/** The player chose to move none. */
export interface SpotsLeft {
  type: "spots_left";
  seat: Seat;
}

export interface SpotReturned {
  type: "spot_returned";
  seat: Seat;
  spot: number;
  for_good: boolean;
}

/** The player chose to discard no more. */
export interface HandKept {
  type: "hand_kept";
  seat: Seat;
  count: number;
}

export interface StacksRevealed {
  type: "stacks_revealed";
  seat: Seat;
  stacks: Sighting[][];
}

export interface TraitRevealed {
  type: "trait_revealed";
  seat: Seat;
  trait: Trait;
}

export interface ChaosShuffled {
  type: "chaos_shuffled";
  cards: (Chaos | Hidden)[];
}

export interface Chaos {
  id: string;
  name: string;
  text: string;
}

/** Only the top card is visible (ruling 1). */
export interface ChaosExposed {
  type: "chaos_exposed";
  card: Chaos;
}

/** It goes out of sight, but anyone may remember it. */
export interface ChaosBuried {
  type: "chaos_buried";
  card: Chaos | Hidden;
}

export interface ChaosUnleashed {
  type: "chaos_unleashed";
  card: Chaos;
}

export interface UnicornMoved {
  type: "unicorn_moved";
  source: number | null;
  site: number;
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
  /** In clockwise order. */
  sites: SiteEntry[];
  cryptids: CryptidEntry[];
  actions: ActionEntry[];
  events: EventEntry[];
  traits: TraitEntry[];
}

export interface SiteEntry {
  name: string;
  humans: Flavor[];
  /** If it is left out, the Sites before and after this one. */
  adjacent?: string[] | null;
  sinkhole?: boolean;
  ours?: boolean;
}

export interface CryptidEntry {
  name: string;
  power: EffectInput[];
  sightings: SightingEntry[];
  ours?: boolean;
}

/** A player's way to move Humans, such as "Lure 2 Researchers". */
export interface EffectInput {
  keyword: Keyword;
  count: number;
  flavor?: Flavor | "any";
}

export interface SightingEntry {
  name: string;
  kind: Kind;
  hikers?: number;
  hunters?: number;
  researchers?: number;
  effect?: EffectInput | null;
  count?: number;
  ours?: boolean;
}

export interface ActionEntry {
  name: string;
  effects: EffectInput[];
  count?: number;
  ours?: boolean;
}

export interface EventEntry {
  name: string;
  effects: DriftInput[];
  count?: number;
  ours?: boolean;
}

/** One of an Event's three effects. */
export interface DriftInput {
  flavor: Flavor;
  way: Way;
  source: Landmark | string;
  target?: Landmark | string | null;
  count?: number | "all";
}

export interface TraitEntry {
  name: string;
  kinds: Kind[];
  levels: LevelInput[];
  count?: number;
  ours?: boolean;
}

/** A Trait gives this much Myth if from `least` to `most` of its Sightings were turned up. */
export interface LevelInput {
  myth: number;
  least?: number;
  most?: number;
}

export interface Site {
  name: string;
  adjacent: number[];
  /** Under the Sinkhole. Such a Site is adjacent to none. */
  closed: boolean;
}

/** An expansion's own part of the table. Subclass it as a record. */
export type Expansion = Unicorn;

export interface Unicorn {
  type: "unicorn";
  site: number | null;
  deck: (Chaos | Hidden)[];
}
