// Answers from the tables in the page's own file.
import { edgesAt, moved, Walk } from "./file_game.js";
import { readPgn } from "./pgn.js";
import { isPass, manOn, messageOf, numberedSide, opposite, players, refusalOf } from "./values.js";
import { startAt, startByBlack } from "./values.js";
/** @import { FileGame } from "./file_game.js" */
/** @import { Recorded, Written } from "./pgn.js" */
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

/**
 * Plays a move, after any forced pass that is left out before it.
 * @param {Walk} walk
 * @param {string} word
 * @returns {string | null} why it is illegal
 */
function playWord(walk, word) {
  const name = word.toLowerCase().replace(/^([a-z]\d+)([a-z]\d+)$/, "$1-$2");
  const pass = walk.legalMoves().find(isPass);
  if (pass && name !== pass.move) walk.play(pass);
  const edge = walk.legalMoves().find(({ move }) => move === name);
  if (!edge) return whyNotAmong(walk.game, walk.answer(), name);
  walk.play(edge);
  return null;
}

/**
 * Plays a line of a record. Some people number every ply, so "2." before a move of Black's is no fault.
 * @param {Walk} walk
 * @param {Written[]} line
 * @returns {{fault?: string, remark?: string}}
 */
function playWritten(walk, line) {
  let remark;
  for (const { move, number } of line) {
    const problem = playWord(walk, move);
    const place = `move ${walk.played.length + (problem ? 1 : 0)}, “${move}”,`;
    const mover = problem ? walk.position.to_move : opposite(walk.position.to_move);
    const isMisnumbered = numberedSide(number) === opposite(mover);
    if (isMisnumbered && mover === "white") return { fault: `${place} is numbered as Black’s, but White is to move` };
    if (problem) return { fault: `${place} is illegal: ${problem}` };
    if (isMisnumbered) remark ??= `${place} is numbered as White’s, and is read as Black’s, whose turn it is`;
  }
  return { remark };
}

/**
 * @param {Position} position
 * @returns {Position}
 */
function exchanged({ white, black, white_in_hand, black_in_hand, to_move }) {
  const hands = { white_in_hand: black_in_hand, black_in_hand: white_in_hand };
  return { white: black, black: white, ...hands, to_move: opposite(to_move) };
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
    for (const isExchanged of game.tables.blackMayBegin ? [false, true] : [false]) {
      const positions = this.positionsOf(game).map((position) => (isExchanged ? exchanged(position) : position));
      const nodes = [...positions.keys()].filter((node) => {
        const own = startAt(positions[node]);
        return wanted.every(([key, text]) => own[key] === text);
      });
      if (nodes.length > 1)
        throw new Error("more than one position has these men; give both hands and the side to move");
      // From the men alone, a man left out is likelier than a game that Black began.
      if (nodes.length === 1 && (!isExchanged || setup.to_move))
        return new Walk(game, nodes[0], positions[nodes[0]], Number(clock), isExchanged);
    }
    throw new Error("no game reaches this position, and this page holds no others; `morris serve` answers any");
  }

  /** @param {Question} question */
  walk({ rules, start, moves }) {
    const walk = this.walkFrom(this.gameOf(rules), start);
    for (const word of moves) {
      const problem = playWord(walk, word);
      if (problem) return { walk, problem };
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

  /** @param {string} rules */
  async drills(rules) {
    return this.gameOf(rules).tables.drills;
  }

  /**
   * @param {string} rules
   * @param {string} drill
   */
  async puzzle(rules, drill) {
    const game = this.gameOf(rules);
    const nodes = game.tables.drills.find(({ id }) => id === drill)?.nodes ?? [];
    if (nodes.length === 0) return null;
    return startAt(this.positionsOf(game)[nodes[Math.floor(Math.random() * nodes.length)]]);
  }

  /** @param {string} rules */
  async findings(rules) {
    return this.gameOf(rules).findings;
  }

  /**
   * With its moves as the tables spell them. A variation with an illegal move is left out.
   * @param {Recorded} recorded
   * @returns {Opened}
   */
  checked(recorded) {
    const game = this.gameOf(recorded.rules);
    const blackBegins =
      Object.keys(recorded.start).length === 0 && numberedSide(recorded.lines[0][0]?.number ?? "") === "black";
    if (blackBegins && !game.tables.blackMayBegin) {
      const need = `the rules of ${game.rules} need White to begin`;
      throw new Error(`the first move is numbered as Black’s, but ${need}; exchange the colours`);
    }
    const start = blackBegins ? startByBlack(game) : recorded.start;
    const remarks = [...recorded.remarks];
    const lines = recorded.lines.flatMap((line, index) => {
      const walk = this.walkFrom(game, start);
      const { fault, remark } = playWritten(walk, line);
      if (fault && index === 0) throw new Error(fault);
      if (fault) remarks.push(`a variation is left out: ${fault}`);
      if (remark && !remarks.includes(remark)) remarks.push(remark);
      return fault ? [] : [walk.played.map(({ move }) => move)];
    });
    return { ...recorded, start, lines, remarks };
  }

  /**
   * @param {string} rules
   * @param {string} text
   */
  async read(rules, text) {
    const games = readPgn(text, rules);
    if (games.length === 0) throw new Error("there is no game or position in the text");
    return games.map((recorded) => {
      try {
        return this.checked(recorded);
      } catch (error) {
        return { error: messageOf(error) };
      }
    });
  }
}
