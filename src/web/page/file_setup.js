// Finds a set-up among a file's positions, or the reason why it is not there.
import { edgesAt, moved, Walk } from "./file_game.js";
import { colours, counted, opposite, players, startAt } from "./values.js";
/** @import { FileGame } from "./file_game.js" */
/** @import { Colour, Position, Start } from "./source.js" */

/** @type {WeakMap<FileGame, Position[]>} */
const positionsByGame = new WeakMap();

/**
 * The position of each node.
 * @param {FileGame} game
 */
export function positionsOf(game) {
  const positions = positionsByGame.get(game) ?? [game.start];
  for (let node = 0; !positionsByGame.has(game) && node < positions.length; ++node) {
    for (const edge of edgesAt(game.tables, node)) positions[edge.target] ??= moved(positions[node], edge);
  }
  positionsByGame.set(game, positions);
  return positions;
}

/**
 * @param {Position} position
 * @returns {Position}
 */
function exchanged({ white, black, white_in_hand, black_in_hand, to_move }) {
  const hands = { white_in_hand: black_in_hand, black_in_hand: white_in_hand };
  return { white: black, black: white, ...hands, to_move: opposite(to_move) };
}

/** @param {string} text */
function wordsIn(text) {
  return text.toLowerCase().match(/[^\s,]+/g) ?? [];
}

/**
 * Whether the position has all that the fields give.
 * @param {Position} position
 * @param {Start} wanted
 */
function fits(position, wanted) {
  const own = startAt(position);
  return Object.entries(wanted).every(([key, text]) => own[key] === text);
}

/**
 * @param {FileGame} game
 * @param {Start} wanted
 */
function whyNotListed(game, wanted) {
  const { white, black, ...others } = wanted;
  /** @type {Record<Colour, string[]>} */
  const men = { white: wordsIn(white), black: wordsIn(black) };
  const all = [...men.white, ...men.black];
  const stray = all.find((point) => !game.points.some(({ name }) => name === point));
  if (stray) return `the board has no point ${stray}`;
  const doubled = all.find((point, index) => all.indexOf(point) < index);
  if (doubled) return `two men stand on ${doubled}`;
  const { to_move, ...hands } = others;
  if (to_move && !(to_move in players)) return `to_move is white or black, not “${to_move}”`;

  const listed = positionsOf(game);
  const alike = (game.tables.blackMayBegin ? [...listed, ...listed.map(exchanged)] : listed).filter(
    (position) => colours.every((colour) => position[colour].length === men[colour].length) && fits(position, hands),
  );
  if (alike.length === 0) {
    const sides = colours.map((colour) => {
      const hand = hands[`${colour}_in_hand`];
      const inHand = hand ? ` and ${hand} in hand` : "";
      return `${players[colour]} with ${counted(men[colour].length, "man", "men")} on the board${inHand}`;
    });
    return `these numbers of men cannot arise: ${sides.join(", ")}`;
  }
  const mover = (alike.find((position) => fits(position, others)) ?? alike[0]).to_move;
  if (to_move && to_move !== mover) return `with these numbers of men it is ${players[mover]}’s move`;
  const won = game.tables.endings.find(
    ({ text, line }) => text.startsWith(players[mover]) && line[0] && line.every((point) => men[mover].includes(point)),
  );
  if (won) return `${players[mover]} is to move but has a winning line already (${won.line.join(" ")})`;
  if (!to_move && !listed.includes(alike[0])) return "these men can arise only if Black began; if so, add to_move";
  return "no game reaches this position, and this file holds no others";
}

/**
 * @param {FileGame} game
 * @param {Start} start
 */
export function walkFrom(game, { clock = "0", ...setup }) {
  if (!/^\d{1,6}$/.test(clock)) throw new Error(`the clock must be a whole number, not “${clock}”`);
  if (Object.keys(setup).length === 0) return new Walk(game, 0, game.start, Number(clock));
  if (setup.fen) throw new Error("none of this page’s games has a FEN");
  const fields = Object.entries({ white: "", black: "", ...setup });
  const wanted = Object.fromEntries(fields.map(([key, text]) => [key, wordsIn(text).sort().join()]));
  for (const isExchanged of game.tables.blackMayBegin ? [false, true] : [false]) {
    const positions = isExchanged ? positionsOf(game).map(exchanged) : positionsOf(game);
    const nodes = [...positions.keys()].filter((node) => fits(positions[node], wanted));
    if (nodes.length > 1) {
      throw new Error("more than one position has these men; give white_in_hand, black_in_hand and to_move");
    }
    // From the men alone, a man left out is likelier than a game that Black began.
    if (nodes.length === 1 && (!isExchanged || setup.to_move))
      return new Walk(game, nodes[0], positions[nodes[0]], Number(clock), isExchanged);
  }
  throw new Error(whyNotListed(game, wanted));
}
