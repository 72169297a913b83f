// Answers from the engine of an exported site, which asks the server's own routes.
import { Download } from "./download.js";
import { EngineWorker } from "./engine_worker.js";
import { PieceStore } from "./piece_store.js";
import { RouteSource } from "./route_source.js";
/** @import { Piece } from "./download.js" */
/** @import { Game } from "./source.js" */

/** @typedef {Game & {shipped: {size: string, pieces: Piece[]}}} SiteGame the engine reads more of `shipped` */

export class SiteSource extends RouteSource {
  /** @param {{levels: string[], games: SiteGame[], worker: string, offline: string}} data */
  constructor(data) {
    super(data, (...request) => this.askEngine(...request));
    const { games, worker, offline } = data;
    this.offlineScript = offline;
    this.engine = new EngineWorker(worker, games);
    /** A search for a puzzle would hold up the board's questions. */
    this.puzzleFinder = new EngineWorker(worker, games);
    this.store = new PieceStore(new URL(".", location.href).pathname);
    const digestOf = (/** @type {Blob} */ blob) => this.engine.send("digest", blob);
    this.parts = games.map((game) => ({ game, download: new Download(game.shipped.pieces, this.store, digestOf) }));
  }

  /** @param {string} rules */
  partOf(rules) {
    const part = this.parts.find(({ game }) => game.rules === rules);
    if (!part) throw new Error(`this site does not have the rules “${rules}”`);
    return part;
  }

  /**
   * @param {string} route
   * @param {Record<string, string>} parameters
   * @param {string} [body]
   */
  async askEngine(route, parameters, body) {
    if (location.protocol === "file:") {
      throw new Error("a site works only from a web host. For a file that opens by itself, use “morris export page”");
    }
    const { game, download } = this.partOf(parameters.rules);
    const engine = route === "puzzle" && !game.lacks ? this.puzzleFinder : this.engine;
    if (route !== "read") await engine.open(game, game.lacks === "values" ? undefined : await download.complete());
    return engine.ask(route, parameters, body);
  }

  /** Looks again at which large games have been downloaded. */
  async refresh() {
    for (const { game, download } of this.parts) {
      if (game.lacks) game.lacks = (await download.look()) ? "lengths" : "values";
    }
    this.kept.clear();
  }

  async renewOfflineScript() {
    const registration = await navigator.serviceWorker.register(this.offlineScript);
    await registration.update();
    (registration.installing ?? registration.waiting)?.postMessage("take over");
  }

  /** Keeps the page and the small games for use offline, and drops what only an earlier export needed. */
  async settleIn() {
    // That fails offline, and without HTTPS.
    this.renewOfflineScript().catch(() => {});
    const digests = new Set(this.parts.flatMap(({ download }) => download.pieces.map(({ digest }) => digest)));
    await this.store.remove((digest) => !digests.has(digest));
    for (const { game, download } of this.parts) {
      // A failure is told when the game is asked for.
      if (!game.lacks) await download.complete().catch(() => {});
    }
  }
}
