/** The rules of the morris games, their exact values, and a move to play. A failure throws an `Error`. */

export type Colour = "white" | "black";
export type Level = "easy" | "medium" | "hard";

/** A file that is read in parts. A `Uint8Array` is one. */
export interface Bytes {
  length: number;
  subarray(start: number, end: number): Uint8Array;
}

export interface Options {
  /** Changes to the rules, such as `{ moving: "jump" }`. */
  set?: Record<string, string | number | boolean>;
  /** The text of a rule file. The game's name is then yours to choose. */
  text?: string;
  /** What `morris export outcomes` has written for these rules. */
  outcomes?: Bytes | ArrayBuffer;
}

/** A game so far: moves from the start, or from a position that is set up. */
export interface Question {
  /** Such as `"a1 b2"` or `["a1", "b2"]`. Give them all, so that repetitions and the move limit count. */
  moves?: string | string[];
  white?: string[];
  black?: string[];
  white_in_hand?: number;
  black_in_hand?: number;
  to_move?: Colour;
  /** The step that a side may not take at its next turn, such as `"b4-a4"`. */
  white_barred?: string;
  black_barred?: string;
  fen?: string;
  /** The plies since the last placement or capture, at the position that is set up. */
  clock?: number;
}

/** For the side to move. */
export interface Value {
  /** `null` if it is undecided, or if the game has no values. */
  value: "win" | "draw" | "loss" | null;
  /** To the end of the game. `null` for a draw, and where the game has no lengths. */
  plies: number | null;
  /** Set if the plies are a lower bound. */
  may_take_longer?: true;
  undecided?: "win or draw" | "loss or draw";
}

export interface Move extends Value {
  /** Its name, such as `a1-a4xg7`. */
  move: string;
  /** `null` for a placement. */
  from: string | null;
  /** `null` for a pass, or for a capture that is owed. */
  to: string | null;
  taken: string[];
}

export interface Position extends Value {
  white: string[];
  black: string[];
  white_in_hand: number;
  black_in_hand: number;
  to_move: Colour;
  /** Set if the side may not take this step at its next turn. */
  white_barred?: string;
  black_barred?: string;
  /** Whether the last move has closed a mill, and has a man still to take. */
  capture_owed: boolean;
  /** Why the game is over, if it is. */
  ending: string | null;
  /** The legal moves, the best first. */
  moves: Move[];
  clock: number;
  /** `null` on a board that FEN cannot describe. */
  fen: string | null;
}

export interface Rules {
  /** The name, with any changes. */
  rules: string;
  title: string;
  how_to_play: string;
  fingerprint: string;
  points: { name: string; column: number; row: number }[];
  /** The pairs of points between which a man may slide. */
  joins: [string, string][];
  men: Record<Colour, number>;
  /** What the answers lack: "lengths" with a file of outcomes, and "values" where one is needed. */
  lacks?: "lengths" | "values";
}

export interface Game {
  readonly rules: Rules;
  /** The position after the moves, with its value and its legal moves. */
  position(question?: Question): Position;
  /** A move to play, or `null` if the game is over. The level is "hard" unless you say otherwise. */
  pick(question?: Question, how?: { level?: Level; seed?: number }): string | null;
  /** Gives its memory back. */
  close(): void;
}

/** The names of the games that are built in. */
export function shippedGames(): Promise<string[]>;

export function openGame(name: string, options?: Options): Promise<Game>;
