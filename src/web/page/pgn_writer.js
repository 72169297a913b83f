// Writes a record as PGN. It asks no source, so a game can be saved whatever has become of the server.
import { branchesOf } from "./lines.js";
import { isSetUp, linesOf, notesAt, playerOf } from "./record.js";
import { moveNumber, results } from "./values.js";
/** @import { GameRecord } from "./record.js" */
/** @import { Note } from "./source.js" */

/** The marks that PGN also writes as $1 to $6. */
export const moveMarks = ["!", "?", "!!", "??", "!?", "?!"];

/**
 * A brace within would end it early.
 * @param {string} text
 */
function braced(text) {
  const plain = /[}｝]/.test(text) ? text.replace(/[{｛]/g, "(").replace(/[}｝]/g, ")") : text;
  return `{${plain.replace(/\s+/g, " ").trim()}}`;
}

/**
 * @param {string} move
 * @param {Note[]} notes
 */
function annotated(move, notes) {
  const marks = notes.filter(({ kind }) => kind === "mark").map(({ text }) => text);
  const suffix = moveMarks.includes(marks[0]) ? marks.shift() : "";
  const glyphs = marks.map((mark) => (moveMarks.includes(mark) ? `$${moveMarks.indexOf(mark) + 1}` : mark));
  const comments = notes.filter(({ kind }) => kind === "comment").map(({ text }) => braced(text));
  return [move + suffix, ...glyphs.map((glyph) => (glyph.startsWith("$") ? glyph : braced(glyph))), ...comments];
}

/** @param {GameRecord} record */
function movetext(record) {
  // PGN has no place for a variation of a game with no moves, so the first stands for the game.
  const lines = linesOf(record).filter((line) => line.length > 0);
  // A variation stands for a move, so one that goes on from the end of a line repeats the last.
  const branches = branchesOf(lines).map((each) => ({ ...each, ply: Math.min(each.ply, each.parent.length - 1) }));
  const unwritten = new Set(record.notes);
  const notesOn = (/** @type {string[]} */ moves) => notesAt(record, moves).filter((note) => unwritten.delete(note));
  /** @type {(line: string[], from: number) => string[]} */
  const words = (line, from) => {
    let needsNumber = true;
    return line.slice(from).flatMap((name, offset) => {
      const ply = from + offset;
      const notes = notesOn(line.slice(0, ply + 1));
      const prefaces = notes.filter(({ kind }) => kind === "preface").map(({ text }) => braced(text));
      const number = moveNumber(ply, record.firstMover);
      const [move, ...asides] = annotated(name, notes);
      const numbered = needsNumber || !number.endsWith("...") ? `${number} ${move}` : move;
      const own = branches.filter((branch) => branch.parent === line && branch.ply === ply);
      const variations = own.map((branch) => `(${words(branch.line, ply).join(" ")})`);
      needsNumber = asides.length + variations.length > 0;
      return [...prefaces, numbered, ...asides, ...variations];
    });
  };
  return [...notesOn([]).map(({ text }) => braced(text)), ...words(lines[0] ?? [], 0)];
}

/**
 * A tag, with what the record gave for it under another name, if that was anything else.
 * @param {Record<string, string>} tags
 * @param {string} name
 * @param {string} value
 */
function displaced(tags, name, value) {
  const given = tags[name] ?? "";
  return { [name]: value, ...(/[^?* ]/.test(given) && given !== value && { [`${name}AsGiven`]: given }) };
}

/** @param {GameRecord} record */
function dateOf({ file, made }) {
  const day = new Date(made);
  const parts = [day.getFullYear(), day.getMonth() + 1, day.getDate()];
  return file || !made ? "????.??.??" : parts.map((part) => String(part).padStart(2, "0")).join(".");
}

/** @param {GameRecord} record */
function tagsOf(record) {
  const { tags, citation, fen } = record;
  return {
    ...{ Event: citation.title, Site: "?", Date: dateOf(record), Round: "?", White: "?", Black: "?", Result: "*" },
    ...Object.fromEntries(Object.entries(tags).filter(([name]) => name !== "FEN" && name !== "SetUp")),
    ...{ White: playerOf(record, "white") || "?", Black: playerOf(record, "black") || "?" },
    // Under this site's name, Sanmill would read the moves as PlayOK's numbers.
    ...(/playok/i.test(tags.Site) && displaced(tags, "Site", "?")),
    // Without it, Sanmill replays any game under the rules that it is set to.
    ...(citation.variant && displaced(tags, "Variant", citation.variant)),
    ...displaced(tags, "Result", results.includes(tags.Result) ? tags.Result : "*"),
    ...{ ...displaced(tags, "Rules", record.rules), RulesFingerprint: citation.fingerprint },
    ...(isSetUp(record) && fen && { SetUp: "1", FEN: fen }),
  };
}

/** @param {GameRecord} record */
export function writePgn(record) {
  const tags = tagsOf(record);
  const head = Object.entries(tags).map(([name, value]) => `[${name} "${value.replace(/["\\]/g, "\\$&")}"]\n`);
  // Other boards have no FEN, so the set-up is given as a saved game gives it.
  const options = Object.entries(record.start).flatMap(([key, value]) =>
    value ? [`--${key.replaceAll("_", "-")}`, value] : [],
  );
  const command = `morris play ${record.citation.arguments} ${options.join(" ")}`;
  const body = [...(isSetUp(record) && !record.fen ? [braced(command)] : []), ...movetext(record), tags.Result];
  // No line may start with a sign that readers take for a tag or a comment, even between braces.
  return `${head.join("")}\n${body.join(" ").replace(/(.{1,79})(?: (?![[%;])|$)/g, "$1\n")}`;
}
