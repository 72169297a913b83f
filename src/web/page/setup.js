// Setting up a position, man by man. The source alone judges whether it is possible.
import { byId, field, onChange, onClick, showRadios } from "./dom.js";
import { recordFrom, showing } from "./playing.js";
import { refuse } from "./report.js";
import { colours, manOn, messageOf, players, startAt } from "./values.js";
/** @import { Arrangement, Change, Scene, Session } from "./session.js" */
/** @import { Colour, Game } from "./source.js" */

/**
 * The men that are on this game's board, with hands that its rules can have. So a set-up outlasts a change of game.
 * @param {Game} game
 * @param {Arrangement} arrangement
 * @returns {Arrangement}
 */
export function fitted(game, arrangement) {
  const own = { ...arrangement, clock: game.endgame_limit ? arrangement.clock : 0 };
  for (const colour of colours) {
    if (!game.has_bans) own[`${colour}_barred`] = "";
    own[colour] = arrangement[colour].filter((point) => game.points.some(({ name }) => name === point));
    const spare = Math.max(game.men[colour] - own[colour].length, 0);
    own[`${colour}_in_hand`] = game.captures ? Math.min(arrangement[`${colour}_in_hand`], spare) : spare;
  }
  return own;
}

/**
 * Turns an empty point into a white man, that into a black one, and that into none.
 * @param {Game} game
 * @param {Arrangement} arrangement
 * @param {string} point
 */
export function edited(game, arrangement, point) {
  const position = fitted(game, arrangement);
  const was = manOn(position, point);
  const next = colours[was ? colours.indexOf(was) + 1 : 0];
  const changed = { ...position };
  for (const colour of colours) {
    changed[colour] = [...position[colour].filter((own) => own !== point), ...(colour === next ? [point] : [])];
    // A man comes from the hand and goes back to it, unless men can be lost and all were placed.
    const hand = position[`${colour}_in_hand`];
    changed[`${colour}_in_hand`] = hand && hand + position[colour].length - changed[colour].length;
  }
  return fitted(game, changed);
}

/**
 * @param {Scene} scene
 * @returns {Promise<Change>}
 */
async function finishSetup({ view, game, source }) {
  if (!view.editing) return null;
  const { clock, ...position } = fitted(game, view.editing);
  const start = { ...startAt(position), ...(clock > 0 && { clock: String(clock) }) };
  try {
    const record = await recordFrom(source, { rules: view.rules, start, moves: [] });
    const mode = view.mode === "play" ? "play" : "explore";
    return { ...showing(record), edit: (same) => same, mode, side: position.to_move };
  } catch (error) {
    refuse(messageOf(error));
    return null;
  }
}

/**
 * @param {string} text
 * @param {number} most
 */
function countIn(text, most) {
  return Math.min(Math.max(Math.round(Number(text)), 0), most);
}

/** @param {Game} game */
function longestClock({ move_limit, endgame_limit }) {
  return move_limit ?? endgame_limit ?? 0;
}

/** @param {Session} session */
export function offerSetup(session) {
  /** @param {(game: Game) => Partial<Arrangement>} change */
  const edit = (change) =>
    session.act(({ view, game }) => view.editing && { editing: { ...view.editing, ...change(game) } }, "amend");
  onClick("set-up", () =>
    session.act(({ shown, game }) => {
      const { white, black, white_in_hand, black_in_hand, to_move, white_barred, black_barred } =
        shown?.answer ?? game.start;
      const men = { white, black, white_in_hand, black_in_hand, to_move };
      return { editing: { ...men, white_barred, black_barred, clock: shown?.answer.clock ?? 0 } };
    }),
  );
  const noHistory = { white_barred: "", black_barred: "", clock: 0 };
  const noMen = { white: [], black: [], white_in_hand: 0, black_in_hand: 0 };
  onClick("setup-clear", () => edit(() => ({ ...noMen, ...noHistory })));
  onClick("setup-start", () => edit(({ start }) => ({ ...start, ...noHistory })));
  // The rules may have been changed to those of another board, on which the record means nothing.
  onClick("setup-cancel", () => session.act(({ record }) => ({ rules: record.rules }), "amend"));
  onClick("setup-done", () => session.act(finishSetup));
  onChange("setup-mover", (mover) => edit(() => ({ to_move: /** @type {Colour} */ (mover) })));
  for (const colour of colours) {
    onChange(`${colour}-in-hand`, (text) => edit(({ men }) => ({ [`${colour}_in_hand`]: countIn(text, men[colour]) })));
    onChange(`${colour}-barred`, (text) => edit(() => ({ [`${colour}_barred`]: text.trim().toLowerCase() })));
  }
  onChange("clock", (text) => edit((game) => ({ clock: countIn(text, longestClock(game)) })));
}

/**
 * @param {Game} game
 * @param {Arrangement} position
 */
export function showSetup(game, position) {
  showRadios(
    "setup-mover",
    colours.map((colour) => [colour, `${players[colour]} to move`]),
    position.to_move,
  );
  for (const colour of colours) {
    Object.assign(field(`${colour}-in-hand`), { max: game.men[colour], value: position[`${colour}_in_hand`] });
    field(`${colour}-barred`).value = position[`${colour}_barred`] ?? "";
  }
  byId("bans-part").hidden = !game.has_bans;
  // Where no man is ever lost, the hands follow from the board.
  byId("hands-part").hidden = !game.captures;
  Object.assign(field("clock"), { max: longestClock(game), value: position.clock });
  byId("clock-part").hidden = !game.endgame_limit;
}
