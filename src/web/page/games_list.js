// The list of all the games that were played or opened. Practise lists its puzzles instead.
import { reopen } from "./actions.js";
import { button, byId, html, refill, say } from "./dom.js";
import { isSetUp, linesOf, playersText } from "./record.js";
import { counted, gameNamed, pliesText, results } from "./values.js";
/** @import { GameRecord } from "./record.js" */
/** @import { Session } from "./session.js" */

const movesListed = 6;
const dateAndTime = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });
const storageAdvice = {
  full: "The storage is full. Save some games as PGN and remove them, or what is new will go with this tab.",
  refused: "These games will go with this tab, so save them as PGN.",
};

/** What the list was last made from. A long one is slow to make again at each move. */
let listedGames = "";

/** @param {GameRecord} record */
function resultText({ kind, isSolved, tags }) {
  if (kind === "puzzle") return isSolved ? "solved" : "not solved";
  return results.includes(tags.Result) ? tags.Result : "unfinished";
}

/**
 * Its heading, and the lines under that.
 * @param {GameRecord} record
 */
function entryOf(record) {
  const { kind, citation, moves, tags, file, made } = record;
  const kinds = { played: "Two players", study: "Analysis", opened: "A game", puzzle: "A puzzle" };
  const date = /^\d{4}/.test(tags.Date) ? tags.Date : `${file ? "opened " : ""}${dateAndTime.format(made)}`;
  const more = moves.length > movesListed ? ` … (${pliesText(moves.length)})` : "";
  const sideLines = linesOf(record).length - 1;
  const facts = [
    isSetUp(record) && kind !== "puzzle" && "from a set-up",
    moves.slice(0, movesListed).join(" ") + more,
    sideLines > 0 && counted(sideLines, "side line"),
  ];
  return [
    `${playersText(record) || kinds[kind]}, ${resultText(record)}`,
    [citation.title, file?.name, date].filter(Boolean).join(", "),
    facts.filter(Boolean).join(", "),
  ];
}

/** @type {WeakMap<GameRecord, string[]>} */
const entries = new WeakMap();

/** @param {Session} session */
export function showGames(session) {
  const { shelf, source, scene } = session;
  const isPractice = scene.view.mode === "practise";
  const records = shelf.all().filter(({ kind }) => (kind === "puzzle") === isPractice);
  const unreadable = `${counted(shelf.unreadable.size, "stored game")} cannot be read by this version of the page.`;
  const advice = [shelf.trouble && storageAdvice[shelf.trouble], shelf.unreadable.size > 0 && unreadable];
  say("games-title", isPractice ? "Your puzzles" : "Your games");
  say("games-advice", advice.filter(Boolean).join(" "));
  byId("games-part").hidden = records.length === 0 && shelf.unreadable.size === 0;

  for (const record of records) entries.set(record, entries.get(record) ?? entryOf(record));
  const listing = JSON.stringify([scene.record.id, records.map((record) => [record.id, entries.get(record)])]);
  if (listing === listedGames) return;
  listedGames = listing;
  const items = records.map((record) => {
    const [heading, ...details] = entries.get(record) ?? [];
    const isOffered = Boolean(gameNamed(source, record.rules));
    if (!isOffered) details.push(`This page does not have its rules, ${record.rules}.`);
    const open = () => session.act((now) => (isOffered ? reopen(now, shelf.get(record.id) ?? record) : null));
    const attributes = { class: "entry", "aria-current": record.id === scene.record.id, "aria-disabled": !isOffered };
    return button(open, attributes, heading, ...details.flatMap((text) => [" ", html("span", {}, text)]));
  });
  refill("games", items);
}
