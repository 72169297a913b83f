// The lists of moves: those that can be made, and those that have been.
import { button, byId, html, refill, say } from "./dom.js";
import { branchesOf, sharedLength } from "./lines.js";
import { moveMarks } from "./pgn_writer.js";
import { makeMove } from "./playing.js";
import { linesOf, notesAt, playersText } from "./record.js";
import { isTrap, moveNumber, prospectsOf, toneOf, valueText } from "./values.js";
/** @import { GameRecord } from "./record.js" */
/** @import { Session } from "./session.js" */
/** @import { Choice } from "./source.js" */

/**
 * @param {Session} session
 * @param {Choice[]} choices
 */
export function showChoices(session, choices) {
  const { scene } = session;
  const items = choices.map((choice) => {
    const chip = html("span", { class: `chip ${toneOf(choice)}${isTrap(choice) ? " trap" : ""}` }, valueText(choice));
    const prospects = prospectsOf(choice, scene.game);
    const small = prospects.length > 0 ? [" ", html("small", {}, prospects.join("; "))] : [];
    const play = () => session.act((now) => (now.shown === scene.shown ? makeMove(now, choice.move) : null));
    return html("li", {}, button(play, {}, `${choice.move} `, chip, ...small));
  });
  refill("choices", items);
  byId("choices-part").hidden = choices.length === 0;
}

/**
 * The marks that a move was given in its record.
 * @param {GameRecord} record
 * @param {string[]} moves
 */
function givenMarks(record, moves) {
  const marks = notesAt(record, moves).filter(({ kind }) => kind === "mark");
  return marks
    .map(({ text }) => (text[0] === "$" ? (moveMarks[Number(text.slice(1)) - 1] ?? ` ${text}`) : text))
    .join("");
}

/**
 * @param {GameRecord} record
 * @param {string[]} moves
 * @param {"comment" | "preface"} wanted
 */
function commentItems(record, moves, wanted = "comment") {
  const notes = notesAt(record, moves).filter(({ kind }) => kind === wanted);
  return notes.map(({ text }) => html("li", { class: "comment" }, text));
}

/**
 * A line's moves from some ply on, each a button that goes there, with their comments.
 * @param {Session} session
 * @param {string[]} line
 * @param {number} from
 * @param {string[]} marks
 */
function moveItems(session, line, from, marks = []) {
  const { view, record, shown } = session.scene;
  const onBoard = shown?.played ?? [];
  const legal = shown?.whole.problem ? shown.whole.played.length : Infinity;
  const firstIllegal = sharedLength(line, view.line) > legal ? legal : Infinity;
  return line.slice(from).flatMap((name, offset) => {
    const ply = from + offset;
    const moves = line.slice(0, ply + 1);
    const isOnBoard = ply < sharedLength(onBoard, line);
    const attributes = {
      class: `${isOnBoard ? "" : "later"} ${ply >= firstIllegal ? "illegal" : ""} ${marks[ply] ? "marked" : ""}`,
      "aria-current": isOnBoard && ply + 1 === onBoard.length,
      "aria-disabled": ply >= firstIllegal,
    };
    const goTo = () => session.act(() => ({ line, ply: ply + 1, isRevealed: view.isRevealed && line === view.line }));
    const number = moveNumber(ply, shown?.first.to_move ?? record.firstMover);
    const label = offset === 0 || !number.endsWith("...") ? [html("span", { class: "number" }, number)] : [];
    const move = button(goTo, attributes, name + (marks[ply] || givenMarks(record, moves)));
    return [...commentItems(record, moves, "preface"), html("li", {}, ...label, move), ...commentItems(record, moves)];
  });
}

/**
 * @param {Session} session
 * @param {string[]} marks for the moves of the game itself
 */
export function showRecord(session, marks = []) {
  const { view, record } = session.scene;
  const items = moveItems(session, record.moves, 0, marks);
  const none = items.length > 0 ? [] : [html("li", { class: "number" }, "No moves yet.")];
  refill("record", [...commentItems(record, []), ...items, ...none]);
  const sideLines = branchesOf(linesOf(record, view.line)).map(({ line, ply }) =>
    html("ol", { class: "moves" }, ...moveItems(session, line, ply)),
  );
  refill("side-lines", sideLines);
  byId("side-lines-part").hidden = sideLines.length === 0;
  const header = [playersText(record), record.tags.Result?.replace("*", "")].filter(Boolean).join(", ");
  const elsewhere = `It is a game of ${record.citation.title}. A new move under these rules starts another game.`;
  say("record-header", view.rules === record.rules ? header : elsewhere);
}
