// Makes records of what comes from outside: a link, or a text of games.
import { areSame } from "./lines.js";
import { lacking, readLink } from "./link.js";
import { illegalNote, recordFrom, showing } from "./playing.js";
import { newPuzzle } from "./practice.js";
import { isSetUp, newRecord } from "./record.js";
import { counted, gameNamed, messageOf, results, sentence, startFields, wholeMoves } from "./values.js";
/** @import { Link } from "./link.js" */
/** @import { GameRecord } from "./record.js" */
/** @import { Change, Session } from "./session.js" */
/** @import { Game, Opened, Source } from "./source.js" */

const mostRemarks = 8;

/**
 * Whether a link to one would also be a link to the other.
 * @param {GameRecord} kept
 * @param {GameRecord} linked
 */
function isSameGame(kept, linked) {
  const hasSameStart = startFields.every((key) => kept.start[key] === linked.start[key]);
  const hasSameSeats = !linked.seats || JSON.stringify(kept.seats) === JSON.stringify(linked.seats);
  const isAlike = kept.rules === linked.rules && kept.drill === linked.drill && areSame(kept.moves, linked.moves);
  return isAlike && hasSameStart && hasSameSeats && (linked.moves.length > 0 || isSetUp(linked));
}

/**
 * @param {Session} session
 * @param {Link} link
 * @returns {Promise<Change>}
 */
async function linkedGame({ source, shelf }, { rules, start, moves, line, ply, mode, against, side, drill, problems }) {
  const [game, main, end] = await Promise.all([
    recordFrom(source, { rules, start, moves }),
    source.answer({ rules, start, moves }),
    source.answer({ rules, start, moves: line }),
  ]);
  const legal = wholeMoves(end);
  /** @type {GameRecord} */
  const linked = {
    ...game,
    lines: [game.moves, legal],
    ...(mode === "play" && { kind: "played", seats: { against, side } }),
    ...(mode === "practise" && { kind: "puzzle", drill }),
  };
  const isPastEnd = ply >= line.length && !end.problem;
  return {
    record: shelf.all().find((kept) => isSameGame(kept, linked)) ?? linked,
    line: end.problem ? [...legal, ...line.slice(legal.length)] : legal,
    ply: isPastEnd ? legal.length : Math.min(ply, legal.length),
    pending: (isPastEnd && end.played[legal.length]) || "",
    // In the middle of a game, a move of the computer's would take the place of one that was played.
    mayReply: isPastEnd,
    problems: [...problems, ...illegalNote(moves, main, game.firstMover)],
  };
}

/**
 * @param {Source} source
 * @param {Link} link
 */
async function drillProblems(source, { rules, start, drill }) {
  const isSetUpToPlay = Object.keys(start).length > 0 && ["win", "draw"].includes(drill);
  const ids = isSetUpToPlay || !drill ? [drill] : (await source.drills(rules)).map(({ id }) => id);
  return ids.includes(drill) ? [] : [lacking("practise", drill, ids.length > 0 ? `It has ${ids.join("; ")}.` : "")];
}

/**
 * @param {Session} session
 * @param {string} fragment
 * @returns {Promise<Change>}
 */
export async function followLink(session, fragment) {
  const { source, scene } = session;
  const link = readLink(source, fragment, { against: scene.view.against, side: scene.view.usualSide });
  const { start, moves, drill, ...linked } = link;
  const game = gameNamed(source, link.rules) ?? scene.game;
  const asGiven = {
    ...{ ...linked, usualSide: link.side, isRevealed: false },
    record: newRecord(game, { start, moves, lines: [moves, link.line], drill }),
  };
  if (game.unsolved) return asGiven;
  if (link.mode === "practise") link.problems.push(...(await drillProblems(source, link)));
  if (link.mode === "practise" && Object.keys(start).length === 0 && moves.length === 0) {
    return { ...asGiven, ...(await newPuzzle(source, game, drill)) };
  }
  // Where the start is impossible, the scene gives the reason.
  return { ...asGiven, ...(await linkedGame(session, link).catch(() => null)) };
}

/**
 * The same text always gives the same, so that a file which is opened again is not kept twice.
 * @param {string} text
 */
function fingerprintOf(text) {
  let hash = 0;
  for (let at = 0; at < text.length; ++at) hash = (Math.imul(hash, 16777619) ^ text.charCodeAt(at)) >>> 0;
  return `${hash}-${text.length}`;
}

/**
 * @param {Game} game
 * @param {Opened} opened
 * @param {Partial<GameRecord>} parts
 */
function openedRecord(game, { start, to_move, fen, lines, notes, tags, result }, parts) {
  const isPosition = lines.every((line) => line.length === 0);
  return newRecord(game, {
    ...{ kind: isPosition ? "study" : "opened", start, firstMover: to_move, fen, moves: lines[0], lines, notes },
    tags: { ...tags, ...(result && !results.includes(tags.Result) && { Result: result }) },
    ...parts,
  });
}

/**
 * A text in which not one move is legal is a game only if its tags or its set-up say so.
 * @param {Opened | {error: string}} game
 * @returns {game is Opened}
 */
function isWorthOpening(game) {
  if (!("lines" in game)) return false;
  const { error, lines, tags, start } = game;
  return !error || lines[0].length > 0 || Object.keys({ ...tags, ...start }).some((key) => key !== "Result");
}

/**
 * Keeps all the text's games, and turns to the first.
 * @param {Session} session
 * @param {string} text
 * @param {string} name of its file, if it has one
 * @returns {Promise<{change: Change, said: string}>}
 */
export async function openText({ source, shelf, scene }, text, name = "") {
  const { rules } = scene.view;
  const games = await source.read(rules, text).catch((error) => [{ error: messageOf(error) }]);
  const file = { id: fingerprintOf(text + games.map((game) => "rules" in game && game.rules).join()), name };
  const made = Date.now();
  const records = games.flatMap((game, index) => {
    const id = `${file.id} ${String(index).padStart(6, "0")}`;
    if (!isWorthOpening(game)) return [];
    return shelf.keep(openedRecord(gameNamed(source, game.rules) ?? scene.game, game, { id, file, made }));
  });
  /** @type {(textsOf: (game: Partial<Opened>) => string[]) => string[]} */
  const onEach = (textsOf) =>
    games.flatMap((game, index) =>
      textsOf(game).map((remark) => sentence(games.length > 1 ? `game ${index + 1}: ${remark}` : remark)),
    );
  const errors = onEach(({ error }) => (error ? [error] : []));
  const remarks = [...errors, ...onEach((game) => game.remarks ?? [])];
  const more = remarks.length > mostRemarks ? [`There are ${remarks.length - mostRemarks} more remarks.`] : [];
  const extent = games.some((game) => game.error && isWorthOpening(game)) ? ", as far as the moves are legal" : "";
  const count = records.length > 0 ? `Opened ${counted(records.length, "game")}${extent}.` : "Nothing was opened.";
  const said = [count, ...remarks.slice(0, mostRemarks), ...more].join(" ");
  if (records.length === 0) return { change: null, said };
  const mode = records[0].moves.length > 0 ? "review" : "explore";
  return { change: { ...showing(records[0]), claim: "", mode, problems: errors.slice(0, 1) }, said };
}
