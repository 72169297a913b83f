// A game as the page keeps it, and the few ways in which it can change. None of them loses a move.
import { areSame, beginsWith, tidied } from "./lines.js";
import { colours, opposite, players, results } from "./values.js";
/** @import { Colour, Game, Note, Start } from "./source.js" */

/**
 * @typedef {{against: string, side: Colour}} Seats the user's opponent, a level or "friend", and his colour
 *
 * @typedef {object} GameRecord
 * @property {string} id
 * @property {"played" | "study" | "opened" | "puzzle"} kind
 * @property {string} rules
 * @property {Pick<Game, "title" | "variant" | "fingerprint" | "arguments">} citation so that it can be saved anywhere
 * @property {Start} start
 * @property {Colour} firstMover
 * @property {string | null} fen of the start
 * @property {string[]} moves the game itself
 * @property {string[][]} lines all that was ever entered, each from the start. They only grow, so notes can cite them
 * @property {Note[]} notes
 * @property {Record<string, string>} tags PGN's, as they were given or typed, and the result
 * @property {Seats | null} seats of a game that was played here
 * @property {string} drill that a puzzle is from
 * @property {boolean} isSolved
 * @property {{id: string, name: string} | null} file that it was opened from
 * @property {number} made when it was first kept, in milliseconds
 *
 * @typedef {(record: GameRecord) => GameRecord} Edit
 *
 * @typedef {object} Entry a move as it is made on the board
 * @property {string[]} line that ends with it
 * @property {string} mode
 * @property {Seats} seats
 * @property {string | null} result if it ends the game
 */

/**
 * @param {Game} game
 * @param {Partial<GameRecord>} parts
 * @returns {GameRecord}
 */
export function newRecord(game, parts = {}) {
  const { rules, title, variant, fingerprint } = game;
  return {
    ...{ id: `${Date.now()} ${Math.random()}`, kind: "study", made: 0 },
    ...{ rules, citation: { title, variant, fingerprint, arguments: game.arguments } },
    ...{ start: {}, firstMover: game.start.to_move, fen: null },
    ...{ moves: [], lines: [parts.moves ?? []], notes: [], tags: {} },
    ...{ seats: null, drill: "", isSolved: false, file: null },
    ...parts,
  };
}

/** @param {GameRecord} record */
export function isSetUp({ start }) {
  return Object.keys(start).length > 0;
}

/** @param {GameRecord} record */
export function isFinished({ tags, isSolved }) {
  return isSolved || results.includes(tags.Result);
}

/**
 * The game itself, and then its side lines.
 * @param {GameRecord} record
 * @param {string[][]} more
 */
export function linesOf({ moves, lines }, ...more) {
  return tidied([moves, ...lines, ...more]);
}

/**
 * The line that these moves begin, which is the game itself if it can be.
 * @param {GameRecord} record
 * @param {string[]} moves
 */
export function lineThrough(record, moves) {
  return [record.moves, ...record.lines].find((line) => beginsWith(line, moves));
}

/**
 * Those on the last of these moves.
 * @param {GameRecord} record
 * @param {string[]} moves
 */
export function notesAt({ lines, notes }, moves) {
  return notes.filter(({ line, ply }) => ply === moves.length && beginsWith(lines[line], moves));
}

/**
 * @param {GameRecord} record
 * @param {string[]} moves
 */
export function commentAt(record, moves) {
  const comments = notesAt(record, moves).filter(({ kind }) => kind !== "mark");
  return comments.map(({ text }) => text).join(" ");
}

/**
 * The name in its tags, or else the computer's, or else none.
 * @param {GameRecord} record
 * @param {Colour} colour
 */
export function playerOf({ tags, seats }, colour) {
  const given = tags[players[colour]]?.trim();
  if (given && given !== "?") return given;
  return seats && seats.against !== "friend" && seats.side !== colour ? `morris (${seats.against})` : "";
}

/**
 * "Ada against Bo", if anything is known of the players.
 * @param {GameRecord} record
 */
export function playersText(record) {
  const names = colours.map((colour) => playerOf(record, colour));
  if (!names.some(Boolean)) return "";
  const unnamed = record.seats && record.seats.against !== "friend" ? "You" : "?";
  return names.map((name) => name || unnamed).join(" against ");
}

/**
 * @param {GameRecord} record
 * @param {string[]} line
 * @returns {GameRecord}
 */
function withLine(record, line) {
  const { lines } = record;
  if (lines.some((own) => beginsWith(own, line))) return record;
  const shorter = lines.findIndex((own) => beginsWith(line, own));
  return { ...record, lines: shorter < 0 ? [...lines, line] : lines.with(shorter, line) };
}

/**
 * In the place of any comment after these moves. The marks stay.
 * @param {GameRecord} record
 * @param {string[]} moves
 * @param {string} text
 * @returns {GameRecord}
 */
export function withComment(record, moves, text) {
  const longer = withLine(record, moves);
  const replaced = notesAt(longer, moves).filter(({ kind }) => kind !== "mark");
  const notes = longer.notes.filter((note) => !replaced.includes(note));
  const line = longer.lines.findIndex((own) => beginsWith(own, moves));
  if (text.trim()) notes.push({ line, ply: moves.length, kind: "comment", text });
  return { ...longer, notes };
}

/**
 * @param {GameRecord} record
 * @param {Colour} colour
 * @param {string} name
 * @returns {GameRecord}
 */
export function withPlayer(record, colour, name) {
  return { ...record, tags: { ...record.tags, [players[colour]]: name } };
}

/**
 * Whether what is done in this mode, after these moves, is done to the game itself. Anything else is
 * analysis, and goes into a side line.
 * @param {GameRecord} record
 * @param {string[]} played
 * @param {string} mode
 */
export function isLive(record, played, mode) {
  const modes = { played: ["play"], study: ["play", "explore"], opened: [""], puzzle: ["practise"] };
  return modes[record.kind].includes(mode) && !isFinished(record) && areSame(played, record.moves);
}

/** @param {Seats | null} seats */
function seatsText(seats) {
  if (!seats) return "the moves were entered as analysis";
  const { against, side } = seats;
  return against === "friend" ? "two people played" : `morris (${against}) played ${players[opposite(side)]}`;
}

/**
 * A change of players in the middle of a game is noted in it.
 * @param {GameRecord} record
 * @param {Seats} seats
 * @returns {GameRecord}
 */
function seated(record, seats) {
  const { moves } = record;
  const isChange = moves.length > 0 && seatsText(record.seats) !== seatsText(seats);
  const remark = `${commentAt(record, moves)} Up to here, ${seatsText(record.seats)}.`.trim();
  return { ...(isChange ? withComment(record, moves, remark) : record), kind: "played", seats };
}

/**
 * @param {GameRecord} record
 * @param {Entry} entry
 * @returns {GameRecord}
 */
export function withMove(record, { line, mode, seats, result }) {
  if (!isLive(record, line.slice(0, -1), mode)) return withLine(record, line);
  const longer = withLine(mode === "play" ? seated(record, seats) : record, line);
  return { ...longer, moves: line, tags: { ...longer.tags, ...(result && { Result: result }) } };
}

/**
 * What is taken back stays, as a side line.
 * @param {GameRecord} record
 * @param {{played: string[], mode: string, ply: number}} request
 * @returns {GameRecord}
 */
export function takenBack(record, { played, mode, ply }) {
  return isLive(record, played, mode) ? { ...record, moves: played.slice(0, ply) } : record;
}
