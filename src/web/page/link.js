// The URL's fragment holds what the page shows: #rules=three&moves=a1,b2,c3&ply=2
import { colours, numberedSide, startByBlack, startFields } from "./values.js";
/** @import { Colour, Source, Start } from "./values.js" */

/**
 * @typedef {object} Link
 * @property {string} rules
 * @property {Start} start
 * @property {string[]} line moves by name, which need not all be legal under these rules
 * @property {number} ply how many of them to show
 * @property {"play" | "explore" | "review" | "practise"} mode
 * @property {string} against a level, or "friend"
 * @property {Colour} side the user's, against a level
 * @property {string} claim the id of the claim on show, or ""
 * @property {string} drill the id of the drill that the start is from, or ""
 */

const linkFields = ["rules", "moves", "ply", "against", "as", "claim", "review", "practise", ...startFields];

/** @param {Source} source */
export function opponents({ levels }) {
  return [...levels, "friend"];
}

/** @param {URLSearchParams} fields */
function strayFields(fields) {
  return [...new Set(fields.keys())].flatMap((key) => {
    if (linkFields.includes(key)) {
      return fields.getAll(key).length > 1 ? [`The link gives “${key}” more than once, and the first counts.`] : [];
    }
    const near = linkFields.find((own) => own.slice(0, 3) === key.slice(0, 3).toLowerCase());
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
  const namesPosition = ["rules", "moves", "claim", ...startFields].some((key) => fields.has(key));
  return namesPosition && !fields.has("against") ? "explore" : "play";
}

/**
 * What cannot be followed is left as `usual` has it, and named in `problems`.
 * @param {Source} source
 * @param {string} fragment
 * @param {{against: string, side: Colour}} usual
 * @returns {Link & {problems: string[]}}
 */
export function readLink(source, fragment, usual) {
  const fields = new URLSearchParams(fragment.replace(/^#/, ""));
  const problems = strayFields(fields);
  /** @type {<Name extends string>(key: string, names: Name[], otherwise: Name) => Name} */
  const choose = (key, names, otherwise) => {
    const given = fields.get(key)?.trim();
    const found = names.find((name) => name === given) ?? names.find((name) => name === given?.toLowerCase());
    if (given !== undefined && !found)
      problems.push(`The link asks for ${key} “${given}”, which this page does not have.`);
    return found ?? otherwise;
  };
  const [first] = source.games;
  const rules = choose(
    "rules",
    source.games.map((game) => game.rules),
    first.rules,
  );
  if (problems.length > 0 && fields.get("rules") !== rules) problems.push(`What is shown is under ${first.title}.`);
  const words = (fields.get("moves") ?? "")
    .toLowerCase()
    .split(/[\s,;]+/)
    .filter(Boolean);
  const line = words.filter((word) => !numberedSide(word));
  const start = Object.fromEntries([...fields].filter(([key]) => startFields.includes(key)).reverse());
  const blackBegins = numberedSide(words[0] ?? "") === "black" && Object.keys(start).length === 0;
  return {
    rules,
    start: blackBegins ? startByBlack(source.games.find((game) => game.rules === rules) ?? first) : start,
    line,
    ply: Number(choose("ply", [...line.keys(), line.length].map(String), String(line.length))),
    mode: modeIn(fields),
    against: choose("against", opponents(source), usual.against),
    side: choose("as", colours, fields.has("against") ? "white" : usual.side),
    claim: fields.get("claim")?.trim().toLowerCase() ?? "",
    drill: fields.get("practise") ?? "",
    problems,
  };
}

/** @param {Link & {pending: string}} link */
export function writeLink({ rules, start, line, ply, pending, mode, against, side, claim, drill }) {
  const fields = new URLSearchParams({ rules });
  for (const key of startFields) {
    if (key in start) fields.set(key, start[key]);
  }
  const moves = pending ? [...line.slice(0, ply), pending] : line;
  if (moves.length > 0) fields.set("moves", moves.join(","));
  if (!pending && ply < line.length) fields.set("ply", String(ply));
  if (mode === "explore" && claim) fields.set("claim", claim);
  if (mode === "review") fields.set("review", "1");
  if (mode === "practise") fields.set("practise", drill);
  if (mode === "play") fields.set("against", against);
  if (mode === "play" && against !== "friend") fields.set("as", side);
  return `#${fields.toString().replaceAll("%2C", ",")}`;
}
