// Puts the parts together: shows each scene, and lets the user and the computer act on it.
import { buttonActions, followOtherTab } from "./actions.js";
import { Address } from "./address.js";
import { offerAnnotations, showAnnotations } from "./annotations.js";
import { Board } from "./board.js";
import { claimNotes, readingsOf, showClaims } from "./claims.js";
import { byId, fill, onClick, say, sayAll, showOptions } from "./dom.js";
import { FileSource } from "./file_source.js";
import { showGames } from "./games_list.js";
import { offerKeys } from "./keys.js";
import { showChoices, showRecord } from "./move_lists.js";
import { adoptOldStudies } from "./old_studies.js";
import { canComputerMove, isComputersTurn, isUsersTurn, levelIn, makeMove, replyBy } from "./playing.js";
import { commentAt } from "./record.js";
import { isValued, refuse, showHands, showReport } from "./report.js";
import { pointersAt, reasonsOf, reviewOf, showReview } from "./review.js";
import { ServerSource } from "./server_source.js";
import { Session } from "./session.js";
import { habits, neighboursOf, offerSettings, outlookUnder, showOutlooks, showSettings } from "./settings.js";
import { edited, fitted, offerSetup, showSetup } from "./setup.js";
import { Shelf } from "./shelf.js";
import { offerSitePanel, showSitePanel } from "./site_panel.js";
import { SiteSource } from "./site_source.js";
import { offerTransfer, showTransfer } from "./transfer.js";
import { isTrap, messageOf } from "./values.js";
/** @import { Kind, Scene, Shown } from "./session.js" */
/** @import { Choice } from "./source.js" */

/** Long enough to see one's own move land before the reply. */
const replyMilliseconds = 500;

const data = JSON.parse(byId("data").textContent);
const sources = { file: FileSource, server: ServerSource, site: SiteSource };
const answers = new sources[/** @type {keyof sources} */ (data.source)](data);
const page = new Session(answers, new Shelf(() => localStorage), habits.get());
const address = new Address(page);
let board = new Board(answers.games[0], pressPoint);
let replyTimer = 0;

/**
 * @param {string} point
 * @param {string} [from]
 */
function pressPoint(point, from) {
  page.act((scene) => {
    const { view, shown, game } = scene;
    if (view.editing) return { editing: edited(game, view.editing, point) };
    if (!shown) return null;
    const waits = isComputersTurn(scene) ? "it is the computer’s move" : "take a move back, or go to the next puzzle";
    const { move, refusal } = isUsersTurn(scene)
      ? board.press(shown.answer, point, from)
      : { move: "", refusal: waits };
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
  const { view, game, shown } = scene;
  const screen = game.unsolved ? "unsolved" : view.editing ? "setup" : view.mode;
  for (const part of document.querySelectorAll("[data-in]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-in")?.split(" ").includes(screen));
  }
  for (const [id, action] of Object.entries(buttonActions(scene))) {
    fill(byId(id), { "aria-disabled": !action }).hidden = !action && byId(id).matches(".occasional");
  }
  fill(byId("hint"), { "aria-pressed": view.isHinting });
  say("answer", view.isRevealed ? "Go on" : "Answer");
  byId("drill-part").hidden ||= !shown?.attempt;
}

/** @param {Scene} scene */
function showBoard(scene) {
  const { view, game, shown } = scene;
  if (board.picture.game.rules !== game.rules) board = new Board(game, pressPoint);
  const editing = view.editing && fitted(game, view.editing);
  const answer = editing ? null : (shown?.answer ?? null);
  // With no answer, the men stay where they were.
  const position = editing ?? answer ?? board.view.position;
  const choices = answer && isUsersTurn(scene) ? answer.moves : [];
  const valued = isValued(scene) && choices.length > 0;
  board.show({ position, answer, choices, valued, pointers: [] });
  showHands(game, position);
  showChoices(page, valued ? choices : []);
  if (editing) showSetup(game, editing);
  showLegend(valued ? choices : [], Boolean(answer?.slides));
}

/**
 * @param {Choice[]} valued
 * @param {boolean} slides
 */
function showLegend(valued, slides) {
  byId("legend").hidden = valued.length === 0;
  byId("jump-legend").hidden = slides || !valued.some(({ from }) => from);
  byId("plies-legend").hidden = Boolean(page.scene.game.lacks);
  byId("trap-legend").hidden = !valued.some(isTrap);
  byId("spoilt-legend").hidden = !valued.some(({ drawn_only_by }) => drawn_only_by);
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
  const { view, record, source } = scene;
  const isWanted = () => page.scene === scene;
  if (view.mode === "review") {
    const review = await reviewOf(scene, isWanted);
    if (!review) return;
    showRecord(page, review.marks);
    const pointers = pointersAt(review, scene);
    if (pointers.length > 0) board.show({ ...board.view, valued: false, pointers });
    const reasons = await reasonsOf(review, scene, isWanted);
    if (isWanted()) showReview(page, review, reasons);
  } else if (view.mode === "practise") {
    const drills = (await source.drills(view.rules)).map(({ id, title }) => [id, title]);
    if (isWanted()) showOptions("drill", drills, record.drill);
  } else if (view.mode === "explore") {
    const games = neighboursOf(scene);
    const outlooks = await Promise.all(games.map((game) => outlookUnder(scene, shown, game)));
    if (isWanted()) showOutlooks(outlooks);
    const readings = await readingsOf(source, games);
    if (isWanted()) showClaims(page, readings);
    if (isWanted()) sayAll("claim-notes", claimNotes(readings, scene));
  }
}

/** @param {Scene} scene */
function letComputerMove(scene) {
  const { view } = scene;
  clearTimeout(replyTimer);
  if (!canComputerMove(scene) || !view.mayReply) return;
  const reply = () => page.act((now) => (now.view === view ? replyBy(now, levelIn(now)) : null), "reply");
  replyTimer = setTimeout(reply, replyMilliseconds);
}

/**
 * @param {Scene} scene
 * @param {Kind} kind
 */
function show(scene, kind) {
  const { view, record, shown } = scene;
  const focused = document.activeElement;
  address.remember(scene, kind);
  showParts(scene);
  showSettings(page);
  showBoard(scene);
  showReport(page);
  showRecord(page);
  showAnnotations(scene);
  showTransfer(page);
  showGames(page);
  if (answers instanceof SiteSource) showSitePanel(page, answers);
  sayAll("comments", shown && !view.editing ? [commentAt(record, shown.played)].filter(Boolean) : []);
  if (view.mode !== "explore" || !shown || view.editing) {
    showOutlooks([]);
    showClaims(page, []);
    sayAll("claim-notes", []);
  }
  if (shown && !view.editing) showDetails(scene, shown).catch((error) => refuse(messageOf(error)));
  // A button that has gone, such as a hinted move's, leaves the focus to the board.
  const isLost = document.activeElement === document.body || !document.activeElement?.checkVisibility();
  if (focused !== document.body && isLost) board.focus(shown?.answer.last?.to);
  // On a narrow screen, the buttons that change the board lie far below it.
  const isChoosing = focused?.matches("#panel .segments input, #claim");
  if (kind === "view" && !isChoosing) byId("stage").scrollIntoView({ block: "nearest" });
  letComputerMove(scene);
}

function showWaiting() {
  document.body.setAttribute("aria-busy", String(page.waiting > 0 && !page.isStalled));
}

/** @param {string | null} key */
function noticeOtherTab(key) {
  if (page.shelf.notice(key)) page.act((scene) => followOtherTab(scene, page.shelf.get(scene.record.id)), "amend");
}

page.onChange = show;
page.onWait = showWaiting;
if (answers instanceof ServerSource) {
  answers.onStall = (isStalled) => {
    page.isStalled = isStalled;
    showWaiting();
    showReport(page);
  };
}
if (answers instanceof SiteSource) {
  offerSitePanel(page, answers);
  page.act(() => answers.refresh().then(() => null));
}
offerSettings(page);
offerSetup(page);
offerAnnotations(page);
offerTransfer(page);
offerKeys(pressButton, () => board);
for (const id of Object.keys(buttonActions(page.scene))) onClick(id, () => pressButton(id));
addEventListener("popstate", () => address.follow());
addEventListener("storage", ({ key }) => noticeOtherTab(key));
addEventListener("pageshow", ({ persisted }) => persisted && noticeOtherTab(null));
addEventListener("beforeunload", (event) => page.shelf.unstored.size > 0 && event.preventDefault());
page.act(() =>
  adoptOldStudies(page).then(
    () => null,
    () => null,
  ),
);
address.follow().then(() => (answers instanceof SiteSource ? answers.settleIn() : undefined));
