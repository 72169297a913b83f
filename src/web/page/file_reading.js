// Plays written moves through a file's tables, and says what is wrong with the others.
import { walkFrom } from "./file_setup.js";
import { isPass, manOn, moveInWords, numberedSide, opposite, players, refusalOf } from "./values.js";
import { resultOf, startByBlack } from "./values.js";
/** @import { FileGame, Walk } from "./file_game.js" */
/** @import { Recorded, Written } from "./pgn_reader.js" */
/** @import { Answer, Game, Note, Opened } from "./source.js" */

/**
 * Why a move is not among an answer's.
 * @param {Game} game
 * @param {Answer} answer
 * @param {string} name
 */
function whyNotAmong(game, answer, name) {
  const points = name.split("-");
  if (answer.ending) return "the game is over";
  if (!/^[a-z]\d+(-[a-z]\d+)?$/.test(name)) return "there is no such move here";
  const stray = points.find((point) => !game.points.some((own) => own.name === point));
  if (stray) return `the board has no point ${stray}`;
  const [from, to] = points;
  const canBeHeld = answer.moves.some((choice) => choice.from === from);
  if (!to) return canBeHeld ? `${from} is occupied` : refusalOf(answer, from);
  if (manOn(answer, from) !== answer.to_move) return `${players[answer.to_move]} has no man on ${from}`;
  return canBeHeld ? refusalOf(answer, to, from) : refusalOf(answer, from);
}

/**
 * Plays a move, after any forced pass that is left out before it.
 * @param {Walk} walk
 * @param {string} word
 * @returns {string | null} why it is illegal
 */
export function playWord(walk, word) {
  const name = word.toLowerCase().replace(/^([a-z]\d+)([a-z]\d+)$/, "$1-$2");
  const pass = walk.legalMoves().find(isPass);
  if (pass && name !== pass.move) walk.play(pass);
  const edge = walk.legalMoves().find(({ move }) => move === name);
  if (!edge) return whyNotAmong(walk.game, walk.answer(), name);
  walk.play(edge);
  return null;
}

/**
 * Plays a line of a record. Some people number every ply, so "2." before a move of Black's is no fault.
 * @param {Walk} walk
 * @param {Written[]} line
 * @returns {{plies: number[], fault?: string, remark?: string}} with the plies after each legal move
 */
function playWritten(walk, line) {
  const firstMover = walk.position.to_move;
  /** @type {number[]} */
  const plies = [];
  let remark;
  for (const { move, number } of line) {
    const passes = walk.legalMoves().some(isPass) && move.toLowerCase() !== "pass";
    const mover = passes ? opposite(walk.position.to_move) : walk.position.to_move;
    const place = `${moveInWords(`“${move}”`, walk.played.length + Number(passes), firstMover)},`;
    const isMisnumbered = numberedSide(number) === opposite(mover);
    if (isMisnumbered && mover === "white") {
      return { plies, remark, fault: `${place} is numbered as Black’s, but White is to move` };
    }
    const problem = playWord(walk, move);
    if (problem) return { plies, remark, fault: `${place} is illegal: ${problem}` };
    if (isMisnumbered) remark ??= `${place} is numbered as White’s, and is read as Black’s, whose turn it is`;
    plies.push(walk.played.length);
  }
  return { plies, remark };
}

/** @param {Written} written */
function asTyped({ number, move, asides }) {
  return [number, move, ...asides.map(({ kind, text }) => (kind === "mark" ? text : `{${text}}`))].join(" ").trim();
}

/**
 * @param {FileGame} game
 * @param {Recorded} recorded
 */
function startOf(game, { start, lines }) {
  if (Object.keys(start).length > 0 || numberedSide(lines[0][0]?.number ?? "") !== "black") return start;
  if (game.tables.blackMayBegin) return startByBlack(game);
  const need = `the rules of ${game.rules} need White to begin`;
  throw new Error(`the first move is numbered as Black’s, but ${need}; exchange the colours`);
}

/**
 * A recorded game, with its moves as the tables spell them. What cannot be played becomes a comment.
 * @param {FileGame} game
 * @param {Recorded} recorded
 * @returns {Opened}
 */
export function replayed(game, recorded) {
  const start = startOf(game, recorded);
  const walks = recorded.lines.map(() => walkFrom(game, start));
  const { to_move } = walks[0].position;
  const outcomes = recorded.lines.map((line, index) => playWritten(walks[index], line));
  /** @type {Note[]} */
  const notes = recorded.heading.map((text) => ({ line: 0, ply: 0, kind: "comment", text }));
  /** @type {Set<Written>} a variation shares its first moves with the line that it leaves */
  const seen = new Set();
  const remarks = outcomes.flatMap(({ plies, fault, remark }, line) => {
    /** @type {string[]} */
    const unread = [];
    recorded.lines[line].forEach((written, at) => {
      if (seen.has(written)) return;
      seen.add(written);
      if (at < plies.length) notes.push(...written.asides.map((aside) => ({ line, ply: plies[at], ...aside })));
      else unread.push(asTyped(unread.length > 0 ? written : { ...written, number: "" }));
    });
    const ply = walks[line].played.length;
    if (unread.length > 0) notes.push({ line, ply, kind: "comment", text: `Not read: ${unread.join(" ")}` });
    const isOwnFault = line > 0 && fault && fault !== outcomes[0].fault;
    return [remark ?? [], isOwnFault ? `a variation stops early: ${fault}` : []].flat();
  });
  return {
    ...{ rules: game.rules, start, to_move, fen: null, notes, tags: recorded.tags, error: outcomes[0].fault },
    lines: walks.map(({ played }) => played.map(({ move }) => move)),
    result: resultOf(walks[0].answer()),
    remarks: [...new Set(remarks)],
  };
}
