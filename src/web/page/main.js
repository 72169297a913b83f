// Puts the parts together: shows each scene, and lets the user and the computer act on it.
import { buttonActions, hasSlipped, isComputersTurn, makeMove, newPuzzle, newStudy } from "./actions.js";
import { replyBy, settled } from "./actions.js";
import { Board } from "./board.js";
import { readingsOf, showClaims } from "./claims.js";
import { byId, fill, onClick, say, showOptions } from "./dom.js";
import { FileSource } from "./file_source.js";
import { offerKeys } from "./keys.js";
import { readLink } from "./link.js";
import { showChoices, showEarlier, showRecord } from "./record.js";
import { isValued, refuse, showHands, showReport } from "./report.js";
import { pointersAt, reviewOf, showReview } from "./review.js";
import { ServerSource } from "./server_source.js";
import { freshMoment, Session } from "./session.js";
import { habits, neighboursOf, offerSettings, outlookUnder, showOutlooks, showSettings } from "./settings.js";
import { edited, offerSetup, showSetup } from "./setup.js";
import { linkTo, offerTransfer } from "./transfer.js";
import { messageOf } from "./values.js";
/** @import { Change, Scene, Shown } from "./session.js" */
/** @import { Choice, Source } from "./values.js" */

/** Long enough to see one's own move land before the reply. */
const replyMilliseconds = 500;

const data = JSON.parse(byId("data").textContent);
/** @type {Source} */
const answers = data.is_served ? new ServerSource(data) : new FileSource(data);
const blank = { ...readLink(answers, "", habits.get()), ...newStudy(answers.games[0].rules), ...freshMoment };
const page = new Session(answers, blank, show);
let board = new Board(answers.games[0], pressPoint);
let replyTimer = 0;

/**
 * @param {string} point
 * @param {string} [from]
 */
function pressPoint(point, from) {
  page.act((scene) => {
    const { state, shown, game } = scene;
    if (state.editing) return { editing: edited(game, state.editing, point) };
    if (!shown) return null;
    const waits = hasSlipped(scene) ? "take your move back first" : "it is the computer’s move";
    const { move, refusal } = isComputersTurn(scene)
      ? { move: "", refusal: waits }
      : board.press(shown.answer, point, from);
    refuse(refusal ?? "");
    return move ? makeMove(scene, move) : null;
  });
}

/** @param {string} id */
function pressButton(id) {
  page.act((scene) => buttonActions(scene)[id]?.() ?? null, id === "back" || id === "forward" ? "step" : "view");
}

/** @param {Scene} scene */
function showParts(scene) {
  const { state, game, shown } = scene;
  const screen = game.unsolved ? "unsolved" : state.mode;
  for (const part of document.querySelectorAll("[data-in]")) {
    const screens = part.getAttribute("data-in")?.split(" ");
    part.toggleAttribute("hidden", !screens?.includes(state.editing ? "setup" : screen));
  }
  for (const [id, action] of Object.entries(buttonActions(scene))) {
    fill(byId(id), { "aria-disabled": !action }).hidden = !action && byId(id).matches(".occasional");
  }
  fill(byId("hint"), { "aria-pressed": state.isHinting });
  fill(byId("link"), { href: linkTo(scene) });
  say("link-said", "");
  byId("copy-fen").hidden = !shown?.answer.fen;
}

/** @param {Scene} scene */
function showBoard(scene) {
  const { state, game, shown } = scene;
  const answer = state.editing ? null : (shown?.answer ?? null);
  const position = state.editing ?? answer ?? game.start;
  const choices = answer && !isComputersTurn(scene) ? answer.moves : [];
  const valued = isValued(state) && choices.length > 0;
  if (board.picture.game.rules !== game.rules) board = new Board(game, pressPoint);
  board.show({ position, answer, choices, valued, pointers: [] });
  showHands(game, position);
  showChoices(page, valued ? choices : []);
  if (state.editing) showSetup(game, state.editing);
  showLegend(valued ? choices : [], Boolean(answer?.slides));
}

/**
 * @param {Choice[]} valued
 * @param {boolean} slides
 */
function showLegend(valued, slides) {
  byId("legend").hidden = valued.length === 0;
  byId("jump-legend").hidden = slides || !valued.some(({ from }) => from);
  byId("bound-legend").hidden = !valued.some(({ may_take_longer }) => may_take_longer);
  byId("undecided-legend").hidden = !valued.some(({ undecided }) => undecided);
  byId("legend").classList.toggle("brief", board.picture.isLarge);
}

/**
 * The parts that take further questions, and so must not hold up the board.
 * @param {Scene} scene
 * @param {Shown} shown
 */
async function showDetails(scene, shown) {
  const { state, source } = scene;
  const isWanted = () => page.scene === scene;
  if (state.mode === "review") {
    const review = await reviewOf(scene, isWanted);
    if (!review) return;
    showReview(page, review);
    showRecord(page, review.marks);
    const pointers = pointersAt(review, scene);
    if (pointers.length > 0) board.show({ ...board.view, valued: false, pointers });
  } else if (state.mode === "practise") {
    const drills = await source.drills(state.rules);
    if (isWanted())
      showOptions(
        "drill",
        drills.map(({ id, title }) => [id, title]),
        state.drill,
      );
  } else if (state.mode === "explore") {
    const games = neighboursOf(scene);
    const outlooks = await Promise.all(games.map((game) => outlookUnder(scene, shown, game)));
    if (isWanted()) showOutlooks(outlooks);
    const readings = await readingsOf(source, games);
    if (isWanted()) showClaims(page, readings);
  }
}

/** @param {Scene} scene */
function show(scene) {
  const { state, shown, source } = scene;
  const focused = document.activeElement;
  showParts(scene);
  showSettings(scene);
  showBoard(scene);
  showReport(scene);
  showRecord(page);
  showEarlier(page);
  if (state.mode !== "explore" || !shown || state.editing) {
    showOutlooks([]);
    showClaims(page, []);
  }
  if (shown && !state.editing) showDetails(scene, shown).catch((error) => refuse(messageOf(error)));
  // A button that has gone, such as a hinted move's, leaves the focus to the board.
  const isLost = document.activeElement === document.body || !document.activeElement?.checkVisibility();
  if (focused !== document.body && isLost) board.focus(shown?.answer.last?.to);

  clearTimeout(replyTimer);
  if (!isComputersTurn(scene) || !state.mayReply || hasSlipped(scene)) return;
  const level = state.mode === "play" ? state.against : source.levels.slice(-1)[0];
  const reply = () => page.act((now) => (now === scene ? replyBy(scene, level) : null), "reply");
  replyTimer = setTimeout(reply, replyMilliseconds);
}

/**
 * The view of the present entry in the browser's history, or else what its address says.
 * @param {Scene} scene
 * @returns {Promise<Change>}
 */
async function addressed(scene) {
  const { source } = scene;
  if (source.games.some(({ rules }) => rules === history.state?.rules)) return history.state;
  const link = readLink(source, location.hash, habits.get());
  const { rules, start, line, drill, claim, problems } = link;
  const game = source.games.find((each) => each.rules === rules) ?? scene.game;
  const study = { ...link, ...newStudy(rules, { start, drill, lines: [line] }), ply: link.ply };
  if (game.unsolved) return study;
  if (claim && !(await readingsOf(source, neighboursOf({ ...scene, game }))).some(({ id }) => id === claim)) {
    problems.push(`The link asks for claim “${claim}”, which this page does not have.`);
  }
  if (link.mode === "practise" && Object.keys(start).length === 0) return newPuzzle(scene, drill, rules);
  const opened = await settled(source, study);
  return { ...opened, mayReply: true, problems: [...problems, ...opened.problems] };
}

offerSettings(page);
offerSetup(page);
offerTransfer(page);
offerKeys(pressButton, () => board);
for (const id of Object.keys(buttonActions(page.scene))) onClick(id, () => pressButton(id));
addEventListener("popstate", () => page.act(addressed, "restore"));
page.act(addressed, "restore");
