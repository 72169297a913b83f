// Games as text. The server has a reader of its own, for more notations than this one.
import { branchesOf } from "./lines.js";
import { moveNumber, numberedSide, startFields } from "./values.js";
/** @import { Answer, Game, Opened, Start } from "./values.js" */

/**
 * @typedef {{move: string, number: string}} Written a move with the number that stands before it, if any
 * @typedef {Omit<Opened, "lines"> & {lines: Written[][]}} Recorded
 */

const token = /\[(\w+)\s+"((?:[^"\\]|\\.)*)"\s*\]|\{([^}]*)\}|[#;](.*)|\d*(?:\.{2,}|…)|\d+\.|[^\s(){}[\],;#]+|[^\s,]/g;
const results = ["1-0", "0-1", "1/2-1/2", "*"];

/** Takes a text's tokens one by one. It knows no rule, so any word is a move to it. */
class PgnReader {
  /** @param {string} rules those of a game that names none */
  constructor(rules) {
    this.rules = rules;
    /** @type {Recorded[]} */
    this.games = [];
    /** @type {Written[][]} the line that is being read, after those that it is a variation of */
    this.open = [];
    /** That of the next move. */
    this.number = "";
  }

  get game() {
    if (this.open.length === 0) {
      this.open = [[]];
      this.games.push({ rules: this.rules, start: {}, lines: [...this.open], tags: {}, remarks: [] });
    }
    return this.games[this.games.length - 1];
  }

  endGame() {
    if (this.open.length === 1 && this.open[0].length > 0) this.open = [];
  }

  /** @param {string} word */
  startsGame(word) {
    const isPastMoveOne = () => this.open[0]?.some(({ number }) => parseInt(number) > 1);
    return word === "1." || (/^1(\.\.|…)/.test(word) && isPastMoveOne());
  }

  /** @param {string[]} match */
  take([word, tag, value, comment, lineComment]) {
    if (tag || this.startsGame(word)) this.endGame();
    if (tag) this.takeTag(tag, value.replace(/\\(.)/g, "$1"));
    else if ((comment ?? lineComment) !== undefined) this.takeComment((comment ?? lineComment).trim());
    else if (word === "(" || (word === ")" && this.open.length > 1)) this.takeBracket(word);
    else if (results.includes(word) && this.open.length <= 1) this.takeResult(word);
    else if (numberedSide(word)) this.number = word;
    else if (!/^(\$\d+|[?!]+)$/.test(word)) this.takeMove(word);
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  takeTag(name, value) {
    this.game.tags[name] = value;
    if (name === "Rules") this.game.rules = value;
    if (name === "FEN") this.game.start = { fen: value };
  }

  /** @param {string} text */
  takeComment(text) {
    const [, rules, options] = /^morris play (\S+)(.*)/s.exec(text) ?? [];
    if (!rules) {
      // One after a result is still that game's.
      (this.games.at(-1) ?? this.game).remarks = ["its comments are not shown, and are not saved from here"];
      return;
    }
    this.endGame();
    const given = [...options.matchAll(/--([\w-]+)\s+(\S+)/g)].map(([, key, value]) => [
      key.replaceAll("-", "_"),
      value,
    ]);
    const changes = given.filter(([key]) => key === "set").map(([, change]) => change);
    this.game.rules = this.game.tags.Rules ?? [rules, ...changes].join(" ");
    this.game.start = Object.fromEntries(given.filter(([key]) => startFields.includes(key)));
  }

  /** @param {string} bracket */
  takeBracket(bracket) {
    const { lines } = this.game;
    if (bracket === ")") {
      this.open.pop();
    } else {
      lines.push(this.open[this.open.length - 1].slice(0, -1));
      this.open.push(lines[lines.length - 1]);
    }
  }

  /** @param {string} result */
  takeResult(result) {
    this.game.tags.Result ??= result;
    this.number = "";
    this.open = [];
  }

  /** @param {string} word */
  takeMove(word) {
    const { lines } = this.game;
    (this.open.at(-1) ?? lines[0]).push({ move: word.replace(/[?!]+$/, ""), number: this.number });
    this.number = "";
  }
}

/**
 * @param {string} text
 * @param {string} rules
 */
export function readPgn(text, rules) {
  const reader = new PgnReader(rules);
  for (const match of text.replace(/\s*[-–—]\s*(?=[a-z]\d)/gi, "-").matchAll(token)) reader.take(match);
  return reader.games;
}

/**
 * @param {string[][]} lines
 * @param {Answer} first
 */
function movetext(lines, first) {
  // A variation stands for a move, so one that goes on from the end of a line repeats the last.
  const branches = branchesOf(lines).map((each) => ({ ...each, ply: Math.min(each.ply, each.parent.length - 1) }));
  /** @type {(line: string[], from: number) => string[]} */
  const words = (line, from) =>
    line.slice(from).flatMap((name, offset) => {
      const ply = from + offset;
      const startingAt = (/** @type {number} */ at) => branches.filter((one) => one.parent === line && one.ply === at);
      const number = moveNumber(ply, first.to_move);
      const isNumbered = offset === 0 || !number.endsWith("...") || startingAt(ply - 1).length > 0;
      const variations = startingAt(ply).map((branch) => `(${words(branch.line, ply).join(" ")})`);
      return [isNumbered ? `${number} ${name}` : name, ...variations];
    });
  return words(lines[0], 0).join(" ");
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

/**
 * @param {{game: Game, start: Start, lines: string[][], tags: Record<string, string>}} study with legal moves only
 * @param {Answer} first at its start
 * @param {Answer} last at the end of its own line
 */
export function writePgn({ game, start, lines, tags }, first, last) {
  const onBoard = last.value === "draw" ? "1/2-1/2" : results[last.to_move === "white" ? 1 : 0];
  const given = results.includes(tags.Result) ? tags.Result : "*";
  const isSetUp = Object.keys(start).length > 0;
  const all = {
    ...{ Event: game.title, Site: "?", Date: "????.??.??", Round: "?", White: "?", Black: "?", Result: "*" },
    ...Object.fromEntries(Object.entries(tags).filter(([name]) => name !== "FEN" && name !== "SetUp")),
    // Under this site's name, Sanmill would read the moves as PlayOK's numbers.
    ...(/playok/i.test(tags.Site) ? displaced(tags, "Site", "?") : {}),
    // Without it, Sanmill replays any game under the rules that it is set to.
    ...(game.variant ? displaced(tags, "Variant", game.variant) : {}),
    ...{ Result: last.ending ? onBoard : given, Rules: game.rules, RulesFingerprint: game.fingerprint },
    ...(isSetUp && first.fen ? { SetUp: "1", FEN: first.fen } : {}),
  };
  const head = Object.entries(all).map(([name, value]) => `[${name} "${value.replace(/["\\]/g, "\\$&")}"]\n`);
  // Other boards have no FEN, so the set-up is given as a saved game gives it.
  const options = Object.entries(start).flatMap(([key, value]) =>
    value ? [`--${key.replaceAll("_", "-")}`, value] : [],
  );
  // A brace in the name of a rule file would end the comment early.
  const command = `morris play ${game.arguments} ${options.join(" ")}`.replace(/[}｝]/g, ")");
  const heading = isSetUp && !first.fen ? `{${command}} ` : "";
  const body = `${heading}${movetext(lines, first)} ${all.Result}`.trim();
  return `${head.join("")}\n${body.replace(/(.{1,79})(?: |$)/g, "$1\n")}`;
}
