// What follows from a source's answers, and the words for it.
/** @import { Answer, Choice, Colour, Game, Move, Position, Source, Start, Value } from "./source.js" */

/** @type {Colour[]} */
export const colours = ["white", "black"];
export const players = { white: "White", black: "Black" };
export const results = ["1-0", "0-1", "1/2-1/2"];
export const startFields = [
  ...["white", "black", "white_in_hand", "black_in_hand", "to_move"],
  ...["white_barred", "black_barred", "clock", "fen"],
];

/** @param {Colour} colour */
export function opposite(colour) {
  return colour === "white" ? "black" : "white";
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} text */
export function sentence(text) {
  // A point's name keeps its small letter.
  return `${/^[a-z]\d/.test(text) ? text : capitalised(text)}${text.endsWith(".") ? "" : "."}`;
}

/**
 * "a, b or c", with no more than a few.
 * @param {string[]} names
 */
export function listed(names) {
  const shown = names.length > 4 ? [...names.slice(0, 3), `${names.length - 3} others`] : names;
  return [shown.slice(0, -1).join(", "), shown.at(-1)].filter(Boolean).join(" or ");
}

/**
 * @param {number | null} number
 * @param {string} one
 * @param {string} many
 */
export function counted(number, one, many = `${one}s`) {
  return `${number} ${number === 1 ? one : many}`;
}

/** @param {number | null} plies */
export function pliesText(plies) {
  return counted(plies, "ply", "plies");
}

/**
 * " in 5 plies", or nothing if it has no length.
 * @param {Value} worth
 */
function lengthText({ plies, may_take_longer }) {
  return plies === null ? "" : ` in ${pliesText(plies)}${may_take_longer ? " or more" : ""}`;
}

/** @param {Value} worth */
export function valueText(worth) {
  return worth.undecided ?? worth.value + lengthText(worth);
}

/**
 * 1, 0 or -1 for a win, a draw or a loss. An undecided value lies halfway between its two.
 * @param {Value} worth
 */
export function outcomeOf({ value, undecided }) {
  return { win: 1, "win or draw": 0.5, draw: 0, "loss or draw": -0.5, loss: -1 }[undecided ?? value ?? "draw"];
}

/**
 * The classes that colour a value.
 * @param {Value} worth
 */
export function toneOf(worth) {
  return worth.value ?? `${outcomeOf(worth) > 0 ? "win" : "loss"} undecided`;
}

/**
 * Greater for a better value: the winner hurries and the loser delays.
 * @param {Value} worth
 */
export function merit(worth) {
  return outcomeOf(worth) * (1 + 1 / ((worth.plies ?? Infinity) + 1));
}

/**
 * The outcome for a side with best play.
 * @param {Colour} colour
 * @param {Answer} answer
 */
export function outcomeFor(colour, answer) {
  return outcomeOf(answer) * (answer.to_move === colour ? 1 : -1) || 0;
}

/**
 * What the side to move in `before` is sure to have thrown away by `after`.
 * @param {Answer} before
 * @param {Answer} after
 */
export function thrownAway(before, after) {
  const least = Math.floor(outcomeOf(before));
  if (Math.ceil(outcomeFor(before.to_move, after)) >= least) return null;
  return least > 0 ? "win" : "draw";
}

/**
 * What best play leads to: "White wins in 9 plies".
 * @param {Answer} answer
 */
export function outlookText(answer) {
  if (answer.undecided) return `a ${answer.undecided} for ${players[answer.to_move]}`;
  if (!answer.value) return "not downloaded";
  if (answer.value === "draw") return answer.ending ? "ended in a draw" : "a draw";
  const winner = players[answer.value === "win" ? answer.to_move : opposite(answer.to_move)];
  return answer.ending ? `${winner} has won` : `${winner} wins${lengthText(answer)}`;
}

/**
 * Whether a move draws, and leaves a reply that loses. Where that is estimated, it must be a natural one.
 * @param {Choice} choice
 */
export function isTrap({ losing_replies, estimate }) {
  return Boolean(losing_replies && (!estimate || estimate.trap));
}

/**
 * What there is to say of a move beside its value.
 * @param {Choice} choice
 * @param {Game} game
 */
export function prospectsOf(choice, { captures }) {
  const { replies, losing_replies, estimate, plies_to_capture, without_history, drawn_only_by, from, taken } = choice;
  const isQuiet = captures && from && taken.length === 0;
  return [
    drawn_only_by && without_history && `a ${without_history.value} but for ${drawn_only_by}`,
    losing_replies && `${losing_replies} of ${replies} replies ${losing_replies === 1 ? "loses" : "lose"}`,
    estimate?.trap && `the natural ${estimate.trap} loses in ${pliesText(estimate.trap_plies)}`,
    isQuiet && plies_to_capture && `${pliesText(plies_to_capture)} to a capture`,
  ].flatMap((text) => text || []);
}

/** @param {Answer} answer */
export function bestMoves({ moves }) {
  return moves.filter((choice) => merit(choice) === merit(moves[0]));
}

/**
 * Those that have been played, without one that still owes its capture.
 * @param {Answer} answer
 */
export function wholeMoves({ played, capture_owed }) {
  return capture_owed ? played.slice(0, -1) : played;
}

/**
 * As PGN writes it, if the game is over.
 * @param {Answer} answer
 */
export function resultOf(answer) {
  return answer.ending ? ["0-1", "1/2-1/2", "1-0"][outcomeFor("white", answer) + 1] : null;
}

/** @param {Move} move */
export function isPass({ move }) {
  return move === "pass";
}

/** @param {Move} move */
export function isPlacement({ from, to }) {
  return from === null && to !== null;
}

/**
 * @param {Position} position
 * @param {string} point
 */
export function manOn(position, point) {
  return colours.find((colour) => position[colour].includes(point));
}

/**
 * Why a click on a point makes no move, with the man on `from` held, or with none.
 * @param {Answer} answer
 * @param {string} point
 * @param {string | null} from
 */
export function refusalOf(answer, point, from = null) {
  const man = manOn(answer, point);
  const occupant = man === answer.to_move ? "own" : "other";
  const key = `${from ? "step" : "press"} ${man ? occupant : "empty"}`;
  const { refusals } = answer;
  const reason =
    refusals[`step ${from}-${point}`] ?? refusals[`${key} ${point}`] ?? refusals[key] ?? `${point} is occupied`;
  return answer.ending ? "the game is over" : reason.replaceAll("{to}", point).replaceAll("{from}", from ?? "");
}

/**
 * @param {Position} position
 * @returns {Start}
 */
export function startAt(position) {
  return {
    white: position.white.toSorted().join(),
    black: position.black.toSorted().join(),
    white_in_hand: String(position.white_in_hand),
    black_in_hand: String(position.black_in_hand),
    to_move: position.to_move,
    ...(position.white_barred && { white_barred: position.white_barred }),
    ...(position.black_barred && { black_barred: position.black_barred }),
  };
}

/**
 * Each side that is barred from a step, with that step.
 * @param {Position} position
 */
export function bansIn(position) {
  return colours.flatMap((colour) => {
    const step = position[`${colour}_barred`];
    return step ? [{ colour, step }] : [];
  });
}

/**
 * The set-up of a game that Black begins.
 * @param {Game} game
 */
export function startByBlack(game) {
  return startAt({ ...game.start, to_move: "black" });
}

/**
 * The side whose move a word such as "3." or "3..." numbers, if it is one.
 * @param {string} word
 * @returns {Colour | null}
 */
export function numberedSide(word) {
  if (/^\d*(\.{2,}|…)$/.test(word)) return "black";
  return /^\d+\.$/.test(word) ? "white" : null;
}

/**
 * "3." or "3...": the number of the move that is made after so many plies.
 * @param {number} ply
 * @param {Colour} firstMover
 */
export function moveNumber(ply, firstMover) {
  const turn = ply + colours.indexOf(firstMover);
  return `${Math.floor(turn / 2) + 1}${turn % 2 === 0 ? "." : "..."}`;
}

/**
 * A move for a message, with the number that it has in the list: "move 10, b9 by Black".
 * @param {string} name
 * @param {number} ply
 * @param {Colour} firstMover
 */
export function moveInWords(name, ply, firstMover) {
  const mover = ply % 2 === 0 ? firstMover : opposite(firstMover);
  return `move ${parseInt(moveNumber(ply, firstMover))}, ${name} by ${players[mover]}`;
}

/** @param {Game} game */
export function hasValues({ lacks }) {
  return lacks !== "values";
}

/**
 * @param {Source} source
 * @param {string} rules
 */
export function gameNamed({ games }, rules) {
  return games.find((game) => game.rules === rules);
}

/**
 * @param {Game} one
 * @param {Game} other
 */
export function haveSamePoints(one, other) {
  return JSON.stringify(one.points) === JSON.stringify(other.points);
}

/**
 * Whether moves of one game mean the same in the other.
 * @param {Game} one
 * @param {Game} other
 */
export function areKin(one, other) {
  const shapeOf = (/** @type {Game} */ { joins, start, captures }) => JSON.stringify([joins, start, captures]);
  return shapeOf(one) === shapeOf(other);
}

/**
 * A game's title, with its name where the title does not tell it from another.
 * @param {Game} game
 * @param {Game[]} games
 */
export function titleAmong({ title, rules, is_changed }, games) {
  const isShared = games.some((each) => each.title === title && each.rules !== rules && !each.is_changed);
  return is_changed || isShared ? `${title} (${rules})` : title;
}

/** @param {unknown} error */
export function messageOf(error) {
  return sentence(error instanceof Error ? error.message : String(error));
}
