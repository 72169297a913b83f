// The engine of a site, on a thread of its own, so that the page never freezes. wasm/package/worker.js runs there.
/** @import { SiteGame } from "./site_source.js" */

const cannotStart = "the engine could not be loaded. If the site is new, reload this page";

export class EngineWorker {
  /**
   * @param {string} script
   * @param {SiteGame[]} games
   */
  constructor(script, games) {
    this.script = script;
    this.games = games;
    /** @type {Worker | null} it starts with the first task */
    this.worker = null;
    /** @type {Map<number, {done: (result: any) => void, fail: (error: Error) => void}>} */
    this.waiting = new Map();
    this.tasksSent = 0;
    /** @type {Map<SiteGame, {data?: Blob, opening: Promise<unknown>}>} */
    this.opened = new Map();
  }

  start() {
    const worker = new Worker(this.script, { type: "module" });
    worker.addEventListener("message", ({ data: { id, result, error } }) => {
      const task = this.waiting.get(id);
      this.waiting.delete(id);
      if (error === undefined) task?.done(result);
      else task?.fail(new Error(error));
    });
    // The next task starts another.
    worker.addEventListener("error", (event) => {
      event.preventDefault();
      worker.terminate();
      for (const { fail } of this.waiting.values()) fail(new Error(cannotStart));
      Object.assign(this, { worker: null, waiting: new Map(), opened: new Map() });
    });
    return worker;
  }

  /**
   * @param {"open" | "ask" | "digest"} task
   * @param {unknown[]} given
   * @returns {Promise<any>}
   */
  send(task, ...given) {
    return new Promise((done, fail) => {
      const id = ++this.tasksSent;
      (this.worker ??= this.start()).postMessage({ id, task, given });
      this.waiting.set(id, { done, fail });
    });
  }

  /**
   * Gives the engine the game with this data, or with none, unless it has it so.
   * @param {SiteGame} game
   * @param {Blob} [data]
   */
  async open(game, data) {
    if (!this.opened.has(game) || this.opened.get(game)?.data !== data) {
      const opening = this.send("open", this.games.indexOf(game), game.shipped, data);
      this.opened.set(game, { data, opening });
      opening.catch(() => this.opened.delete(game));
    }
    await this.opened.get(game)?.opening;
  }

  /**
   * @param {string} route
   * @param {Record<string, string>} parameters
   * @param {string} [body]
   */
  async ask(route, parameters, body) {
    // A text may be of any of the games.
    await Promise.all(this.games.map((game) => this.open(game, this.opened.get(game)?.data)));
    return this.send("ask", [...this.games.keys()], route, parameters, body);
  }
}
