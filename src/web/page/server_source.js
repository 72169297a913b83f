// Answers from `morris serve`.
import { startAt } from "./values.js";
/** @import { Answer, Game, Question, Source } from "./values.js" */

/** Enough for the review of a long game. */
const mostKept = 2500;

/**
 * @param {string} route
 * @param {Record<string, string>} parameters
 * @param {RequestInit} options
 */
async function call(route, parameters, options = {}) {
  const response = await fetch(`api/${route}?${new URLSearchParams(parameters)}`, options).catch(() => {
    throw new Error("the server does not answer; is `morris serve` still running?");
  });
  const json = await response.json().catch(() => ({ error: "this is more than the server takes at once" }));
  if (!response.ok) throw new Error(json.error);
  return json;
}

/** @implements {Source} */
export class ServerSource {
  /** @param {{levels: string[], games: Game[]}} data */
  constructor({ levels, games }) {
    this.levels = levels;
    this.games = games;
    /** @type {Map<string, ReturnType<typeof call>>} */
    this.kept = new Map();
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
    const answer = this.kept.get(key) ?? call(route, parameters);
    this.kept.set(key, answer);
    const forget = () => this.kept.delete(key);
    answer.then((json) => isFinal(json) || forget(), forget);
    return answer;
  }

  /** @param {Question} question */
  parametersOf({ rules, start, moves }) {
    // With no set-up, the server would take the clock for that of the last position, so it would never run.
    const game = Object.keys(start).join() === "clock" && this.games.find((each) => each.rules === rules);
    return { rules, ...(game ? startAt(game.start) : {}), ...start, moves: moves.join(" ") };
  }

  async refresh() {
    this.games = (await call("games", {})).games;
  }

  /** @param {Question} question */
  answer(question) {
    // The user may yet build the tables that an undecided value lacks.
    const isDecided = (/** @type {Answer} */ { moves }) => !moves.some(({ undecided }) => undecided);
    return this.recall("view", this.parametersOf(question), isDecided);
  }

  /**
   * @param {Question} question
   * @param {string} level
   */
  async reply(question, level) {
    return (await call("move", { ...this.parametersOf(question), level })).move;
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
    return (await call("puzzle", { rules, drill })).start;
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
    return (await call("read", { rules }, { method: "POST", body: text })).games;
  }
}
