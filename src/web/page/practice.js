// Setting puzzles, and showing their answers.
import { recordFrom, showing } from "./playing.js";
import { newRecord } from "./record.js";
/** @import { Change, Scene } from "./session.js" */
/** @import { Game, Source, Task } from "./source.js" */

/**
 * One of that drill if the game has it, and else of its first. With no drills, the board stays empty.
 * @param {Source} source
 * @param {Game} game
 * @param {string} wanted
 * @returns {Promise<Change>}
 */
export async function newPuzzle(source, game, wanted) {
  const { rules } = game;
  const drills = game.unsolved ? [] : await source.drills(rules);
  const drill = (drills.find(({ id }) => id === wanted) ?? drills[0])?.id;
  const start = drill && (await source.puzzle(rules, drill));
  if (!start) return { ...showing(newRecord(game)), mode: "practise" };
  const record = await recordFrom(source, { rules, start, moves: [] });
  return { ...showing({ ...record, kind: "puzzle", drill }), mode: "practise" };
}

/**
 * Shows the first move of the answer, and then each next one. None of them goes into the record.
 * @param {Scene} scene
 * @param {Task} task
 * @returns {Change}
 */
export function reveal({ view }, { lines: [line] }) {
  const ply = view.isRevealed ? view.ply + 1 : 1;
  return ply > line.length ? null : { line, ply, isRevealed: true };
}
