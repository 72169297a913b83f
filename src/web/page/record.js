// The lists of moves: those that can be made, those that have been, and earlier games.
import { isPlaying, makeMove, newStudy } from "./actions.js";
import { button, byId, html, refill } from "./dom.js";
import { beginsWith, branchesOf, sharedLength } from "./lines.js";
import { moveNumber, titleAmong, toneOf, valueText } from "./values.js";
/** @import { Scene, Session, Study } from "./session.js" */
/** @import { Choice, Game } from "./values.js" */

/**
 * @param {Session} session
 * @param {Choice[]} choices
 */
export function showChoices(session, choices) {
  const { scene } = session;
  const items = choices.map((choice) => {
    const chip = html("span", { class: `chip ${toneOf(choice)}` }, valueText(choice));
    const play = () => session.act((now) => (now === scene ? makeMove(now, choice.move) : null));
    return html("li", {}, button(play, {}, `${choice.move} `, chip));
  });
  refill("choices", items);
  byId("choices-part").hidden = choices.length === 0;
}

/**
 * A line's moves from some ply on, each a button that goes there.
 * @param {Session} session
 * @param {string[]} line
 * @param {number} from
 * @param {string[]} marks
 */
function moveItems(session, line, from, marks = []) {
  const { state, shown } = session.scene;
  const onBoard = shown?.played ?? [];
  const legal = shown?.whole.problem ? shown.whole.played.length : Infinity;
  const firstIllegal = sharedLength(line, state.line) > legal ? legal : Infinity;
  return line.slice(from).map((name, offset) => {
    const ply = from + offset;
    const isOnBoard = ply < sharedLength(onBoard, line);
    const attributes = {
      class: `${isOnBoard ? "" : "later"} ${ply >= firstIllegal ? "illegal" : ""} ${marks[ply] ? "marked" : ""}`,
      "aria-current": isOnBoard && ply + 1 === onBoard.length,
      "aria-disabled": ply >= firstIllegal,
    };
    const goTo = () => session.act(() => ({ line, ply: ply + 1, mode: isPlaying(state) ? "explore" : state.mode }));
    const number = moveNumber(ply, shown?.first.to_move ?? "white");
    const label = offset === 0 || !number.endsWith("...") ? [html("span", { class: "number" }, number)] : [];
    return html("li", {}, ...label, button(goTo, attributes, name + (marks[ply] ?? "")));
  });
}

/**
 * @param {Session} session
 * @param {string[]} marks for the moves of the game itself
 */
export function showRecord(session, marks = []) {
  const { lines } = session.scene.state;
  const items = moveItems(session, lines[0], 0, marks);
  refill("record", items.length > 0 ? items : [html("li", { class: "number" }, "No moves yet.")]);
  const sideLines = branchesOf(lines).map(({ line, ply }) =>
    html("ol", { class: "moves" }, ...moveItems(session, line, ply)),
  );
  refill("side-lines", sideLines);
  byId("side-lines-part").hidden = sideLines.length === 0;
}

/**
 * "Ada against Bo", if the game's tags name its players.
 * @param {Record<string, string>} tags
 */
export function playersText({ White = "?", Black = "?" }) {
  return White === "?" && Black === "?" ? "" : `${White} against ${Black}`;
}

/**
 * @param {Study} study
 * @param {Game[]} games
 */
function studyText({ rules, start, lines, tags }, games) {
  const game = games.find((each) => each.rules === rules) ?? games[0];
  const line = lines.find((each) => each.length > 0) ?? [];
  const moves = line.length > 8 ? `${line.slice(0, 8).join(" ")} … (${line.length} plies)` : line.join(" ");
  const from = Object.keys(start).length > 0 ? "from a set-up" : "";
  return [playersText(tags) || titleAmong(game, games), [from, moves].filter(Boolean).join(": ")];
}

/** @param {Session} session */
export function showEarlier(session) {
  const { state, source } = session.scene;
  const isOnShow = (/** @type {Study} */ { id, lines }) =>
    id === state.id && lines.every((line) => state.lines.some((own) => beginsWith(own, line)));
  const studies = session.studies
    .get()
    .filter((study) => !isOnShow(study) && source.games.some(({ rules }) => rules === study.rules));
  const items = studies.map((study) => {
    const [title, moves] = studyText(study, source.games);
    /** @type {(scene: Scene) => ReturnType<typeof makeMove>} */
    const open = (now) => ({
      ...newStudy(study.rules, study),
      mode: now.state.mode === "review" ? "review" : "explore",
    });
    return button(() => session.act(open), { class: "entry" }, title, " ", html("span", {}, moves));
  });
  refill("earlier", items);
  byId("earlier-part").hidden = items.length === 0;
}
