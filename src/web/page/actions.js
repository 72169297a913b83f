// What the buttons and the choices do, each as the change that it makes.
import { areSame, beginsWith, sharedLength } from "./lines.js";
import { canComputerMove, isComputersTurn, isUsersTurn, makeBestMove, makeMove, showing, takeBack } from "./playing.js";
import { newPuzzle, reveal } from "./practice.js";
import { isSetUp, linesOf, newRecord } from "./record.js";
import { gameNamed, hasValues, haveSamePoints } from "./values.js";
/** @import { GameRecord } from "./record.js" */
/** @import { Change, Scene, Shown, View } from "./session.js" */
/** @import { Game } from "./source.js" */

/**
 * @param {Scene} scene
 * @param {Game} game
 * @returns {Change}
 */
export function newGame({ view, record }, game) {
  const mode = view.mode === "explore" && record.kind !== "played" ? "explore" : "play";
  return { ...showing(newRecord(game)), mode, side: view.usualSide, mayReply: true };
}

/**
 * Turns to a kept game, in the mode that suits it.
 * @param {Scene} scene
 * @param {GameRecord} record
 * @returns {Change}
 */
export function reopen({ view }, record) {
  /** @type {Record<GameRecord["kind"], View["mode"]>} */
  const modes = { played: "play", study: "explore", opened: "review", puzzle: "practise" };
  const keepsMode = record.kind !== "puzzle" && (view.mode === "explore" || view.mode === "review");
  return { ...showing(record), mode: keepsMode ? view.mode : modes[record.kind], claim: "" };
}

/**
 * @param {Scene} scene
 * @param {View["mode"]} mode
 * @returns {Change | Promise<Change>}
 */
export function changeMode({ view, record, shown, source, game }, mode) {
  const isPuzzle = record.kind === "puzzle" && record.rules === view.rules;
  if (mode === "practise" && !isPuzzle) return newPuzzle(source, game, "");
  // In a game that was not his, the user is lent the side to move, so that the computer makes no move for him.
  const isLent = mode === "play" && record.kind !== "played" && shown && (view.line.length > 0 || isSetUp(record));
  const side = isLent && !shown.answer.ending ? shown.answer.to_move : view.side;
  return { mode, side, pending: view.pending, isRevealed: false };
}

/**
 * The computer waits to be asked, unless the game has not begun or it was about to move anyway.
 * @param {Scene} scene
 * @param {Partial<View>} seats
 * @returns {Change}
 */
export function changeSeats(scene, seats) {
  const { line, pending, mayReply } = scene.view;
  return { ...seats, pending, mayReply: line.length === 0 || (mayReply && isComputersTurn(scene)) };
}

/**
 * On a board with the same points the moves stay, as far as the other rules allow them. The record does not change.
 * @param {Scene} scene
 * @param {string} rules
 * @returns {Change | Promise<Change>}
 */
export function changeRules(scene, rules) {
  const { view, record, game, source } = scene;
  const other = gameNamed(source, rules) ?? game;
  if (view.editing) return { ...view, rules };
  if (view.mode === "practise") return newPuzzle(source, other, record.drill);
  const hasBegun = isSetUp(record) || linesOf(record, view.line).some((line) => line.length > 0);
  if (hasBegun && haveSamePoints(gameNamed(source, record.rules) ?? game, other)) return { rules };
  return { ...newGame(scene, other), mode: view.mode, claim: haveSamePoints(game, other) ? view.claim : "" };
}

/**
 * Someone who is at the end of a game stays there when another tab plays on.
 * @param {Scene} scene
 * @param {GameRecord | undefined} stored
 * @returns {Change}
 */
export function followOtherTab({ view, record, shown }, stored = record) {
  const isAtEnd = areSame(shown?.played ?? [], record.moves) && !view.editing;
  if (!isAtEnd || areSame(stored.moves, record.moves)) return { ...view };
  return { line: stored.moves, ply: stored.moves.length };
}

/**
 * What each button does now; null where it has nothing to do.
 * @param {Scene} scene
 * @returns {Record<string, (() => Change | Promise<Change>) | null>}
 */
export function buttonActions(scene) {
  const { view, record, shown, source, game } = scene;
  /** @type {(isOpen: (shown: Shown) => unknown, action: (shown: Shown) => Change | Promise<Change>) =>
   *   (() => Change | Promise<Change>) | null} */
  const when = (isOpen, action) => (shown && !view.editing && isOpen(shown) ? () => action(shown) : null);
  const canMove = (/** @type {Shown} */ { answer }) => answer.moves.length > 0 && isUsersTurn(scene);
  const canAdvise = (/** @type {Shown} */ own) => canMove(own) && hasValues(game);
  const canGoBack = (/** @type {Shown} */ { answer }) => answer.played.length > 0;
  const answerOf = (/** @type {Shown} */ { attempt }) => (attempt?.task ? reveal(scene, attempt.task) : null);
  const undoing = (/** @type {Shown} */ own) =>
    view.isRevealed ? { ply: 0, isRevealed: false } : takeBack(scene, own);
  const isAway = view.mode === "play" && !areSame(shown?.played ?? [], record.moves) && view.rules === record.rules;
  return {
    "new-game": () => newGame(scene, game),
    undo: when(undoing, undoing),
    hint: when(canAdvise, () => ({ isHinting: !view.isHinting, pending: view.pending })),
    pass: when(
      (own) => canMove(own) && own.answer.moves[0].move === "pass",
      () => makeMove(scene, "pass"),
    ),
    "let-reply": when(
      () => canComputerMove(scene) && !view.mayReply,
      () => ({ mayReply: true }),
    ),
    resume: when(
      () => isAway,
      () => ({ line: record.moves, ply: record.moves.length, mayReply: true }),
    ),
    retry: scene.error ? () => ({ ...view, problems: [] }) : null,
    answer: when(answerOf, answerOf),
    "next-puzzle": shown?.attempt ? () => newPuzzle(source, game, record.drill) : null,
    first: when(canGoBack, () => ({ ply: 0 })),
    back: when(canGoBack, ({ answer }) => ({ ply: answer.played.length - 1 })),
    forward: when(
      ({ answer, played, whole }) => (view.pending ? played : answer.played).length < whole.played.length,
      ({ played }) => ({ ply: played.length + 1 }),
    ),
    best: when(canAdvise, (own) => makeBestMove(scene, own)),
    "main-line": when(
      () => !beginsWith(record.moves, view.line) && !isAway,
      ({ played }) => ({ line: record.moves, ply: sharedLength(played, record.moves), isRevealed: false }),
    ),
  };
}
