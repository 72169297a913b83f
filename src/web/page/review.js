// A game's value move by move: a chart, and the mistakes with what was better and why.
import { button, byId, fill, html, refill, say, svg } from "./dom.js";
import { sharedLength } from "./lines.js";
import { playersText } from "./record.js";
import { questionOf } from "./session.js";
import { bestMoves, hasValues, listed, moveNumber, outcomeFor, outlookText, players, thrownAway } from "./values.js";
/** @import { Scene, Session } from "./session.js" */
/** @import { Answer, Move, Reason } from "./source.js" */

/**
 * @typedef {object} Review
 * @property {Answer[]} answers before each legal move of the game, and after the last
 * @property {string[]} marks for each move: "??" into a loss, "?" from a win to a draw, or ""
 */

/** So many at a time leave the source room for the board's own questions. */
const askedAtOnce = 4;
const chart = { width: 400, height: 120 };

/**
 * @param {Scene} scene
 * @param {() => boolean} isWanted
 * @returns {Promise<Review | null>}
 */
export async function reviewOf(scene, isWanted) {
  if (!hasValues(scene.game)) return { answers: [], marks: [] };
  const ask = (/** @type {string[]} */ moves) => scene.source.answer(questionOf(scene, moves));
  const { played } = await ask(scene.record.moves);
  /** @type {Answer[]} */
  const answers = [];
  while (answers.length <= played.length && isWanted()) {
    const plies = [...played.keys(), played.length].slice(answers.length, answers.length + askedAtOnce);
    answers.push(...(await Promise.all(plies.map((ply) => ask(played.slice(0, ply))))));
  }
  if (!isWanted()) return null;
  const marks = played.map((_, ply) => {
    const [before, after] = answers.slice(ply);
    // Play that goes on past a draw is valued without that rule, which is nobody's mistake.
    if (before.ending || !thrownAway(before, after)) return "";
    return outcomeFor(before.to_move, after) === -1 ? "??" : "?";
  });
  return { answers, marks };
}

/**
 * One for each move that has a mark. They take longer than the marks.
 * @param {Review} review
 * @param {Scene} scene
 * @param {() => boolean} isWanted
 */
export async function reasonsOf({ answers, marks }, scene, isWanted) {
  const reasons = [];
  for (const [ply, mark] of marks.entries()) {
    const isAsked = mark && isWanted();
    reasons.push(isAsked ? await scene.source.reason(questionOf(scene, answers[ply + 1].played)) : null);
  }
  return reasons;
}

/**
 * On the board before a mistake: that move, and a best one.
 * @param {Review} review
 * @param {Scene} scene
 * @returns {[Move, "better" | "mistake"][]}
 */
export function pointersAt({ answers, marks }, { view, record, shown }) {
  const ply = shown?.played.length ?? 0;
  if (!shown || view.pending || !marks[ply] || sharedLength(shown.played, record.moves) < ply) return [];
  const made = answers[ply + 1].last;
  return made
    ? [
        [made, "mistake"],
        [answers[ply].moves[0], "better"],
      ]
    : [];
}

/**
 * White's wins go up and Black's down; the nearer the end, the further.
 * @param {Answer} answer
 */
function heightOf(answer) {
  const reach = 0.4 + 0.52 * 0.97 ** (answer.plies ?? 0);
  return (chart.height / 2) * (1 - outcomeFor("white", answer) * reach);
}

/**
 * @param {Review} review
 * @param {number} shown the ply on the board
 * @param {(ply: number) => void} goTo
 */
function chartParts({ answers, marks }, shown, goTo) {
  const step = chart.width / answers.length;
  const middle = chart.height / 2;
  const bars = answers.map((answer, ply) => {
    const y = heightOf(answer);
    const bar = {
      x: ply * step,
      width: step + 0.3,
      y: Math.min(y, middle - 1),
      height: Math.max(Math.abs(y - middle), 2),
    };
    const column = svg("rect", { class: "column", x: ply * step, width: step, y: 0, height: chart.height });
    const tone = ["black", "even", "white"][Math.sign(outcomeFor("white", answer)) + 1];
    const parts = [
      svg("title", {}, `After ${ply} plies: ${outlookText(answer)}`),
      svg("rect", { class: answer.undecided ? `${tone} undecided` : tone, ...bar }),
      column,
    ];
    if (marks[ply - 1]) parts.push(svg("circle", { cx: (ply + 0.5) * step, cy: y, r: 4 }));
    const made = svg("g", { "data-ply": ply, "aria-current": ply === shown }, ...parts);
    made.addEventListener("click", () => goTo(ply));
    return made;
  });
  return [
    ...bars,
    svg("text", { x: 5, y: 13 }, "White wins"),
    svg("text", { x: 5, y: chart.height - 5 }, "Black wins"),
  ];
}

/**
 * @param {Review} review
 * @param {string} names
 */
function summaryOf({ answers, marks }, names) {
  const mistakes = marks.filter(Boolean).length;
  const sentences = [
    names && `${names}.`,
    `${mistakes || "No"} ${mistakes > 1 ? "moves" : "move"} changed the outcome.`,
    mistakes > 0 && "Pick one to see it on the board.",
    answers.some(({ undecided }) => undecided) &&
      "The faint bars are undecided, and may hide a mistake. Pick one to see why.",
  ];
  return sentences.filter(Boolean).join(" ");
}

/**
 * @param {Session} session
 * @param {Reason} reason
 */
function reasonPart(session, { text, moves }) {
  const isOnBoard = moves.join() === session.scene.shown?.played.join();
  const show = () => session.act(() => ({ line: moves, ply: moves.length }));
  return html("p", { class: "reason" }, `${text} `, button(show, { "aria-current": isOnBoard }, "Show why"));
}

/**
 * @param {Session} session
 * @param {Review} review
 * @param {(Reason | null)[]} reasons
 */
export function showReview(session, review, reasons) {
  const { record, shown } = session.scene;
  const { answers, marks } = review;
  const line = record.moves;
  const onBoard = sharedLength(shown?.played ?? [], line);
  const goTo = (/** @type {number} */ ply) => session.act(() => ({ line, ply }));
  fill(byId("chart"), { viewBox: `0 0 ${chart.width} ${chart.height}` }).replaceChildren(
    ...chartParts(review, onBoard, goTo),
  );
  const mistakes = [...marks.keys()]
    .filter((ply) => marks[ply])
    .flatMap((ply) => {
      const before = answers[ply];
      const better = listed(bestMoves(before).map(({ move }) => move));
      const title = `${moveNumber(ply, answers[0].to_move)} ${line[ply]}${marks[ply]}`;
      const lost = thrownAway(before, answers[ply + 1]);
      const words = `${players[before.to_move]} throws away the ${lost}. Better: ${better}.`;
      const entry = button(
        () => goTo(ply),
        { class: "entry", "aria-current": ply === onBoard && ply === shown?.played.length },
        title,
        " ",
        html("span", {}, words),
      );
      const reason = reasons[ply];
      return reason ? [entry, reasonPart(session, reason)] : [entry];
    });
  refill("mistakes", mistakes);
  byId("chart").toggleAttribute("hidden", marks.length === 0);
  const summary = marks.length > 0 && summaryOf(review, playersText(record));
  const lack = hasValues(session.scene.game) ? "Play a game first, or open one below." : "Review needs the download.";
  say("review-summary", summary || lack);
}
