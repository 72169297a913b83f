// Answers from the tables in the page's own file.
import { edgesAt, moved, Walk } from "./file_game.js";
import { readPgn } from "./pgn.js";
import { manOn, messageOf, players, refusalOf, startAt } from "./values.js";
/** @import { FileGame } from "./file_game.js" */
/** @import { Answer, Game, Opened, Position, Question, Source, Start } from "./values.js" */

/**
 * Why a move is not among an answer's.
 * @param {Game} game
 * @param {Answer} answer
 * @param {string} name
 */
function whyNotAmong(game, answer, name) {
  const points = name.split("-");
  if (answer.ending) return "the game is over";
  if (!/^[a-z]\d+(-[a-z]\d+)?$/.test(name)) return "there is no such move here";
  const stray = points.find((point) => !game.points.some((own) => own.name === point));
  if (stray) return `the board has no point ${stray}`;
  const [from, to] = points;
  const canBeHeld = answer.moves.some((choice) => choice.from === from);
  if (!to) return canBeHeld ? `${from} is occupied` : refusalOf(answer, from);
  if (manOn(answer, from) !== answer.to_move) return `${players[answer.to_move]} has no man on ${from}`;
  return canBeHeld ? refusalOf(answer, to, from) : refusalOf(answer, from);
}

/** @implements {Source} */
export class FileSource {
  /** @param {{levels: string[], games: FileGame[]}} data */
  constructor({ levels, games }) {
    this.levels = levels;
    this.games = games;
    /** @type {Map<FileGame, Position[]>} */
    this.listed = new Map();
  }

  /** @param {string} rules */
  gameOf(rules) {
    const game = this.games.find((each) => each.rules === rules);
    if (!game) throw new Error(`this page does not have the rules “${rules}”`);
    return game;
  }

  /**
   * The position of each node.
   * @param {FileGame} game
   */
  positionsOf(game) {
    const positions = this.listed.get(game) ?? [game.start];
    for (let node = 0; !this.listed.has(game) && node < positions.length; ++node) {
      for (const edge of edgesAt(game.tables, node)) positions[edge.target] ??= moved(positions[node], edge);
    }
    this.listed.set(game, positions);
    return positions;
  }

  /**
   * @param {FileGame} game
   * @param {Start} start
   */
  walkFrom(game, { clock = "0", ...setup }) {
    if (!/^\d{1,6}$/.test(clock)) throw new Error(`the clock must be a whole number, not “${clock}”`);
    if (Object.keys(setup).length === 0) return new Walk(game, 0, game.start, Number(clock));
    if (setup.fen) throw new Error("none of this page’s games has a FEN; `morris serve` reads them");
    const wanted = Object.entries({ white: "", black: "", ...setup }).map(([key, text]) => [
      key,
      text
        .toLowerCase()
        .split(/[\s,]+/)
        .filter(Boolean)
        .sort()
        .join(),
    ]);
    const positions = this.positionsOf(game);
    const nodes = [...positions.keys()].filter((node) => {
      const own = startAt(positions[node]);
      return wanted.every(([key, text]) => own[key] === text);
    });
    if (nodes.length > 1) throw new Error("more than one position has these men; give both hands and the side to move");
    if (nodes.length === 1) return new Walk(game, nodes[0], positions[nodes[0]], Number(clock));
    throw new Error("no game reaches this position, and this page holds no others; `morris serve` answers any");
  }

  /** @param {Question} question */
  walk({ rules, start, moves }) {
    const game = this.gameOf(rules);
    const walk = this.walkFrom(game, start);
    for (const word of moves) {
      const name = word.toLowerCase().replace(/^([a-z]\d+)([a-z]\d+)$/, "$1-$2");
      const edge = walk.choices().find(({ move }) => move === name);
      if (!edge) return { walk, problem: whyNotAmong(game, walk.answer(), name) };
      walk.play(edge);
    }
    return { walk, problem: null };
  }

  async refresh() {}

  /** @param {Question} question */
  async answer(question) {
    const { walk, problem } = this.walk(question);
    return { ...walk.answer(), problem };
  }

  /**
   * @param {Question} question
   * @param {string} level
   */
  async reply(question, level) {
    return this.walk(question).walk.pick(this.levels.indexOf(level)).move;
  }

  async drills() {
    return [
      { id: "win", title: "Find the only winning move" },
      { id: "draw", title: "Find the only move that draws" },
    ];
  }

  /**
   * @param {string} rules
   * @param {string} drill
   */
  async puzzle(rules, drill) {
    const game = this.gameOf(rules);
    const fitting = this.positionsOf(game).filter((position, node) => {
      const choices = new Walk(game, node, position).choices();
      return choices.length > 2 && choices[0].value === drill && choices[0].plies !== 1 && choices[1].value !== drill;
    });
    return fitting.length > 0 ? startAt(fitting[Math.floor(Math.random() * fitting.length)]) : null;
  }

  /** @param {string} rules */
  async findings(rules) {
    return this.gameOf(rules).findings;
  }

  /**
   * With its moves as the tables spell them. A variation with an illegal move is left out.
   * @param {Opened} opened
   * @returns {Opened}
   */
  checked(opened) {
    const remarks = [...opened.remarks];
    const lines = opened.lines.flatMap((moves, index) => {
      const { walk, problem } = this.walk({ ...opened, moves });
      if (!problem) return [walk.answer().played];
      const fault = `move ${walk.played.length + 1}, “${moves[walk.played.length]}”, is illegal: ${problem}`;
      if (index === 0) throw new Error(fault);
      remarks.push(`a variation is left out: ${fault}`);
      return [];
    });
    return { ...opened, lines, remarks };
  }

  /**
   * @param {string} rules
   * @param {string} text
   */
  async read(rules, text) {
    const games = readPgn(text, rules);
    if (games.length === 0) throw new Error("there is no game or position in the text");
    return games.map((opened) => {
      try {
        return this.checked(opened);
      } catch (error) {
        return { error: messageOf(error) };
      }
    });
  }
}
