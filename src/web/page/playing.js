// Making moves and taking them back, each as the change that it makes to the record and the view.
import { attemptAt } from "./attempt.js";
import { beginsWith } from "./lines.js";
import { isLive, lineThrough, newRecord, takenBack, withMove } from "./record.js";
import { questionOf } from "./session.js";
import { bestMoves, gameNamed, hasValues, moveInWords, resultOf, wholeMoves } from "./values.js";
/** @import { GameRecord } from "./record.js" */
/** @import { Change, Scene, Shown, View } from "./session.js" */
/** @import { Answer, Colour, Question, Source } from "./source.js" */

/**
 * A new record of as many of the moves as are legal. It throws if the start is impossible.
 * @param {Source} source
 * @param {Question} question
 */
export async function recordFrom(source, question) {
  const [first, last] = await Promise.all([source.answer({ ...question, moves: [] }), source.answer(question)]);
  const result = resultOf(last);
  return newRecord(gameNamed(source, question.rules) ?? source.games[0], {
    ...{ start: question.start, firstMover: first.to_move, fen: first.fen },
    ...{ moves: wholeMoves(last), tags: result ? { Result: result } : {} },
  });
}

/**
 * Turns to the end of a record, under its own rules and with its own players.
 * @param {GameRecord} record
 */
export function showing(record) {
  const { rules, moves, seats } = record;
  const seated = seats && { ...seats, usualSide: seats.side };
  return { record, rules, line: moves, ply: moves.length, isRevealed: false, ...seated };
}

/** @param {View} view */
export function isPlaying({ mode }) {
  return mode === "play" || mode === "practise";
}

/**
 * The user's colour, if the computer has the other.
 * @param {Scene} scene
 */
export function usersSide({ view, shown }) {
  if (view.mode === "practise") return shown?.first.to_move;
  return view.mode === "play" && view.against !== "friend" ? view.side : undefined;
}

/**
 * Whether Practise takes no more moves.
 * @param {Scene} scene
 */
export function isSettled({ view, shown }) {
  return view.mode === "practise" && (view.isRevealed || shown?.attempt?.verdict !== "open");
}

/** @param {Scene} scene */
export function isComputersTurn(scene) {
  const [side, answer] = [usersSide(scene), scene.shown?.answer];
  return Boolean(side && answer && !answer.ending && answer.to_move !== side && !isSettled(scene));
}

/**
 * The level at which the computer replies.
 * @param {Scene} scene
 */
export function levelIn({ view, source }) {
  return view.mode === "play" ? view.against : source.levels.slice(-1)[0];
}

/**
 * Whether it is the computer's turn, and it has what it needs. Only the perfect level needs values.
 * @param {Scene} scene
 */
export function canComputerMove(scene) {
  const needsValues = levelIn(scene) === scene.source.levels.at(-1) && !scene.shown?.attempt?.task;
  return isComputersTurn(scene) && (hasValues(scene.game) || !needsValues);
}

/** @param {Scene} scene */
export function isUsersTurn(scene) {
  return Boolean(scene.shown) && !isComputersTurn(scene) && !isSettled(scene);
}

/**
 * A sentence on the first move of a line that these rules forbid, if there is one.
 * @param {string[]} line
 * @param {Answer} whole
 * @param {Colour} firstMover
 */
export function illegalNote(line, { problem, played }, firstMover) {
  const move = moveInWords(line[played.length], played.length, firstMover);
  return problem ? [`Under these rules the line stops at ${move}: ${problem}.`] : [];
}

/**
 * Makes a move, or the part of one before a capture.
 * @param {Scene} scene
 * @param {string} name
 * @returns {Promise<Change>}
 */
export async function makeMove(scene, name) {
  const { view, source, shown } = scene;
  if (!shown) return null;
  const { answer, played } = shown;
  const whole = (answer.played[played.length] ?? "") + name;
  if (!answer.moves.some(({ move }) => move === name)) {
    return { ply: played.length, pending: whole, isHinting: view.isHinting };
  }
  const after = await source.answer(questionOf(scene, [...played, whole]));
  const line = after.played;
  const onward = { line: beginsWith(view.line, line) ? view.line : line, ply: line.length, mayReply: isPlaying(view) };
  const isOwnRules = view.rules === scene.record.rules;
  if (lineThrough(scene.record, line) && !(isOwnRules && isLive(scene.record, played, view.mode))) return onward;

  // A game keeps its rules, so a new move under others starts another game.
  const record = isOwnRules ? scene.record : await recordFrom(source, questionOf(scene, played));
  const entry = { line, mode: view.mode, seats: { against: view.against, side: view.side }, result: resultOf(after) };
  const attempt = shown.attempt && (await attemptAt(source, questionOf(scene, line), record.drill));
  const solved = attempt?.verdict === "solved" && { isSolved: true };
  return { ...onward, record, edit: (own) => ({ ...withMove(own, entry), ...solved }) };
}

/**
 * A puzzle is defended as its finder chose, and anything else at this level.
 * @param {Scene} scene
 * @param {string} level
 */
export async function replyBy(scene, level) {
  const moves = scene.shown?.answer.played ?? [];
  const planned = scene.shown?.attempt?.task?.lines.find((line) => beginsWith(line, moves))?.[moves.length];
  return makeMove(scene, planned ?? (await scene.source.reply(questionOf(scene, moves), level)));
}

/**
 * @param {Scene} scene
 * @param {Shown} shown
 */
export function makeBestMove(scene, { answer, played }) {
  const next = scene.view.line[played.length];
  const follows = bestMoves(answer).find(({ move }) => scene.view.pending + move === next);
  return follows ? makeMove(scene, follows.move) : replyBy(scene, scene.source.levels.slice(-1)[0]);
}

/**
 * Goes back to the user's last turn, or in Practise to before his mistake.
 * @param {Scene} scene
 * @param {Shown} shown
 * @returns {Change}
 */
export function takeBack(scene, { answer, played, attempt }) {
  const { view, record } = scene;
  if (view.pending) return {};
  const lastTurn = played.length - (usersSide(scene) === answer.to_move ? 2 : 1);
  const ply = attempt && attempt.ply < played.length ? attempt.ply - (attempt.ply % 2) : lastTurn;
  if (ply < 0) return null;
  const request = { played, mode: view.mode, ply };
  if (view.rules !== record.rules || !isLive(record, played, view.mode)) return { ply };
  return { line: played.slice(0, ply), ply, edit: (own) => takenBack(own, request) };
}
