// Format 1 kept games for one tab only. They are moved to the shelf when that tab is next loaded.
import { recordFrom } from "./playing.js";
import { newRecord } from "./record.js";
import { gameNamed, results } from "./values.js";
/** @import { GameRecord } from "./record.js" */
/** @import { Session } from "./session.js" */
/** @import { Source } from "./source.js" */

/**
 * @typedef {Pick<GameRecord, "id" | "rules" | "start" | "lines" | "tags" | "drill">} Study
 */

/**
 * @param {Source} source
 * @param {Study} study
 * @returns {Promise<GameRecord>}
 */
async function recordOfStudy(source, { id, rules, start, lines, tags, drill }) {
  const unknown = { ...source.games[0], rules, title: rules, arguments: rules, variant: null, fingerprint: "?" };
  const unchecked = newRecord(gameNamed(source, rules) ?? unknown, { start });
  const checked = await recordFrom(source, { rules, start, moves: lines[0] }).catch(() => unchecked);
  const kind = Object.keys(tags).length > 0 ? "opened" : "study";
  return {
    ...{ ...checked, id, kind: drill ? "puzzle" : kind, moves: lines[0], lines, drill, made: parseInt(id) },
    tags: results.includes(tags.Result) ? tags : { ...tags, ...checked.tags },
  };
}

/** @param {Session} session */
export async function adoptOldStudies({ source, shelf }) {
  if (shelf.isRefused) return;
  const key = `morris games at ${location.pathname}`;
  /** @type {Study[]} */
  const studies = JSON.parse(sessionStorage.getItem(key) ?? "[]");
  for (const study of studies) shelf.keep(await recordOfStudy(source, study));
  if (!shelf.trouble) sessionStorage.removeItem(key);
}
