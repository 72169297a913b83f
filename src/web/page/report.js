// The words around the board.
import { hasSlipped, illegalNote, isComputersTurn, isPlaying, usersSide } from "./actions.js";
import { byId, html, refill, say, sayAll } from "./dom.js";
import { colours, isPass, isPlacement, listed, opposite, outcomeFor, outlookText } from "./values.js";
import { players, pliesText, sentence } from "./values.js";
/** @import { Scene, Shown, State } from "./session.js" */
/** @import { Answer, Game, Position } from "./values.js" */

/** @param {State} state */
export function isValued(state) {
  return !isPlaying(state) || state.isHinting;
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
 * @param {Scene} scene
 * @param {Shown} shown
 */
function practiceReport(scene, { answer, first, played }) {
  const goal = first.value === "win" ? "win" : "draw";
  if (hasSlipped(scene)) {
    return [`The ${goal} is gone`, `After ${played.at(-1)}: ${outlookText(answer)}. Take it back, and try again.`];
  }
  if (answer.ending || answer.capture_owed) return null;
  if (answer.undecided) return ["The value is undecided", `With best play: ${outlookText(answer)}.`];
  if (played.length === 0) {
    return [
      `${players[first.to_move]} to move and ${goal}`,
      `You are ${players[first.to_move]}. ${instruction(answer)}`,
    ];
  }
  const status = goal === "win" ? "You are still winning" : "You have kept the draw";
  return [status, isComputersTurn(scene) ? "The computer defends." : `Your move. ${instruction(answer)}`];
}

/**
 * The status, and the line under it.
 * @param {Scene} scene
 * @param {Shown} shown
 */
function gameReport(scene, { answer }) {
  const side = usersSide(scene);
  const mover = players[answer.to_move];
  if (answer.ending) {
    const result = side && ["The computer wins", "", "You win"][outcomeFor(side, answer) + 1];
    return result ? [result, sentence(answer.ending)] : [answer.ending, ""];
  }
  if (isComputersTurn(scene)) {
    return [`The computer’s move, as ${mover}`, scene.state.mayReply ? "" : "It waits until you let it move."];
  }
  const turn = side ? `Your move, as ${mover}` : `${mover} to move`;
  return [
    answer.capture_owed ? `A mill: ${mover} takes a man` : turn,
    isValued(scene.state) ? `With best play: ${outlookText(answer)}.` : instruction(answer),
  ];
}

/** @param {Scene} scene */
function reportOn(scene) {
  const { state, shown, game } = scene;
  if (state.editing) return ["Set up a position", "Each click on a point gives a white man, a black one, or none."];
  if (game.unsolved) return ["Not solved on this computer yet", ""];
  if (!shown) return ["There is no answer for this position", ""];
  const practice = state.mode === "practise" ? practiceReport(scene, shown) : null;
  return (!state.isHinting && practice) || gameReport(scene, shown);
}

/**
 * How near the game is to a draw by count.
 * @param {Game} game
 * @param {Answer} answer
 */
function drawWarnings({ repetitions, move_limit }, { ending, times_seen, clock, moves }) {
  if (ending) return [];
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

/** @param {Scene} scene */
export function showReport(scene) {
  const { state, shown, game, error } = scene;
  const [status, detail] = reportOn(scene);
  const onBoard = shown && !state.editing ? shown : null;
  say("status", status);
  say("detail", detail);
  say("last-move", onBoard ? lastMoveText(onBoard.answer) : "");
  byId("status").classList.toggle("over", Boolean(onBoard?.answer.ending) || hasSlipped(scene));
  const warnings = onBoard ? [...illegalNote(state.line, onBoard.whole), ...drawWarnings(game, onBoard.answer)] : [];
  sayAll("notes", [...new Set([...state.problems, error, ...warnings])].filter(Boolean));
  const isExplained = isValued(state) || (state.mode === "practise" && onBoard?.answer.undecided);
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
