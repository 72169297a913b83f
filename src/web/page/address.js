// The address and the browser's history hold views. So Back and Forward never change a game.
import { newGame } from "./actions.js";
import { readingsOf } from "./claims.js";
import { areSame } from "./lines.js";
import { lacking, writeLink } from "./link.js";
import { followLink } from "./opening.js";
import { showing } from "./playing.js";
import { newPuzzle } from "./practice.js";
import { neighboursOf } from "./settings.js";
import { stored } from "./storage.js";
import { gameNamed } from "./values.js";
/** @import { GameRecord } from "./record.js" */
/** @import { Change, Kind, Scene, Session, View } from "./session.js" */

export class Address {
  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    const [{ rules }] = session.source.games;
    /** Where the user last was, on a page that opens with the same game. */
    this.place = stored(`place after ${rules}`, { id: "", rules, mode: /** @type {View["mode"]} */ ("play") });
    this.wasStep = false;
  }

  /**
   * @param {Scene} scene
   * @param {Kind} kind
   */
  remember({ view, record }, kind) {
    const link = writeLink({ view, record });
    const isNew = kind === "view" || (kind === "step" && !this.wasStep);
    const isSame = link === location.hash && history.state?.id === record.id;
    const draft = this.session.shelf.records.has(record.id) ? null : record;
    this.wasStep = kind === "step";
    this.place.set({ id: record.id, rules: view.rules, mode: view.mode });
    try {
      history[isNew && !isSame ? "pushState" : "replaceState"]({ ...view, id: record.id, draft }, "", link);
    } catch {
      // A browser takes only so many changes a second, which a key that is held down can pass.
    }
  }

  /** @returns {Change} that to the present entry of the history, if it has a view of this page's */
  fromHistory() {
    const { source, shelf, scene } = this.session;
    /** @type {View & {id?: string, draft?: GameRecord}} */
    const { id = "", draft, ...entry } = history.state ?? {};
    const record = shelf.get(id) ?? draft;
    if (!record || !gameNamed(source, entry.rules)) return null;
    const view = Object.fromEntries(Object.entries(entry).filter(([key]) => key in scene.view));
    const isAtEnd = areSame(entry.line.slice(0, entry.ply), record.moves);
    return { ...view, record, mayReply: entry.mayReply && isAtEnd };
  }

  /** @returns {Change | Promise<Change>} */
  fromLastVisit() {
    const { source, shelf, scene } = this.session;
    const { id, rules, mode } = this.place.get();
    const game = gameNamed(source, rules) ?? scene.game;
    const record = shelf.get(id);
    if (record?.rules === game.rules) return { ...showing(record), mode, mayReply: true };
    if (mode === "practise") return newPuzzle(source, game, "");
    return { ...newGame(scene, game), mode: mode === "explore" ? mode : "play" };
  }

  /** @returns {Promise<Change>} */
  async fromLink() {
    const { source, scene } = this.session;
    const change = await followLink(this.session, location.hash);
    const game = gameNamed(source, change?.rules ?? "") ?? scene.game;
    if (!change?.claim || game.unsolved) return change;
    const isKnown = (await readingsOf(source, neighboursOf({ source, game }))).some(({ id }) => id === change.claim);
    return isKnown ? change : { ...change, problems: [...(change.problems ?? []), lacking("claim", change.claim)] };
  }

  follow() {
    const decide = () => this.fromHistory() ?? (location.hash.length > 1 ? this.fromLink() : this.fromLastVisit());
    return this.session.act(decide, "restore");
  }
}
