import type { Action, Form, Options, Result, Seat, Step, View } from "./game.js";

export type * from "./game.js";

/** `url` is the server's root. In a browser it may be relative, and by default is the page's folder. */
export interface Server {
  url?: string | URL;
  token?: string | null;
  /** "include" sends cookies to another origin. */
  credentials?: "omit" | "same-origin" | "include";
}

export interface Choice {
  action: Action;
  label: string;
}

/** An action with blanks. Put a value in place of each, and `play` it. */
export interface OfferedForm {
  form: Form;
  label: string;
  blanks: { field: string; labels: string[] }[];
  examples: number[];
}

export interface SeatInfo {
  kind: "person" | "bot";
  joined: boolean;
  connected: boolean;
  forfeited: boolean;
  timeouts: number;
  deadline: string | null;
}

/** The match as the caller sees it. The server's `/openapi.json` describes each field. */
export interface MatchTable {
  game: string;
  players: string[];
  names: string[];
  seat: Seat | null;
  revision: number;
  to_act: Seat[];
  view: View;
  question: string | null;
  legal: Choice[];
  forms: OfferedForm[];
  optional: Choice[];
  optional_forms: OfferedForm[];
  can_take_back: boolean;
  why_not_take_back: string | null;
  why_not_undo: string | null;
  undo: { seat: Seat; to: number; waiting_for: Seat[] } | null;
  seats: SeatInfo[];
  turn_seconds: number | null;
  deadline: string | null;
  result: Result | null;
  rematch: string | null;
  /** How far the match has gone, such as "Round 2 of 5". */
  progress: string | null;
  /** Once it is over, the sentences that say how the winner won. */
  verdict: string[] | null;
  commitment: string | null;
  drawing?: string[] | null;
}

/** It goes with the view after one event. */
export interface Caption {
  /** How many of the step's sentences have been told by then. */
  told: number;
  progress: string | null;
  /** With `drawing`, where the step's next event changes `progress`. */
  drawing?: string[] | null;
}

/** `captions` and `to_act` are there if `getLog` asked for captions. */
export type LogStep = Step & { narration: string[]; captions?: Caption[]; to_act?: Seat[] };

/** A new object after each change, and the same one between two. */
export interface Snapshot {
  /** It is null until the server's first answer. */
  readonly table: MatchTable | null;
  /** The steps so far, as the caller saw them. */
  readonly log: readonly LogStep[];
  readonly status: "connecting" | "open" | "reconnecting" | "closed";
  /** Why the server closed it. */
  readonly error: TurnfoldError | null;
}

/**
 * A live connection to a match. It reconnects when the socket drops, a move gets no answer for 10
 * seconds, or the server is silent for 40.
 *
 * A call that changes the match resolves once `table` shows the change, and a number that it
 * resolves with is the revision. Only `play` is sent again after a reconnection.
 */
export interface Client extends Snapshot {
  /** The current snapshot, as React's `useSyncExternalStore` needs it. */
  getSnapshot: () => Snapshot;
  /** Calls the listener at once, and after each change. Returns a function that stops that. */
  subscribe: (listener: (snapshot: Snapshot) => void) => () => void;
  /**
   * Makes a move or takes an optional action, exactly once. If it has to be sent again and the
   * table has changed meanwhile, it is refused as a "conflict".
   */
  play: (action: Action) => Promise<number>;
  /** Withdraws the caller's latest step, if `table.can_take_back`. */
  takeBack: () => Promise<number>;
  /** Asks the other people to go back to the caller's last decision. */
  askUndo: () => Promise<number>;
  /** Answers the request in `table.undo`. One refusal ends it. */
  answerUndo: (agree: boolean) => Promise<number>;
  /** Ends the match, or leaves the seat to a bot if others play on. */
  resign: () => Promise<number>;
  /** Offers or accepts the one rematch, and gives the caller's place in it. */
  rematch: () => Promise<{ id: string; seat: Seat; token: string }>;
  /** Downloads the caller's own replay, or the whole save once the match is over. */
  save: (format?: "binary" | "json") => Promise<Blob>;
  /** Disconnects. A move that is under way is rejected, and may or may not have been made. */
  close: () => void;
}

/** What every failed call rejects with. */
export declare class TurnfoldError extends Error {
  /** The server's, or "unreachable", "http_error" or "closed". */
  code: string;
  status: number | null;
}

/**
 * Returns a client at once, and connects in the background.
 *
 * With `views`, each step of the log has the view after each of its events. With `drawing`, the
 * table has its `drawing`. Before Node 22, pass a `WebSocket` class.
 */
export declare function connect(
  match: Server & { id: string; views?: boolean; drawing?: boolean; WebSocket?: unknown },
): Client;

interface NewMatch extends Server {
  game: string;
  players: number | string[];
  options?: Options;
  bots?: Seat[] | { [seat: number]: string };
  turn_seconds?: number;
  undo?: boolean;
}

/** Starts a match, and gives an invitation code for each seat, or null for a bot's. */
export declare function createMatch(
  match: NewMatch & { invites: true },
): Promise<{ id: string; invites: (string | null)[] }>;
/** Starts a match, and gives a token for each seat, or null for a bot's. */
export declare function createMatch(
  match: NewMatch & { invites?: false },
): Promise<{ id: string; tokens: (string | null)[] }>;

/** Uses up an invitation, and gives its seat and a token. */
export declare function join(
  invitation: Server & { id: string; invite: string },
): Promise<{ seat: Seat; token: string }>;

/** Fetches the match as the caller sees it, with no socket. */
export declare function getTable(
  match: Server & { id: string; drawing?: boolean },
): Promise<MatchTable>;

/** Fetches how to play, with this match's options. */
export declare function getRules(match: Server & { id: string }): Promise<RulesSection[]>;

/** The game's reason to refuse this action now, if it gives one. Nothing is played. */
export declare function whyNot(
  match: Server & { id: string; action: Action },
): Promise<string | null>;

/** Fetches the steps after revision `since`, or all of them. */
export declare function getLog(
  match: Server & {
    id: string;
    since?: number;
    views?: boolean;
    drawing?: boolean;
    captions?: boolean;
    seat?: Seat | "all" | "spectator";
  },
): Promise<LogStep[]>;

/** Downloads the caller's own replay, or the whole save once the match is over. */
export declare function getSave(
  match: Server & { id: string; format?: "binary" | "json" },
): Promise<Blob>;

/** `file` is a save or a study as base64. The HTTP API's page has each operation's fields. */
export declare function askStudy(
  request: Server & {
    operation: "open" | "choices" | "play" | "note" | "remove" | "chances" | "review";
    file: string;
    [field: string]: unknown;
  },
): Promise<{ [field: string]: unknown }>;

export interface RulesSection {
  heading: string;
  paragraphs: string[];
}

export interface GameInfo {
  name: string;
  title: string;
  summary: string;
  players: number[];
  options: object;
  /** For each option whose values are known. With `many`, it takes a list of them. */
  choices: { [option: string]: { values: unknown[]; many: boolean } };
  how_to_play: RulesSection[];
  renderer: boolean;
  /** What the generic table draws a view by. Its contents may change in any release. */
  shape: object;
}

/** Lists the games on offer. */
export declare function listGames(server?: Server): Promise<GameInfo[]>;

export interface MatchSummary {
  id: string;
  game: string;
  players: string[];
  status: "active" | "finished";
  revision: number;
  to_act: Seat[];
  seat: Seat | null;
  result: Result | null;
  forfeited: Seat[];
  created_at: string | null;
  updated_at: string | null;
}

/** Lists the logged-in user's matches. For the next page, pass `next` as `after`. */
export declare function listMatches(
  query?: Server & {
    game?: string;
    status?: "active" | "finished";
    waiting?: boolean;
    newest_first?: boolean;
    after?: string | null;
    limit?: number;
  },
): Promise<{ matches: MatchSummary[]; next: string | null }>;
