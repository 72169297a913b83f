// Setting up a position, man by man. The source alone judges whether it is possible.
import { newStudy } from "./actions.js";
import { field, onChange, onClick, showRadios } from "./dom.js";
import { refuse } from "./report.js";
import { colours, manOn, messageOf, players, startAt } from "./values.js";
/** @import { Change, Scene, Session } from "./session.js" */
/** @import { Colour, Game, Position } from "./values.js" */

/**
 * Turns an empty point into a white man, that into a black one, and that into none.
 * @param {Game} game
 * @param {Position} position
 * @param {string} point
 */
export function edited(game, position, point) {
  const was = manOn(position, point);
  const next = colours[was ? colours.indexOf(was) + 1 : 0];
  const changed = { ...position };
  for (const colour of colours) {
    changed[colour] = [...position[colour].filter((own) => own !== point), ...(colour === next ? [point] : [])];
    // A man comes from the hand and goes back to it, unless men can be lost and all were placed.
    const hand = position[`${colour}_in_hand`];
    const left = game.captures ? Math.min(hand && hand + position[colour].length, game.men[colour]) : game.men[colour];
    changed[`${colour}_in_hand`] = Math.max(left - changed[colour].length, 0);
  }
  return changed;
}

/**
 * @param {Scene} scene
 * @returns {Promise<Change>}
 */
async function finishSetup({ state, source }) {
  if (!state.editing) return null;
  const study = newStudy(state.rules, { start: startAt(state.editing) });
  try {
    await source.answer({ ...study, moves: [] });
  } catch (error) {
    refuse(messageOf(error));
    return null;
  }
  return { ...study, mode: state.mode === "play" ? "play" : "explore", side: state.editing.to_move };
}

/** @param {Session} session */
export function offerSetup(session) {
  /** @param {(game: Game) => Partial<Position>} change */
  const edit = (change) =>
    session.act(({ state, game }) => state.editing && { editing: { ...state.editing, ...change(game) } }, "amend");
  onClick("set-up", () =>
    session.act(({ shown, game }) => {
      const { white, black, white_in_hand, black_in_hand, to_move } = shown?.answer ?? game.start;
      return game.unsolved ? null : { editing: { white, black, white_in_hand, black_in_hand, to_move } };
    }, "amend"),
  );
  onClick("setup-clear", () =>
    edit(({ men, captures }) => {
      return { white: [], black: [], white_in_hand: captures ? 0 : men.white, black_in_hand: captures ? 0 : men.black };
    }),
  );
  onClick("setup-start", () => edit(({ start }) => start));
  onClick("setup-cancel", () => session.act(() => ({}), "amend"));
  onClick("setup-done", () => session.act(finishSetup));
  onChange("setup-mover", (mover) => edit(() => ({ to_move: /** @type {Colour} */ (mover) })));
  for (const colour of colours) {
    onChange(`${colour}-in-hand`, (text) =>
      edit(({ men }) => ({ [`${colour}_in_hand`]: Math.min(Math.max(Math.round(Number(text)), 0), men[colour]) })),
    );
  }
}

/**
 * @param {Game} game
 * @param {Position} position
 */
export function showSetup(game, position) {
  showRadios(
    "setup-mover",
    colours.map((colour) => [colour, `${players[colour]} to move`]),
    position.to_move,
  );
  for (const colour of colours) {
    Object.assign(field(`${colour}-in-hand`), { max: game.men[colour], value: position[`${colour}_in_hand`] });
  }
}
