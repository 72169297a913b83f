// Games and positions into the page, and out again.
import { newGame } from "./actions.js";
import { byId, copy, field, html, onChange, onClick, say, showRadios } from "./dom.js";
import { writeLink } from "./link.js";
import { openText } from "./opening.js";
import { writePgn } from "./pgn_writer.js";
import { counted } from "./values.js";
/** @import { Scene, Session } from "./session.js" */

/** The games that the user has chosen to save, and the record that was on show then. */
let chosenScope = { id: "", scope: "" };

/**
 * The sets of games that can be saved or removed now. The first is the default.
 * @param {Session} session
 */
function scopesOf({ scene: { record }, shelf }) {
  const all = shelf.all();
  const file = all.filter((each) => record.file && each.file?.id === record.file.id);
  const hasOthers = all.some(({ id }) => id !== record.id) && all.length > file.length;
  const scopes = [
    ...(file.length > 1 ? [{ scope: "file", label: `Its file (${file.length})`, records: file }] : []),
    { scope: "game", label: "This game", records: [record] },
    ...(hasOthers ? [{ scope: "all", label: `All (${all.length})`, records: all }] : []),
  ];
  const chosen = scopes.find(({ scope }) => chosenScope.id === record.id && scope === chosenScope.scope);
  return { scopes, chosen: chosen ?? scopes[0] };
}

/** @param {Session} session */
function pgnOfChosen(session) {
  return scopesOf(session).chosen.records.map(writePgn).join("\n");
}

/**
 * @param {string} text
 * @param {string} name
 */
function download(text, name) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/x-chess-pgn" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {Session} session
 * @param {string} text
 * @param {string} [name]
 */
async function openAndSay(session, text, name) {
  const { change, said } = await openText(session, text, name);
  say("transfer-said", said);
  return change;
}

/**
 * @param {Session} session
 * @param {File} file
 */
async function openFile(session, file) {
  const decode = (/** @type {ArrayBuffer} */ bytes) => new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  const text = await file
    .arrayBuffer()
    .then(decode)
    .catch(() => null);
  if (text !== null) return openAndSay(session, text, file.name);
  const refusal = `${file.name} was not opened, since it is not UTF-8 text. Save it as UTF-8, and open it again.`;
  say("transfer-said", refusal);
  return null;
}

/** @param {Session} session */
function removeChosen(session) {
  const { records } = scopesOf(session).chosen;
  const games = counted(records.length, "game");
  if (!confirm(`Remove ${games} from this browser, with all side lines and comments?`)) return;
  session.shelf.remove(records);
  say("transfer-said", `Removed ${games}.`);
  session.act((scene) => newGame(scene, scene.game), "amend");
}

/** @param {Session} session */
export function offerTransfer(session) {
  /** @type {(text: string, what: string) => Promise<void>} */
  const hand = (text, what) => copy((field("text").value = text), what, "transfer-said");
  onClick("open-text", () => session.act(() => openAndSay(session, field("text").value)));
  byId("file").addEventListener("change", () => {
    const [file] = field("file").files ?? [];
    field("file").value = "";
    if (file) session.act(() => openFile(session, file));
  });
  onChange("scope", (scope) => (chosenScope = { id: session.scene.record.id, scope }));
  onClick("copy-moves", () => hand(session.scene.shown?.answer.played.join(" ") ?? "", "Moves"));
  onClick("copy-fen", () => hand(session.scene.shown?.answer.fen ?? "", "FEN"));
  onClick("copy-pgn", () => hand(pgnOfChosen(session), "PGN"));
  onClick("save-pgn", () => {
    const { length } = scopesOf(session).chosen.records;
    download(pgnOfChosen(session), length > 1 ? "games.pgn" : "game.pgn");
    say("transfer-said", `Saved ${counted(length, "game")}.`);
  });
  onClick("remove", () => removeChosen(session));
  onClick("link", () => copy(new URL(linkTo(session.scene), location.href).href, "Link", "link-said"));
}

/** @param {Session} session */
export function showTransfer(session) {
  const { scopes, chosen } = scopesOf(session);
  showRadios(
    "scope",
    scopes.map(({ scope, label }) => [scope, label]),
    chosen.scope,
  );
  byId("scope").hidden = scopes.length < 2;
  byId("copy-fen").hidden = !session.scene.shown?.answer.fen;
  byId("link").setAttribute("href", linkTo(session.scene));
  say("link-said", "");
}

/**
 * Whoever opens it sees the position, and no computer moves on from there.
 * @param {Scene} scene
 */
function linkTo({ view, record }) {
  return writeLink({ view: { ...view, mode: view.mode === "play" ? "explore" : view.mode }, record });
}
