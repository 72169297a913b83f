// Games and positions into the page, and out again.
import { newStudy, settled } from "./actions.js";
import { byId, copy, field, html, onClick, say } from "./dom.js";
import { tidied } from "./lines.js";
import { writeLink } from "./link.js";
import { writePgn } from "./pgn.js";
import { messageOf, sentence } from "./values.js";
/** @import { Change, Scene, Session } from "./session.js" */

/**
 * Opens the text's first game, and puts any others among the earlier ones.
 * @param {Session} session
 * @param {string} text
 * @returns {Promise<Change>}
 */
async function openText(session, text) {
  const { source, state } = session.scene;
  const games = await source.read(state.rules, text).catch((error) => [{ error: messageOf(error) }]);
  const remarks = games.flatMap((game, index) =>
    ("error" in game ? [game.error] : game.remarks).map((remark) =>
      sentence(games.length > 1 ? `game ${index + 1}: ${remark}` : remark),
    ),
  );
  const studies = games.flatMap((game) => ("error" in game ? [] : [newStudy(game.rules, game)]));
  const others = studies.length > 1 ? `Opened ${studies.length} games; the others are under “Other games”.` : "Opened.";
  say("transfer-said", [studies.length > 0 ? others : "Nothing was opened.", ...remarks].join(" "));
  if (studies.length === 0) return null;
  const first = await settled(source, studies[0]);
  session.keep(...studies.slice(1));
  return { ...first, claim: "", mode: first.line.length > 0 ? "review" : "explore" };
}

/** @param {Scene} scene */
async function pgnOf({ state, source, game }) {
  const ask = (/** @type {string[]} */ moves) => source.answer({ ...state, moves });
  const ends = await Promise.all(state.lines.map(ask));
  // PGN has no place for a variation of a game with no moves.
  const lines = tidied(ends.map(({ played }) => played)).filter((line, _, all) => line.length > 0 || all.length === 1);
  return writePgn({ ...state, game, lines }, await ask([]), await ask(lines[0]));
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

/** @param {Session} session */
export function offerTransfer(session) {
  /** @param {(scene: Scene) => Promise<void>} give */
  const giving = (give) => () => session.act((scene) => (scene.shown ? give(scene).then(() => null) : null));
  /** @type {(text: string, what: string) => Promise<void>} */
  const hand = (text, what) => copy((field("text").value = text), what, "transfer-said");
  onClick("open-text", () => session.act(() => openText(session, field("text").value)));
  byId("file").addEventListener("change", () => {
    const [file] = field("file").files ?? [];
    field("file").value = "";
    if (file) session.act(async () => openText(session, await file.text()));
  });
  onClick(
    "copy-moves",
    giving(({ shown }) => hand(shown?.answer.played.join(" ") ?? "", "Moves")),
  );
  onClick(
    "copy-fen",
    giving(({ shown }) => hand(shown?.answer.fen ?? "", "FEN")),
  );
  onClick(
    "copy-pgn",
    giving(async (scene) => hand(await pgnOf(scene), "PGN")),
  );
  onClick(
    "save-pgn",
    giving(async (scene) => download(await pgnOf(scene), "game.pgn")),
  );
  onClick("link", () => copy(new URL(linkTo(session.scene), location.href).href, "Link", "link-said"));
}

/**
 * Whoever opens it sees the position, and no computer moves on from there.
 * @param {Scene} scene
 */
export function linkTo({ state }) {
  return writeLink({ ...state, mode: state.mode === "play" ? "explore" : state.mode });
}
