// The URL's fragment holds what the page shows: #rules=three&moves=a1,b2,c3&ply=2
import { beginsWith, sharedLength } from "./lines.js";
import { lineThrough } from "./record.js";
import { colours, gameNamed, numberedSide, startByBlack, startFields } from "./values.js";
/** @import { Seats } from "./record.js" */
/** @import { Scene, View } from "./session.js" */
/** @import { Source, Start } from "./source.js" */

/**
 * @typedef {Pick<View, "rules" | "line" | "ply" | "mode" | "against" | "side" | "claim" | "problems">} Linked
 * @typedef {Linked & {start: Start, moves: string[], drill: string}} Link `line` is `moves`, or a side line
 */

const linkFields = ["rules", "moves", "line", "ply", "against", "as", "claim", "review", "practise", ...startFields];

/** @param {Source} source */
export function opponents({ levels }) {
  return [...levels, "friend"];
}

/**
 * @param {string} key
 * @param {string} given
 * @param {string} advice
 */
export function lacking(key, given, advice = "") {
  return `The link asks for ${key} “${given}”, which this page does not have.${advice && ` ${advice}`}`;
}

/**
 * Its fields in any letter case, and with - for _.
 * @param {string} fragment
 */
function fieldsIn(fragment) {
  const given = [...new URLSearchParams(fragment.replace(/^#/, ""))];
  return new URLSearchParams(given.map(([key, text]) => [key.trim().toLowerCase().replaceAll("-", "_"), text.trim()]));
}

/** @param {URLSearchParams} fields */
function strayFields(fields) {
  return [...new Set(fields.keys())].flatMap((key) => {
    if (linkFields.includes(key)) {
      return fields.getAll(key).length > 1 ? [`The link gives “${key}” more than once, and the first counts.`] : [];
    }
    const likeness = (/** @type {string} */ own) => sharedLength([...own], [...key]);
    const [near] = linkFields.filter((own) => likeness(own) >= 3).sort((one, other) => likeness(other) - likeness(one));
    return [`The link has a field “${key}”, which this page does not know${near ? `; did you mean “${near}”?` : "."}`];
  });
}

/**
 * @param {URLSearchParams} fields
 * @returns {Link["mode"]}
 */
function modeIn(fields) {
  if (fields.has("practise")) return "practise";
  if (fields.has("review")) return "review";
  const namesPosition = ["rules", "moves", "line", "claim", ...startFields].some((key) => fields.has(key));
  return namesPosition && !fields.has("against") ? "explore" : "play";
}

/** @param {string | null} text */
function movesIn(text) {
  return text?.toLowerCase().match(/[^\s,;]+/g) ?? [];
}

/**
 * What cannot be followed is left as `usual` has it, and named in `problems`.
 * @param {Source} source
 * @param {string} fragment
 * @param {Seats} usual
 * @returns {Link}
 */
export function readLink(source, fragment, usual) {
  const fields = fieldsIn(fragment);
  const problems = strayFields(fields);
  /** @type {<Name extends string>(key: string, names: Name[], otherwise: Name, advice?: string) => Name} */
  const choose = (key, names, otherwise, advice = `It has ${names.join(", ")}.`) => {
    const given = fields.get(key);
    const found = names.find((name) => name === given) ?? names.find((name) => name === given?.toLowerCase());
    if (given !== null && found === undefined) problems.push(lacking(key, given, advice));
    return found ?? otherwise;
  };
  const [first] = source.games;
  const offered = source.games.map((game) => game.rules);
  const rules = choose("rules", offered, first.rules, "");
  if (problems.length > 0 && fields.get("rules") !== rules) problems.push(`What is shown is under ${first.title}.`);
  if (choose("review", ["", "1", "true", "yes"], "no", "Write review=1 to open Review.") === "no")
    fields.delete("review");
  const words = movesIn(fields.get("moves"));
  const [moves, line] = [words, fields.has("line") ? movesIn(fields.get("line")) : words].map((all) =>
    all.filter((word) => !numberedSide(word)),
  );
  const start = Object.fromEntries([...fields].filter(([key]) => startFields.includes(key)).reverse());
  const blackBegins = numberedSide(words[0] ?? "") === "black" && Object.keys(start).length === 0;
  const plies = [...line.keys(), line.length].map(String);
  return {
    ...{ rules, moves, line, problems, mode: modeIn(fields) },
    start: blackBegins ? startByBlack(gameNamed(source, rules) ?? first) : start,
    ply: Number(choose("ply", plies, String(line.length), `Its moves go up to ply=${line.length}.`)),
    against: choose("against", opponents(source), usual.against),
    side: choose("as", colours, fields.has("against") ? "white" : usual.side),
    claim: fields.get("claim")?.toLowerCase() ?? "",
    drill: fields.get("practise")?.toLowerCase() ?? "",
  };
}

/** @param {Pick<Scene, "view" | "record">} scene */
export function writeLink({ view: { rules, line, ply, pending, mode, against, side, claim }, record }) {
  const fields = new URLSearchParams({ rules });
  for (const key of startFields) {
    if (key in record.start) fields.set(key, record.start[key]);
  }
  const onShow = pending ? [...line.slice(0, ply), pending] : line;
  // What only goes on from the game, and is not in the record, is no side line.
  const moves = beginsWith(onShow, record.moves) && !lineThrough(record, onShow) ? onShow : record.moves;
  if (moves.length > 0) fields.set("moves", moves.join(","));
  if (!beginsWith(moves, onShow)) fields.set("line", onShow.join(","));
  if (!pending && ply < line.length) fields.set("ply", String(ply));
  if (mode === "explore" && claim) fields.set("claim", claim);
  if (mode === "review") fields.set("review", "1");
  if (mode === "practise") fields.set("practise", record.drill);
  if (mode === "play") fields.set("against", against);
  if (mode === "play" && against !== "friend") fields.set("as", side);
  return `#${fields.toString().replaceAll("%2C", ",")}`;
}
