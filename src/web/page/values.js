// What a source tells the page, and the words for it. A source is the tables in the page's own file,
// or the server. Points and moves go by their names.

/**
 * @typedef {"white" | "black"} Colour
 * @typedef {{white: string[], black: string[], white_in_hand: number, black_in_hand: number, to_move: Colour}} Position
 * @typedef {Record<string, string>} Start the parameters that set up a position; none for the game's start
 * @typedef {{rules: string, start: Start, moves: string[]}} Question
 * @typedef {{id: string, title: string}} Drill
 *
 * @typedef {object} Value for the side to move, under the rules as they are written
 * @property {"win" | "draw" | "loss" | null} value none if it is undecided, as only the server's can be
 * @property {number | null} plies
 * @property {boolean} [may_take_longer] whether the plies are a lower bound
 * @property {"win or draw" | "loss or draw"} [undecided]
 *
 * @typedef {object} Move
 * @property {string} move its name
 * @property {string} stem that without the men that it takes
 * @property {string | null} from
 * @property {string | null} to none for a pass, or for a capture that is owed
 * @property {string[]} taken
 *
 * @typedef {Move & Value & {draws_by: string | null}} Choice
 *
 * @typedef {object} Game
 * @property {string} rules the name, with any changes
 * @property {string} arguments the same as a command's
 * @property {boolean} is_changed
 * @property {string} fingerprint
 * @property {string} version
 * @property {string} title
 * @property {string | null} variant Sanmill's name for these rules, if it has them
 * @property {string} how_to_play
 * @property {Record<Colour, number>} men
 * @property {Position} start
 * @property {boolean} captures
 * @property {boolean} has_fen
 * @property {number | null} repetitions
 * @property {number | null} move_limit
 * @property {{name: string, column: number, row: number}[]} points
 * @property {string[][]} joins
 * @property {{command: string, cost: string} | null} [unsolved]
 *
 * @typedef {object} Standing
 * @property {string[]} played as many of the question's moves as are legal; the last may owe its capture
 * @property {string | null} problem why the next one is not
 * @property {boolean} capture_owed
 * @property {string[]} takeable the men that may be taken now
 * @property {string | null} fen
 * @property {string | null} ending
 * @property {string[]} marked_line the one that has won, or a mill just closed
 * @property {Move | null} last
 * @property {Choice[]} moves best first
 * @property {boolean} slides whether the mover keeps to the drawn lines
 * @property {Colour[]} flying
 * @property {number} times_seen
 * @property {number} clock
 * @property {string[]} notes on what a draw rule has changed, and why a value is undecided
 * @property {Record<string, string | undefined>} refusals see refusals.h
 *
 * @typedef {Position & Value & Standing} Answer
 *
 * @typedef {object} Opened a game from a text
 * @property {string} rules
 * @property {Start} start
 * @property {string[][]} lines its own moves, and then each variation from the start
 * @property {Record<string, string>} tags
 * @property {string[]} remarks
 *
 * @typedef {object} Finding
 * @property {string} id
 * @property {string} text
 * @property {string} source
 * @property {boolean} is_ours whether it sharpens what the source says
 * @property {string} caveat
 * @property {string} reading "If men slide"
 * @property {string} verdict
 * @property {string} summary
 * @property {string[]} details
 * @property {EvidenceLine[]} lines
 *
 * @typedef {object} EvidenceLine
 * @property {string} title
 * @property {string[]} moves
 * @property {string[]} notes one for each move
 * @property {number} focus so many moves lead to the position that `remark` is about
 * @property {string} remark
 *
 * @typedef {object} Source each call may throw an Error that is meant for the user
 * @property {string[]} levels the last is perfect
 * @property {Game[]} games
 * @property {() => Promise<void>} refresh looks again at which games are solved
 * @property {(question: Question) => Promise<Answer>} answer
 * @property {(question: Question, level: string) => Promise<string>} reply
 * @property {(rules: string) => Promise<Drill[]>} drills
 * @property {(rules: string, drill: string) => Promise<Start | null>} puzzle
 * @property {(rules: string) => Promise<Finding[]>} findings
 * @property {(rules: string, text: string) => Promise<(Opened | {error: string})[]>} read
 */

/** @type {Colour[]} */
export const colours = ["white", "black"];
export const players = { white: "White", black: "Black" };
export const startFields = ["white", "black", "white_in_hand", "black_in_hand", "to_move", "clock", "fen"];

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

/** @param {number | null} plies */
export function pliesText(plies) {
  return `${plies} ${plies === 1 ? "ply" : "plies"}`;
}

/** @param {Value} worth */
function lengthText({ plies, may_take_longer }) {
  return pliesText(plies) + (may_take_longer ? " or more" : "");
}

/** @param {Value} worth */
export function valueText(worth) {
  return worth.undecided ?? (worth.value === "draw" ? "draw" : `${worth.value} in ${lengthText(worth)}`);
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
  if (answer.value === "draw") return answer.ending ? "ended in a draw" : "a draw";
  const winner = players[answer.value === "win" ? answer.to_move : opposite(answer.to_move)];
  return answer.ending ? `${winner} has won` : `${winner} wins in ${lengthText(answer)}`;
}

/** @param {Answer} answer */
export function bestMoves({ moves }) {
  return moves.filter((choice) => merit(choice) === merit(moves[0]));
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
  const reason = answer.refusals[`${key} ${point}`] ?? answer.refusals[key] ?? `${point} is occupied`;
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
  };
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
