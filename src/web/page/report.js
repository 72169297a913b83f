// The words around the board.
import { byId, html, refill, say, sayAll } from "./dom.js";
import { areSame } from "./lines.js";
import { canComputerMove, illegalNote, isComputersTurn, isPlaying, usersSide } from "./playing.js";
import { bansIn, colours, isPass, isPlacement, listed, opposite, outcomeFor, outlookText } from "./values.js";
import { hasValues, players, pliesText, sentence, thrownAway } from "./values.js";
/** @import { Attempt } from "./attempt.js" */
/** @import { Scene, Session, Shown } from "./session.js" */
/** @import { Answer, Game, Position } from "./source.js" */

const troubles = {
  full: "The browser’s storage is full, so new moves are not kept.",
  refused: "The browser refuses storage, so no game is kept.",
  stalled: "The server does not answer. The page goes on once “morris serve” runs again.",
};

/** @param {Scene} scene */
export function isValued({ view, game }) {
  return hasValues(game) && (!isPlaying(view) || view.isHinting);
}

/** @param {Answer} answer */
function instruction({ moves, capture_owed, flying, to_move }) {
  if (capture_owed) {
    return moves[0].taken.length > 1 ? "Two mills! Take two of the crossed men." : "Take one of the crossed men.";
  }
  if (moves.some(isPass)) return "There is no move, so pass.";
  if (moves.every(isPlacement)) return "Place a man on a marked point.";
  const target = flying.includes(to_move) ? "fly to any empty point" : "a point";
  return `${moves.some(isPlacement) ? "Place a man, or pick" : "Pick"} a ringed man, then ${target}.`;
}

/**
 * The status, and the line under it, once a puzzle is over.
 * @param {Shown} shown
 * @param {Attempt} attempt
 */
function verdictReport({ first, played }, { task, verdict, ply, after }) {
  if (verdict === "solved") return ["Solved", sentence(after.ending ?? `${played[ply - 1]} is right`)];
  if (verdict === "astray") return ["This line leaves the puzzle", "Take it back to go on."];
  const lost = thrownAway(first, after);
  const outlook = lost && (!task || lost === "win") ? `With best play: ${outlookText(after)}.` : "";
  return [`${played[ply]} is not right`, [task?.failure, outlook, "Take it back."].filter(Boolean).join(" ")];
}

/**
 * @param {Scene} scene
 * @param {Shown} shown
 * @param {Attempt} attempt
 */
function practiceReport(scene, shown, attempt) {
  const { answer, first, played } = shown;
  const { task, verdict } = attempt;
  if (task && scene.view.isRevealed) return ["The answer", task.answer];
  if (!task && !hasValues(scene.game)) return null;
  if (verdict !== "open") return verdictReport(shown, attempt);
  if (answer.undecided) return ["The value is undecided", `With best play: ${outlookText(answer)}.`];
  if (answer.ending || answer.capture_owed || scene.view.isHinting || first.value === "loss") return null;
  if (played.length === 0) {
    return [task?.text ?? `${players[first.to_move]} to move and ${first.value}`, task?.stake || instruction(answer)];
  }
  const status = task ? "Right so far" : "You are still winning";
  return [status, isComputersTurn(scene) ? "The computer defends." : `Your move. ${instruction(answer)}`];
}

/**
 * What best play leads to, with what only a draw rule or the clock tells.
 * @param {Game} game
 * @param {Answer} answer
 */
function outlookInFull({ captures }, answer) {
  const { value, moves, to_move, plies_to_capture } = answer;
  const isSaved = value === "draw" && moves.every((each) => each.value !== "draw" || each.drawn_only_by);
  const spoilt = moves.find(({ without_history }) => without_history?.value === "win");
  const rule = value === "draw" && (spoilt ?? (isSaved ? moves[0] : null))?.drawn_only_by;
  const sentences = [`With best play: ${outlookText(answer)}.`];
  if (rule) sentences.push(`But for ${rule}, ${players[spoilt ? to_move : opposite(to_move)]} would win.`);
  const isMoving = answer.white_in_hand + answer.black_in_hand === 0 && !answer.capture_owed;
  if (captures && isMoving && plies_to_capture) {
    sentences.push(`A capture or the end can be forced in ${pliesText(plies_to_capture)}.`);
  }
  return sentences.join(" ");
}

/**
 * @param {Scene} scene
 * @param {Shown} shown
 */
function gameReport(scene, { answer, played }) {
  const { view, record, game } = scene;
  const mover = players[answer.to_move];
  if (answer.ending) {
    // Only the record knows who played, and only of its own line.
    const { seats } = record;
    const wasPlayed =
      seats && seats.against !== "friend" && areSame(played, record.moves) && view.rules === record.rules;
    const result = wasPlayed && ["The computer wins", "", "You win"][outcomeFor(seats.side, answer) + 1];
    return result ? [result, sentence(answer.ending)] : [answer.ending, ""];
  }
  if (isComputersTurn(scene)) {
    const waiting = view.mayReply ? "" : "It waits until you let it move.";
    return [`The computer’s move, as ${mover}`, canComputerMove(scene) ? waiting : "It waits for the download."];
  }
  const turn = usersSide(scene) ? `Your move, as ${mover}` : `${mover} to move`;
  return [
    answer.capture_owed ? `A mill: ${mover} takes a man` : turn,
    isValued(scene) ? outlookInFull(game, answer) : instruction(answer),
  ];
}

/** @param {Scene} scene */
function reportOn(scene) {
  const { view, shown, game } = scene;
  if (game.unsolved) return ["Not solved on this computer yet", ""];
  if (view.editing) return ["Set up a position", "Each click on a point gives a white man, a black one, or none."];
  if (!shown) return ["There is no answer for this position", ""];
  if (view.mode === "practise" && !shown.attempt) {
    return ["This game has no puzzles", "None was found in which a natural move fails. Try other rules."];
  }
  return (shown.attempt && practiceReport(scene, shown, shown.attempt)) || gameReport(scene, shown);
}

/**
 * How near the game is to a draw by count.
 * @param {Game} game
 * @param {Answer} answer
 */
function drawWarnings(game, { ending, times_seen, clock, moves, move_limit = game.move_limit ?? 0 }) {
  if (ending) return [];
  const { repetitions } = game;
  const repeating = moves.filter(({ draws_by }) => draws_by === "repetition").map(({ move }) => move);
  const warnings = [];
  if (repeating.length > 0) {
    warnings.push(`${listed(repeating)} would draw the game by repetition.`);
  } else if (repetitions && times_seen > 1) {
    warnings.push(`This position has occurred ${times_seen} times; at ${repetitions} the game is drawn.`);
  }
  if (move_limit && (2 * clock >= move_limit || moves.some(({ draws_by }) => draws_by === "the move limit"))) {
    warnings.push(`The move limit draws the game in ${pliesText(move_limit - clock)}.`);
  }
  return warnings;
}

/** @param {Answer} answer */
function lastMoveText({ last, capture_owed, to_move }) {
  if (!last || capture_owed) return "";
  const taking = last.taken.length > 0 ? `, and took ${last.taken.join(" and ")}` : "";
  return `${players[opposite(to_move)]} ${isPass(last) ? "passed" : `played ${last.stem}`}${taking}.`;
}

/** @param {Session} session */
export function showReport({ scene, shelf, isStalled }) {
  const { view, shown, game, error } = scene;
  const [status, detail] = reportOn(scene);
  const onBoard = view.editing ? null : shown;
  say("status", status);
  say("detail", detail);
  say("last-move", onBoard ? lastMoveText(onBoard.answer) : "");
  const isOver = Boolean(onBoard?.answer.ending) || (onBoard?.attempt?.verdict ?? "open") !== "open";
  byId("status").classList.toggle("over", isOver);
  const warnings = [
    isStalled ? troubles.stalled : "",
    ...view.problems,
    view.editing ? "" : error,
    ...(onBoard ? illegalNote(view.line, onBoard.whole, onBoard.first.to_move) : []),
    ...(onBoard ? bansIn(onBoard.answer).map(({ colour, step }) => `${players[colour]} may not play ${step}.`) : []),
    ...(onBoard ? drawWarnings(game, onBoard.answer) : []),
    shelf.trouble ? troubles[shelf.trouble] : "",
  ];
  sayAll("notes", [...new Set(warnings)].filter(Boolean));
  const isExplained = isValued(scene) || (view.mode === "practise" && onBoard?.answer.undecided);
  sayAll("doubts", onBoard && isExplained ? onBoard.answer.notes : []);
  refuse("");
}

/**
 * Says why a click did nothing, in the place of the line under the status.
 * @param {string} reason
 */
export function refuse(reason) {
  // Written anew each time, so that a screen reader says it again.
  byId("refusal").textContent = reason && sentence(reason);
  byId("detail").hidden = Boolean(reason);
}

/**
 * @param {Game} game
 * @param {Position & {flying?: string[]}} position
 */
export function showHands(game, position) {
  const hands = colours.map((colour) => {
    const count = position[`${colour}_in_hand`];
    const lost = game.captures ? game.men[colour] - count - position[colour].length : 0;
    const facts = [count === 0 ? "all placed" : `${count} in hand`];
    if (lost > 0) facts.push(`${lost} lost`);
    if (position.flying?.includes(colour)) facts.push("flying");
    const men = html("span", { class: "men" }, ...Array.from({ length: count }, () => html("i")));
    return html("span", { class: colour }, `${players[colour]}: ${facts.join(", ")} `, men);
  });
  refill("hands", hands);
}
