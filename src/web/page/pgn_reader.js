// Reads games from a text. The server has a reader of its own, for more notations than this one.
import { numberedSide, results, startFields } from "./values.js";
/** @import { Note, Start } from "./source.js" */

/**
 * @typedef {object} Written
 * @property {string} move
 * @property {string} number that stands before it, if any
 * @property {Pick<Note, "kind" | "text">[]} asides
 *
 * @typedef {object} Recorded
 * @property {string} rules
 * @property {Start} start
 * @property {Record<string, string>} tags
 * @property {string[]} heading the comments before its first move
 * @property {Written[][]} lines
 */

const token = new RegExp(
  [
    /\[(?<tag>\w+)\s+"(?<value>(?:[^"\\]|\\.)*)"\s*\]/,
    /\{(?<comment>[^}]*)\}|(?:[#;]|^%)(?<remark>.*)/,
    // A line of prose, such as "Club night, round 2".
    /^(?=[ \t\ufeff]*\p{L}{2})(?!.*\b(?:[a-z]\d|pass\b))(?<title>.*)/u,
    /\d*(?:\.{2,}|…)|\d+\.|\$\d+/,
    /(?:[a-z]\d+\s*[-–—]\s*(?=[a-z]\d))?[^\s(){}[\],;#$]+|[^\s,]|\n/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gimu",
);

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
    /** @type {Written | undefined} the move that a comment or a mark now belongs to */
    this.last = undefined;
    /** @type {string[]} comments that wait for the next game or move */
    this.waiting = [];
  }

  get game() {
    if (this.open.length === 0) {
      this.open = [[]];
      this.last = undefined;
      const heading = this.waiting.splice(0);
      this.games.push({ rules: this.rules, start: {}, lines: [...this.open], tags: {}, heading });
    }
    return this.games[this.games.length - 1];
  }

  endGame() {
    if (this.open.length > 1 || this.open[0]?.length > 0) this.open = [];
  }

  /** @param {string} word */
  startsGame(word) {
    const isPastMoveOne = () => this.open[0].some(({ number }) => parseInt(number) > 1);
    return this.open.length === 1 && (word === "1." || (/^1(\.\.|…)/.test(word) && isPastMoveOne()));
  }

  /** @param {RegExpMatchArray} match */
  take({ 0: word, groups: { tag, value, comment, remark, title } = {} }) {
    if (tag || this.startsGame(word) || remark?.trim().startsWith("morris play ")) this.endGame();
    const prose = comment ?? remark ?? (this.open[0]?.length > 0 ? undefined : title);
    if (tag) this.takeTag(tag, value.replace(/\\(.)/g, "$1"));
    else if (prose !== undefined) this.takeComment(prose.replace(/\s+/g, " ").trim());
    else if (word === "\n") this.last = this.open.length > 0 ? this.last : undefined;
    else if (word === "(" || (word === ")" && this.open.length > 1)) this.takeBracket(word);
    else if (word === "*" || results.includes(word)) this.takeResult(word);
    else if (numberedSide(word)) this.number = word;
    else this.takeMove(word);
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  takeTag(name, value) {
    this.game.tags[name] ??= value;
    if (name === "Rules") this.game.rules = value;
    if (name === "FEN") this.game.start = { fen: value };
  }

  /** @param {string} text */
  takeComment(text) {
    const [, rules, options] = /^morris play (\S+)(.*)/.exec(text) ?? [];
    const isHeading = this.open.length === 1 && this.open[0].length === 0;
    if (rules && (isHeading || this.open.length === 0)) this.takeCommand(rules, options);
    else if (this.last && text) this.last.asides.push({ kind: "comment", text });
    else if (text) (isHeading ? this.game.heading : this.waiting).push(text);
  }

  /**
   * The heading of a saved game.
   * @param {string} rules
   * @param {string} options
   */
  takeCommand(rules, options) {
    const given = [...options.matchAll(/--([\w-]+)\s+(\S+)/g)].map(([, key, value]) => [
      key.replaceAll("-", "_"),
      value,
    ]);
    const changes = given.filter(([key]) => key === "set").map(([, change]) => change);
    this.game.rules = this.game.tags.Rules ?? [rules, ...changes].join(" ");
    Object.assign(this.game.start, Object.fromEntries(given.filter(([key]) => startFields.includes(key))));
  }

  /** @param {string} bracket */
  takeBracket(bracket) {
    const { lines } = this.game;
    if (bracket === ")") {
      this.open.pop();
      this.last = this.open[this.open.length - 1].at(-1);
      for (const text of this.waiting.splice(0)) this.takeComment(text);
    } else {
      lines.push(this.open[this.open.length - 1].slice(0, -1));
      this.open.push(lines[lines.length - 1]);
      this.last = undefined;
    }
  }

  /** @param {string} result */
  takeResult(result) {
    if (this.open.length > 1) return;
    this.game.tags.Result ??= result;
    this.number = "";
    this.open = [];
  }

  /** @param {string} word a move, a mark, or both */
  takeMove(word) {
    const [, move, mark] = /^(.*?)([?!]*|\$\d+)$/.exec(word) ?? [];
    if (move) {
      const { lines } = this.game;
      const asides = this.waiting.splice(0).map((text) => ({ kind: /** @type {const} */ ("preface"), text }));
      this.last = { move: move.replace(/\s*[-–—]\s*/, "-"), number: this.number, asides };
      (this.open.at(-1) ?? lines[0]).push(this.last);
      this.number = "";
    }
    if (mark) this.last?.asides.push({ kind: "mark", text: mark });
  }

  /** Comments after the last game belong to that game. */
  finish() {
    const game = this.games.at(-1);
    const last = game?.lines[0].at(-1);
    for (const text of this.waiting) {
      if (last) last.asides.push({ kind: "comment", text });
      else game?.heading.push(text);
    }
    return this.games;
  }
}

/**
 * @param {string} text
 * @param {string} rules
 */
export function readPgn(text, rules) {
  const reader = new PgnReader(rules);
  for (const match of text.matchAll(token)) reader.take(match);
  return reader.finish();
}
