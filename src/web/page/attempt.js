// How far the user has got with a puzzle.
import { beginsWith, sharedLength } from "./lines.js";
import { outcomeFor, thrownAway } from "./values.js";
/** @import { Answer, Question, Source, Task } from "./source.js" */

/**
 * @typedef {object} Attempt
 * @property {Task | null} task none for a position that is to be played out
 * @property {"open" | "solved" | "failed" | "astray"} verdict astray, if the defence is not the puzzle's
 * @property {number} ply so many of the moves are right
 * @property {Answer} after the first wrong move, or else all the moves
 */

/**
 * @param {Task} task
 * @param {string[]} played
 * @returns {Pick<Attempt, "verdict" | "ply">}
 */
function byTask({ lines }, played) {
  const ply = Math.max(...lines.map((line) => sharedLength(played, line)));
  if (lines.some((line) => beginsWith(played, line))) return { verdict: "solved", ply };
  if (ply === played.length) return { verdict: "open", ply };
  return { verdict: ply % 2 === 0 ? "failed" : "astray", ply };
}

/**
 * A win must be played to its end. A draw is solved by one move that keeps it.
 * @param {(plies: number) => Promise<Answer>} answerAfter
 * @param {number} plies
 * @returns {Promise<Pick<Attempt, "verdict" | "ply">>}
 */
async function byValues(answerAfter, plies) {
  const first = await answerAfter(0);
  for (let ply = 0; ply < plies; ply += 2) {
    const after = await answerAfter(ply + 1);
    if (thrownAway(first, after)) return { verdict: "failed", ply };
    const isDone = after.ending ? outcomeFor(first.to_move, after) >= 0 : first.value === "draw" && !after.undecided;
    if (isDone) return { verdict: "solved", ply: ply + 1 };
  }
  const last = await answerAfter(plies);
  return { verdict: last.ending && outcomeFor(first.to_move, last) > 0 ? "solved" : "open", ply: plies };
}

/**
 * @param {Source} source
 * @param {Question} question with whole moves
 * @param {string} drill an endgame's id starts with its number of men
 * @returns {Promise<Attempt>}
 */
export async function attemptAt(source, question, drill) {
  const { moves } = question;
  const answerAfter = (/** @type {number} */ plies) => source.answer({ ...question, moves: moves.slice(0, plies) });
  const task = /^\d/.test(drill) ? null : await source.task({ ...question, moves: [] });
  const { verdict, ply } = task ? byTask(task, moves) : await byValues(answerAfter, moves.length);
  return { task, verdict, ply, after: await answerAfter(verdict === "failed" ? ply + 1 : moves.length) };
}
