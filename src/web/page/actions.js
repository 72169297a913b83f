// What the user and the computer can do, each as the change that it makes to the state.
import { beginsWith, sharedLength } from "./lines.js";
import { areKin, bestMoves, thrownAway } from "./values.js";
/** @import { Change, Scene, Shown, State, Study } from "./session.js" */
/** @import { Answer, Colour, Source } from "./values.js" */

/**
 * @param {string} rules
 * @param {Partial<Study>} parts
 */
export function newStudy(rules, parts = {}) {
  const study = { id: `${Date.now()} ${Math.random()}`, rules, start: {}, lines: [[]], tags: {}, drill: "", ...parts };
  return { ...study, line: study.lines[0], ply: study.lines[0].length };
}

/** @param {State} state */
export function isPlaying({ mode }) {
  return mode === "play" || mode === "practise";
}

/**
 * The user's colour, if the computer has the other.
 * @param {Scene} scene
 */
export function usersSide({ state, shown }) {
  if (state.mode === "practise") return shown?.first.to_move;
  return state.mode === "play" && state.against !== "friend" ? state.side : undefined;
}

/** @param {Scene} scene */
export function isComputersTurn(scene) {
  const side = usersSide(scene);
  return Boolean(side && scene.shown && !scene.shown.answer.ending && scene.shown.answer.to_move !== side);
}

/**
 * Whether the user has let go what a drill started with.
 * @param {Scene} scene
 */
export function hasSlipped({ state, shown }) {
  if (state.mode !== "practise" || !shown || shown.answer.capture_owed) return false;
  return thrownAway(shown.first, shown.answer) !== null;
}

/**
 * A sentence on the first move of a line that these rules forbid, if there is one.
 * @param {string[]} line
 * @param {Answer} whole
 */
export function illegalNote(line, { problem, played }) {
  return problem
    ? [`Under these rules move ${played.length + 1}, ${line[played.length]}, is not legal: ${problem}.`]
    : [];
}

/**
 * A study from outside, with its line as the source spells it. A last move that owes its capture is
 * not yet part of the line.
 * @template {ReturnType<typeof newStudy>} Given
 * @param {Source} source
 * @param {Given} study
 */
export async function settled(source, study) {
  const whole = await source.answer({ ...study, moves: study.line }).catch(() => null);
  if (!whole) return { ...study, problems: [] };
  const line = whole.problem ? [...whole.played, ...study.line.slice(whole.played.length)] : [...whole.played];
  const begun = whole.capture_owed && !whole.problem ? line.pop() : "";
  return {
    ...study,
    line,
    lines: [line, ...study.lines.slice(1)],
    ply: Math.min(study.ply, line.length),
    pending: study.ply > line.length ? (begun ?? "") : "",
    problems: illegalNote(line, whole),
  };
}

/**
 * Makes a move, or the part of one before a capture. No line is lost by it.
 * @param {Scene} scene
 * @param {string} name
 * @returns {Change}
 */
export function makeMove({ state, shown }, name) {
  if (!shown) return null;
  const whole = state.pending + name;
  if (!shown.answer.moves.some(({ move }) => move === name)) return { pending: whole, isHinting: state.isHinting };
  const made = [...shown.played, whole];
  if (isPlaying(state)) return { line: made, ply: made.length, lines: [made, ...state.lines], mayReply: true };
  const known = [state.line, ...state.lines].find((line) => beginsWith(line, made));
  if (known) return { line: known, ply: made.length };
  // A game under review stays as it was played.
  const goesOn = beginsWith(made, state.lines[0]) && (state.mode === "explore" || state.lines[0].length === 0);
  return { line: made, ply: made.length, lines: goesOn ? [made, ...state.lines] : [...state.lines, made] };
}

/**
 * @param {Scene} scene
 * @param {string} level
 */
export async function replyBy(scene, level) {
  const moves = scene.shown?.answer.played ?? [];
  return makeMove(scene, await scene.source.reply({ ...scene.state, moves }, level));
}

/**
 * @param {Scene} scene
 * @param {Shown} shown
 */
function makeBestMove(scene, { answer, played }) {
  const next = scene.state.line[played.length];
  const follows = bestMoves(answer).find(({ move }) => scene.state.pending + move === next);
  return follows ? makeMove(scene, follows.move) : replyBy(scene, scene.source.levels.slice(-1)[0]);
}

/**
 * Goes back to the user's last turn. What was played from there stays, as a side line.
 * @param {Scene} scene
 * @param {Shown} shown
 * @returns {Change}
 */
function takeBack(scene, { answer, played }) {
  const { state } = scene;
  if (state.pending) return {};
  const ply = played.length - (usersSide(scene) === answer.to_move ? 2 : 1);
  return ply < 0 ? null : { line: played.slice(0, ply), ply, lines: [played.slice(0, ply), ...state.lines] };
}

/**
 * @param {Scene} scene
 * @param {string} drill
 * @param {string} rules
 * @returns {Promise<Change>}
 */
export async function newPuzzle({ source }, drill, rules) {
  const drills = await source.drills(rules);
  const chosen = drills.find(({ id }) => id === drill);
  for (const { id } of chosen ? [chosen] : drills) {
    const start = await source.puzzle(rules, id);
    if (start) return { ...newStudy(rules, { start, drill: id }), mode: "practise" };
  }
  throw new Error("no such position was found in this game");
}

/**
 * @param {Scene} scene
 * @param {State["mode"]} mode
 */
export function changeMode(scene, mode) {
  const { state, shown } = scene;
  if (mode === "practise" && !state.drill && shown) return newPuzzle(scene, "", state.rules);
  // The user gets the side to move, so that the computer makes no move in his place.
  const isLive = mode === "play" && shown && !shown.answer.ending;
  return { mode, pending: state.pending, side: isLive ? shown.answer.to_move : state.side };
}

/**
 * @param {Scene} scene
 * @param {Colour} side
 * @returns {Change}
 */
export function changeSide({ state }, side) {
  return { side, pending: state.pending, mayReply: state.line.length === 0 };
}

/**
 * On the same board the moves stay, as far as the other rules allow them.
 * @param {Scene} scene
 * @param {string} rules
 * @returns {Change | Promise<Change>}
 */
export function changeRules(scene, rules) {
  const { state, game, source } = scene;
  const other = source.games.find((each) => each.rules === rules) ?? game;
  if (state.mode === "practise" && !other.unsolved) return newPuzzle(scene, state.drill, rules);
  if (areKin(game, other)) return { rules, drill: "", mayReply: state.line.length === 0 };
  return { ...newStudy(rules), claim: "", mayReply: true };
}

/**
 * What each button does now; null where it has nothing to do.
 * @param {Scene} scene
 * @returns {Record<string, (() => Change | Promise<Change>) | null>}
 */
export function buttonActions(scene) {
  const { state, shown } = scene;
  const mode = state.mode === "explore" ? "explore" : "play";
  /** @type {(isOpen: (shown: Shown) => unknown, action: (shown: Shown) => Change | Promise<Change>) =>
   *   (() => Change | Promise<Change>) | null} */
  const when = (isOpen, action) => (shown && !state.editing && isOpen(shown) ? () => action(shown) : null);
  const canMove = (/** @type {Shown} */ { answer }) => answer.moves.length > 0 && !isComputersTurn(scene);
  const canGoBack = (/** @type {Shown} */ { answer }) => answer.played.length > 0;
  return {
    "new-game": () => ({ ...newStudy(state.rules), mode, mayReply: true }),
    undo: when(
      (own) => takeBack(scene, own),
      (own) => takeBack(scene, own),
    ),
    hint: when(canMove, () => ({ isHinting: !state.isHinting, pending: state.pending })),
    pass: when(
      (own) => canMove(own) && own.answer.moves[0].move === "pass",
      () => makeMove(scene, "pass"),
    ),
    "let-reply": when(
      () => isComputersTurn(scene) && !state.mayReply && !hasSlipped(scene),
      () => ({ mayReply: true }),
    ),
    "next-puzzle": scene.game.unsolved ? null : () => newPuzzle(scene, state.drill, state.rules),
    first: when(canGoBack, () => ({ ply: 0 })),
    back: when(canGoBack, ({ answer }) => ({ ply: answer.played.length - 1 })),
    forward: when(
      ({ played, whole }) => played.length < whole.played.length,
      ({ played }) => ({ ply: played.length + 1 }),
    ),
    best: when(canMove, (own) => makeBestMove(scene, own)),
    "main-line": when(
      () => !beginsWith(state.lines[0], state.line),
      ({ played }) => ({ line: state.lines[0], ply: sharedLength(played, state.lines[0]) }),
    ),
  };
}
