// A walk through the tables that the solver wrote into the page (see page.cpp). All that it adds is
// the counts of repetitions and plies.
import { isPlacement, merit, opposite } from "./values.js";
/** @import { Answer, Choice, Finding, Game, Move, Position } from "./values.js" */

/**
 * @typedef {object} Tables
 * @property {boolean} placesFirst whether all placements come before any other move
 * @property {boolean} slides
 * @property {string} repetitionText
 * @property {string} moveLimitText
 * @property {Move[]} moves
 * @property {number[][]} moveLists each the moves of some positions
 * @property {number[][][]} chances each has, for every level, a weight for every move of a list
 * @property {Record<string, string>[]} refusals
 * @property {{text: string, line: string[]}[]} endings
 * @property {number[][]} positions breadth first from the start. A finished one is `[plies, ending]`, any
 *   other `[plies, moveList, chances, refusals, ...the position after each move]`. Plies are odd for a
 *   win, even for a loss and -1 for a draw.
 *
 * @typedef {Game & {tables: Tables, findings: Finding[]}} FileGame
 * @typedef {Choice & {target: number, weights: number[]}} Edge
 */

/** @type {{value: "draw", plies: null}} */
const drawn = { value: "draw", plies: null };

/**
 * The legal moves, with the values that they have when there is no history.
 * @param {Tables} tables
 * @param {number} node
 * @returns {Edge[]}
 */
export function edgesAt(tables, node) {
  const [, moveList, chances, , ...targets] = tables.positions[node];
  return targets.map((target, index) => {
    const plies = tables.positions[target][0];
    return {
      ...tables.moves[tables.moveLists[moveList][index]],
      ...(plies < 0 ? drawn : { value: plies % 2 === 0 ? "win" : "loss", plies: plies + 1 }),
      draws_by: null,
      target,
      weights: tables.chances[chances].map((weights) => weights[index]),
    };
  });
}

/**
 * @param {Position} position
 * @param {Move} move
 * @returns {Position}
 */
export function moved(position, move) {
  const mover = position.to_move;
  return {
    ...position,
    [mover]: [...position[mover].filter((point) => point !== move.from), ...(move.to ? [move.to] : [])],
    [`${mover}_in_hand`]: position[`${mover}_in_hand`] - Number(isPlacement(move)),
    to_move: opposite(mover),
  };
}

export class Walk {
  /**
   * @param {FileGame} game
   * @param {number} node where it starts
   * @param {Position} position that of the node
   * @param {number} clock
   */
  constructor(game, node = 0, position = game.start, clock = 0) {
    this.game = game;
    this.tables = game.tables;
    this.nodes = [node];
    this.position = position;
    this.clock = clock;
    /** @type {Edge[]} */
    this.played = [];
  }

  get node() {
    return this.nodes[this.played.length];
  }

  /** @param {Edge} edge */
  play(edge) {
    this.played.push(edge);
    this.nodes.push(edge.target);
    this.position = moved(this.position, edge);
    this.clock = isPlacement(edge) ? 0 : this.clock + 1;
  }

  /** @param {number} node */
  timesSeen(node) {
    return this.nodes.filter((seen) => seen === node).length;
  }

  /**
   * The rule that draws a game on reaching the node for so many times, with that clock.
   * @param {number} node
   * @param {number} times
   * @param {number} clock
   */
  drawRuleAt(node, times, clock) {
    if (this.tables.positions[node].length === 2) return null;
    if (times >= (this.game.repetitions ?? Infinity)) return "repetition";
    return clock >= (this.game.move_limit ?? Infinity) ? "the move limit" : null;
  }

  ending() {
    const row = this.tables.positions[this.node];
    if (row.length === 2) return this.tables.endings[row[1]];
    const rule = this.drawRuleAt(this.node, this.timesSeen(this.node), this.clock);
    return rule && { text: this.tables[rule === "repetition" ? "repetitionText" : "moveLimitText"], line: [] };
  }

  /**
   * Whether the move limit ends a move's win or loss first. The length tells that for sure only once
   * no placement can follow another move.
   * @param {Choice} choice
   * @returns {"yes" | "no" | "perhaps"}
   */
  meetsLimit(choice) {
    const limit = this.game.move_limit;
    const quiet = isPlacement(choice) ? 0 : this.clock + 1;
    const inHand = this.position.white_in_hand + this.position.black_in_hand - Number(isPlacement(choice));
    const placements = this.tables.placesFirst ? inHand : 0;
    if (!limit || !choice.plies || quiet + choice.plies - 1 - placements <= limit) return "no";
    return placements === inHand || quiet >= limit ? "yes" : "perhaps";
  }

  /**
   * The legal moves, best first, with the counts applied to their values.
   * @returns {Edge[]}
   */
  choices() {
    if (this.ending()) return [];
    const counted = edgesAt(this.tables, this.node).map((edge) => {
      const clock = isPlacement(edge) ? 0 : this.clock + 1;
      const rule = this.drawRuleAt(edge.target, this.timesSeen(edge.target) + 1, clock);
      return rule || this.meetsLimit(edge) === "yes" ? { ...edge, ...drawn, draws_by: rule } : edge;
    });
    return counted.sort((one, other) => merit(other) - merit(one));
  }

  /** Whether a repetition further on than the next move could change a value in `choices()`. */
  isRepetitionInDoubt() {
    const { repetitions } = this.game;
    if (!repetitions || (this.tables.placesFirst && this.position[`${this.position.to_move}_in_hand`] > 0))
      return false;
    // Best play only passes through decided positions that are nearer the end.
    const longest = Math.max(0, ...this.choices().map(({ plies }) => plies ?? 0));
    return this.nodes.slice(-1 - this.clock).some((node) => {
      const plies = this.tables.positions[node][0];
      return plies >= 0 && plies < longest - 1 && this.timesSeen(node) + 1 >= repetitions;
    });
  }

  notes() {
    const notes = [];
    if (this.isRepetitionInDoubt()) {
      notes.push(
        "The values count a repetition on the next move, but none further ahead: " +
          "a win or a loss here may take longer, or be only a draw.",
      );
    }
    if (this.choices().some((choice) => this.meetsLimit(choice) === "perhaps")) {
      notes.push("The move limit could turn a long win or loss here into a draw.");
    }
    return notes;
  }

  /** @returns {Answer} */
  answer() {
    const row = this.tables.positions[this.node];
    const ending = this.ending();
    const moves = this.choices();
    const { value, plies } = moves[0] ?? (row[0] === 0 ? { value: "loss", plies: 0 } : drawn);
    return {
      ...this.position,
      ...{ value, plies, moves, problem: null, capture_owed: false, takeable: [], fen: null, flying: [] },
      played: this.played.map(({ move }) => move),
      ending: ending?.text ?? null,
      marked_line: ending?.line ?? [],
      last: this.played.at(-1) ?? null,
      slides: this.tables.slides,
      times_seen: this.timesSeen(this.node),
      clock: this.clock,
      notes: this.notes(),
      refusals: this.tables.refusals[row[3]] ?? {},
    };
  }

  /**
   * Draws a move by the solver's chances for a level. Those know no history, so the last level,
   * which is perfect, first narrows them to the moves that are best with the counts applied.
   * @param {number} level
   */
  pick(level) {
    const ranked = this.choices();
    const isPerfect = level === ranked[0].weights.length - 1;
    const pool = ranked.filter((edge) => !isPerfect || merit(edge) === merit(ranked[0]));
    let left = Math.random() * pool.reduce((sum, { weights }) => sum + weights[level], 0);
    return pool.find(({ weights }) => (left -= weights[level]) < 0) ?? pool[0];
  }
}
