// Answers from the routes of web/routes, however those are reached.
import { startAt } from "./values.js";
/** @import { Answer, Game, Question, Source, Start } from "./source.js" */

/** Enough for the review of a long game. */
const mostKept = 2500;

/** The server takes 200 games and a million bytes at once. */
const mostGamesSent = 100;
const mostLettersSent = 300_000;

/**
 * Cuts a long PGN between its games.
 * @param {string} text
 */
function portionsOf(text) {
  /** @type {string[][]} */
  const portions = [[]];
  let letters = 0;
  for (const game of text.split(/(?<=[^\]\s][ \t\r]*\n[ \t\r]*\n)(?=\[Event )/)) {
    letters += game.length;
    const last = portions[portions.length - 1];
    if (last.length < mostGamesSent && (letters <= mostLettersSent || last.length === 0)) {
      last.push(game);
    } else {
      portions.push([game]);
      letters = game.length;
    }
  }
  return portions.map((games) => games.join(""));
}

/** @implements {Source} */
export class RouteSource {
  /**
   * @param {{levels: string[], games: Game[]}} data
   * @param {(route: string, parameters: Record<string, string>, body?: string) => Promise<any>} call
   */
  constructor({ levels, games }, call) {
    this.call = call;
    this.levels = levels;
    this.games = games;
    /** @type {Map<string, Promise<any>>} */
    this.kept = new Map();
    /** @type {Map<string, Promise<{start: Start | null} | null>>} a puzzle for each drill in use */
    this.upcoming = new Map();
  }

  /**
   * For a route whose answers, once they are final, never change.
   * @param {string} route
   * @param {Record<string, string>} parameters
   * @param {(answer: any) => boolean} isFinal
   */
  recall(route, parameters, isFinal = () => true) {
    const key = JSON.stringify([route, parameters]);
    if (this.kept.size >= mostKept) this.kept.clear();
    const answer = this.kept.get(key) ?? this.call(route, parameters);
    this.kept.set(key, answer);
    const forget = () => this.kept.delete(key);
    answer.then((json) => isFinal(json) || forget(), forget);
    return answer;
  }

  /** @param {Question} question */
  parametersOf({ rules, start, moves }) {
    // With no set-up, the route would take the clock for that of the last position, so it would never run.
    const game = Object.keys(start).join() === "clock" && this.games.find((each) => each.rules === rules);
    return { rules, ...(game ? startAt(game.start) : {}), ...start, moves: moves.join(" ") };
  }

  async refresh() {
    this.games = (await this.call("games", {})).games;
  }

  /** @param {Question} question */
  answer(question) {
    // The user may yet build the tables that an undecided value lacks.
    const isDecided = (/** @type {Answer} */ { moves }) => !moves.some(({ undecided }) => undecided);
    return this.recall("view", this.parametersOf(question), isDecided);
  }

  /** @param {Question} question */
  async reason(question) {
    return (await this.recall("why", this.parametersOf(question))).why;
  }

  /**
   * @param {Question} question
   * @param {string} level
   */
  async reply(question, level) {
    return (await this.call("move", { ...this.parametersOf(question), level })).move;
  }

  /** @param {string} rules */
  async drills(rules) {
    return (await this.recall("drills", { rules })).drills;
  }

  /**
   * @param {string} rules
   * @param {string} drill
   */
  async puzzle(rules, drill) {
    // A search can take a second, so the next is made while the user thinks.
    const key = JSON.stringify([rules, drill]);
    const found = (await this.upcoming.get(key)) ?? (await this.call("puzzle", { rules, drill }));
    this.upcoming.set(
      key,
      this.call("puzzle", { rules, drill }).catch(() => null),
    );
    return found.start;
  }

  /** @param {Question} question */
  async task(question) {
    return (await this.recall("task", this.parametersOf(question))).task;
  }

  /** @param {string} rules */
  async findings(rules) {
    return (await this.recall("claims", { rules })).findings;
  }

  /**
   * @param {string} rules
   * @param {string} text
   */
  async read(rules, text) {
    const games = [];
    for (const body of portionsOf(text)) {
      games.push(...(await this.call("read", { rules }, body)).games);
    }
    return games;
  }
}
