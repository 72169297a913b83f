// The values of a file's moves under repetition and the move limit, as values/inquiry.cpp gives them.
// It repeats the solver's backward search over the stored moves, and so needs no rule of the game.
import { isPlacement } from "./values.js";
/** @import { FileGame } from "./file_game.js" */
/** @import { Prospects, Value } from "./source.js" */

/**
 * @typedef {number} Score for the side to move: 0 for a draw, or one more than the plies of a win, or the
 *   negative of that for a loss
 * @typedef {"lengths" | "stretches"} Measure plies count to the end with no limit, or as in game/stretch.h
 *
 * @typedef {object} Layers
 * @property {number[][]} nodes those that so many placements lead to. No other move leaves a layer
 * @property {number[]} depths the layer of each node
 * @property {number[][]} parents for each node, those of its layer that have a move to it
 */

/** Enough for the review of a long game. */
const mostSearchesKept = 2500;

/** @param {Score} score */
function pliesOf(score) {
  return Math.abs(score) - 1;
}

/**
 * @param {Score} score
 * @returns {Value}
 */
function valueOf(score) {
  return score === 0 ? { value: "draw", plies: null } : { value: score > 0 ? "win" : "loss", plies: pliesOf(score) };
}

export class FileValues {
  /** @param {FileGame} game */
  constructor({ tables, move_limit }) {
    this.tables = tables;
    this.limit = move_limit ?? Infinity;
    /** For each list of moves, which of them place a man. */
    this.placing = tables.moveLists.map((list) => list.map((move) => isPlacement(tables.moves[move])));
    this.lengths = Int32Array.from(tables.positions, ([plies]) => (plies + 1) * (plies % 2 === 0 ? -1 : 1));
    /** @type {Int32Array | null} */
    this.stretches = null;
    /** @type {Layers | null} */
    this.knownLayers = null;
    /** @type {Map<string, Score[]>} */
    this.searched = new Map();
  }

  /**
   * @param {number} node
   * @param {(target: number, places: boolean) => void} visit
   */
  forEachMove(node, visit) {
    const row = this.tables.positions[node];
    for (let at = 3; at < row.length; ++at) visit(row[at], this.placing[row[1]][at - 3]);
  }

  get layers() {
    if (this.knownLayers) return this.knownLayers;
    /** @type {Layers} */
    const layers = { nodes: [], depths: [0], parents: this.tables.positions.map(() => []) };
    for (const node of this.tables.positions.keys()) {
      const depth = layers.depths[node];
      (layers.nodes[depth] ??= []).push(node);
      this.forEachMove(node, (target, places) => {
        layers.depths[target] = depth + Number(places);
        if (!places) layers.parents[target].push(node);
      });
    }
    return (this.knownLayers = layers);
  }

  /**
   * For the side that makes a move, counting it, if it leads to a position of that score.
   * @param {Score} next
   * @param {boolean} places
   * @param {Measure} measure
   */
  scoreOfMove(next, places, measure) {
    const plies = measure === "stretches" && places ? 1 : pliesOf(next) + 1;
    return next === 0 || (measure === "stretches" && plies > this.limit) ? 0 : -Math.sign(next) * (plies + 1);
  }

  /**
   * Scores a layer anew from the one after it, with the shortest wins and losses first.
   * @param {Int32Array} scores
   * @param {number[]} layer
   * @param {number[]} drawn
   * @param {Measure} measure
   */
  search(scores, layer, drawn, measure) {
    const { parents } = this.layers;
    /** How many of a node's moves are not yet known to lose; none once it is scored. */
    const open = new Int32Array(scores.length);
    /** @type {{winning: number[], losing: number[]}[]} the nodes that have such a move of so many plies */
    const rounds = [];
    /** @type {(node: number, score: Score) => void} */
    const offer = (node, score) => {
      if (score === 0) return;
      const round = (rounds[pliesOf(score)] ??= { winning: [], losing: [] });
      (score > 0 ? round.winning : round.losing).push(node);
    };
    /** @type {(node: number, score: Score) => void} */
    const settle = (node, score) => {
      scores[node] = score;
      open[node] = 0;
      for (const parent of parents[node]) offer(parent, this.scoreOfMove(score, false, measure));
    };
    for (const node of layer) {
      scores[node] = 0;
      this.forEachMove(node, (target, places) => {
        ++open[node];
        if (places) offer(node, this.scoreOfMove(scores[target], true, measure));
      });
      if (open[node] === 0) settle(node, this.lengths[node]);
    }
    for (const node of drawn) open[node] = 0;
    for (let plies = 1; plies < rounds.length; ++plies) {
      for (const node of rounds[plies]?.winning ?? []) if (open[node] > 0) settle(node, plies + 1);
      for (const node of rounds[plies]?.losing ?? []) if (open[node]-- === 1) settle(node, -plies - 1);
    }
  }

  /**
   * Every node's score where there is no history.
   * @param {Measure} measure
   */
  scoresBy(measure) {
    if (measure === "lengths") return this.lengths;
    if (!this.stretches) {
      this.stretches = new Int32Array(this.lengths.length);
      for (const layer of this.layers.nodes.toReversed()) this.search(this.stretches, layer, [], measure);
    }
    return this.stretches;
  }

  /**
   * @param {number} node
   * @param {number[]} drawnOnReturn
   * @param {Measure} measure
   */
  scoresOfMoves(node, drawnOnReturn, measure) {
    const table = this.scoresBy(measure);
    const readFrom = (/** @type {Int32Array} */ scores) => {
      /** @type {Score[]} */
      const found = [];
      this.forEachMove(node, (target, places) => found.push(this.scoreOfMove(scores[target], places, measure)));
      return found;
    };
    const drawn = drawnOnReturn.filter((each) => table[each] !== 0);
    // Best play comes nearer the end with every ply, so it meets no position that is as far from it.
    const nearest = Math.min(...drawn.map((each) => Math.abs(table[each])));
    const plain = readFrom(table);
    if (plain.every((score) => Math.abs(score) <= nearest)) return plain;

    const key = [measure, node, ...drawn].join();
    const kept = this.searched.get(key);
    if (kept) return kept;
    const scores = table.slice();
    this.search(scores, this.layers.nodes[this.layers.depths[node]], drawn, measure);
    const found = readFrom(scores);
    if (this.searched.size >= mostSearchesKept) this.searched.clear();
    this.searched.set(key, found);
    return found;
  }

  /**
   * The value of each move of an unfinished game, in the order of the tables.
   * @param {number} node
   * @param {number} clock
   * @param {number[]} drawnOnReturn the nodes since the last placement whose next occurrence draws
   * @returns {(Value & Pick<Prospects, "without_history" | "drawn_only_by">)[]}
   */
  ofMoves(node, clock, drawnOnReturn) {
    const placing = this.placing[this.tables.positions[node][1]];
    /** @type {Score[] | undefined} */
    let stretches;
    return this.scoresOfMoves(node, drawnOnReturn, "lengths").map((score, index) => {
      const inTable = this.scoreOfMove(this.lengths[this.tables.positions[node][index + 3]], false, "lengths");
      const drawnBy = (/** @type {string} */ rule) => ({
        ...valueOf(0),
        ...(inTable !== 0 && { without_history: valueOf(inTable), drawn_only_by: rule }),
      });
      if (score === 0) {
        const isDrawnTwice = inTable !== 0 && this.ofMoves(node, clock, [])[index].value === "draw";
        return drawnBy(isDrawnTwice ? "the draw rules" : "repetition");
      }
      const bound = valueOf(score);
      if ((placing[index] ? -1 : clock) + pliesOf(score) <= this.limit) return bound;
      stretches ??= this.scoresOfMoves(node, drawnOnReturn, "stretches");
      const stretch = stretches[index];
      if (stretch === 0 || clock + pliesOf(stretch) > this.limit) return drawnBy("the move limit");
      // Where a placement can start the clock again, beating the limit may take a longer way.
      return this.tables.placesFirst ? bound : { ...bound, may_take_longer: true };
    });
  }
}
