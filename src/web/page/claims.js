// The shipped claims, with lines of play that can be stepped through on the board.
import { button, byId, html, refill, showOptions } from "./dom.js";
import { beginsWith } from "./lines.js";
import { recordFrom, showing } from "./playing.js";
import { capitalised } from "./values.js";
/** @import { Scene, Session } from "./session.js" */
/** @import { EvidenceLine, Finding, Game, Source } from "./source.js" */

/** @typedef {Finding & {rules: string}} Reading */

/** @type {Record<string, string | undefined>} */
const verdictWords = { holds: "true", fails: "false", figure: "how often", vacuous: "it never applies" };

/**
 * @param {Source} source
 * @param {Game[]} games
 * @returns {Promise<Reading[]>}
 */
export async function readingsOf(source, games) {
  const solved = games.filter(({ unsolved }) => !unsolved);
  const found = await Promise.all(solved.map(({ rules }) => source.findings(rules)));
  return found.flatMap((findings, index) => findings.map((finding) => ({ ...finding, rules: solved[index].rules })));
}

/** @param {Finding} finding */
function wording({ text, source, is_ours, caveat }) {
  return [
    html("blockquote", {}, text),
    html("p", { class: "source" }, is_ours ? `Our own sharpening, after: ${source}` : source),
    html("p", {}, caveat),
  ];
}

/**
 * What the claim on show says of this position, if one of its lines leads there.
 * @param {Reading[]} readings
 * @param {Scene} scene
 */
export function claimNotes(readings, { view, record, shown }) {
  if (!shown || Object.keys(record.start).length > 0) return [];
  const { played } = shown;
  const own = readings.find(({ id, rules }) => id === view.claim && rules === view.rules)?.lines ?? [];
  const lines = own.filter(({ moves }) => beginsWith(moves, played));
  const line = lines.find(({ moves }) => moves.join() === view.line.join()) ?? lines[0];
  const note = line?.notes[played.length - 1];
  return [note && `${played.at(-1)} – ${note}`, played.length === line?.focus ? line.remark : ""].filter(Boolean);
}

/**
 * @param {Session} session
 * @param {string} rules
 * @param {EvidenceLine} line
 */
function lineButton(session, rules, { title, moves, notes, focus }) {
  const { view, record, source } = session.scene;
  // A line that is told move by move opens at its first move.
  const ply = notes[0] ? 1 : focus;
  const open = () =>
    session.act(async () => ({ ...showing(await recordFrom(source, { rules, start: {}, moves })), ply }));
  const isOnBoard = rules === view.rules && moves.join() === record.moves.join();
  return button(
    open,
    { class: "entry", "aria-current": isOnBoard },
    capitalised(title),
    " ",
    html("span", {}, moves.join(" ")),
  );
}

/**
 * @param {Session} session
 * @param {Reading[]} all none outside Explore
 */
export function showClaims(session, all) {
  const { claim } = session.scene.view;
  const texts = new Map(all.toSorted((one, other) => one.id.localeCompare(other.id)).map(({ id, text }) => [id, text]));
  showOptions("claim", [["", "Choose a claim…"], ...texts], texts.has(claim) ? claim : "");
  byId("claims-part").hidden = all.length === 0;
  const readings = all.filter(({ id }) => id === claim);
  const sections = readings.map(({ rules, reading, verdict, summary, details, lines }) =>
    html(
      "section",
      {},
      html("h3", {}, `${reading}: ${verdictWords[verdict] ?? "left open"}`),
      html("p", {}, capitalised(summary)),
      html("p", { class: "source" }, details.join(" ")),
      ...lines.map((line) => lineButton(session, rules, line)),
    ),
  );
  refill("evidence", readings.length === 0 ? [] : [...wording(readings[0]), ...sections]);
}
