// Holds the state, changes it one step at a time, and keeps the browser's history and all the games seen.
import { stored } from "./dom.js";
import { tidied } from "./lines.js";
import { writeLink } from "./link.js";
import { messageOf } from "./values.js";
/** @import { Link } from "./link.js" */
/** @import { Answer, Game, Position, Source, Start } from "./values.js" */

/**
 * @typedef {object} Study a game with its side lines
 * @property {string} id
 * @property {string} rules
 * @property {Start} start
 * @property {string[][]} lines
 * @property {Record<string, string>} tags
 * @property {string} drill
 *
 * @typedef {object} Moment what lasts only until the next change
 * @property {string} pending a move that has closed a mill, and has a man still to take
 * @property {boolean} isHinting
 * @property {boolean} mayReply false where the user only looks around, so that the computer waits
 * @property {Position | null} editing the position that is being set up
 * @property {string[]} problems
 *
 * @typedef {Link & Study & Moment} State
 * @typedef {Partial<State> | null} Change
 *
 * @typedef {object} Scene a state with its answers
 * @property {State} state
 * @property {Source} source
 * @property {Game} game
 * @property {Shown | null} shown none if the game is not solved, or for an error
 * @property {string} error
 *
 * @typedef {object} Shown
 * @property {Answer} answer
 * @property {Answer} first at the start of the study
 * @property {Answer} whole at the end of the line, as far as that is legal
 * @property {string[]} played the whole moves on the board
 */

const mostStudies = 250;

/** @type {Moment} */
export const freshMoment = { pending: "", isHinting: false, mayReply: false, editing: null, problems: [] };

/** @param {Study} study */
export function isWorthKeeping({ lines, start }) {
  return lines.some((line) => line.length > 0) || Object.keys(start).length > 0;
}

export class Session {
  /**
   * @param {Source} source
   * @param {State} state
   * @param {(scene: Scene) => void} render
   */
  constructor(source, state, render) {
    this.source = source;
    this.render = render;
    /** @type {Scene} */
    this.scene = { state, source, game: source.games[0], shown: null, error: "" };
    this.studies = stored("sessionStorage", `games at ${location.pathname}`, /** @type {Study[]} */ ([]));
    this.queue = Promise.resolve();
    this.waiting = 0;
    this.wasStep = false;
  }

  /**
   * Makes a change once all earlier ones are shown, so that quick clicks all meet the right position.
   * A "view" gets an entry in the browser's history, and so does the first "step" of a run. "Amend"
   * changes the present entry, as does "reply", which is the computer's doing. "Restore" gives a whole state.
   * @param {(scene: Scene) => Change | Promise<Change>} decide
   * @param {"view" | "step" | "amend" | "reply" | "restore"} kind
   */
  act(decide, kind = "view") {
    document.body.setAttribute("aria-busy", String(++this.waiting > 0));
    const change = async () => {
      const { state } = this.scene;
      const decided = await decide(this.scene);
      if (!decided) return;
      // After Back, a study has lines that its view did not yet know of.
      const next = { ...state, ...freshMoment, problems: kind === "reply" ? state.problems : [], ...decided };
      const lines = tidied([...next.lines, ...(this.studies.get().find(({ id }) => id === next.id)?.lines ?? [])]);
      this.keep({ ...next, lines });
      this.scene = await this.sceneOf(kind === "restore" ? next : { ...next, lines });
      this.record(kind);
      this.render(this.scene);
    };
    this.queue = this.queue
      .then(change)
      .catch((error) => {
        this.scene = { ...this.scene, state: { ...this.scene.state, problems: [messageOf(error)], mayReply: false } };
        this.render(this.scene);
      })
      .finally(() => document.body.setAttribute("aria-busy", String(--this.waiting > 0)));
  }

  /**
   * @param {State} state
   * @returns {Promise<Scene>}
   */
  async sceneOf(state) {
    const { source } = this;
    const game = source.games.find(({ rules }) => rules === state.rules) ?? source.games[0];
    const scene = { state, source, game, shown: null, error: "" };
    if (game.unsolved) return scene;
    const onBoard = [...state.line.slice(0, state.ply), state.pending].filter(Boolean);
    try {
      const asked = [onBoard, [], state.line].map((moves) => source.answer({ ...state, moves }));
      const [answer, first, whole] = await Promise.all(asked);
      return { ...scene, shown: { answer, first, whole, played: answer.played.slice(0, state.ply) } };
    } catch (error) {
      return { ...scene, error: messageOf(error) };
    }
  }

  /** @param {Study[]} studies */
  keep(...studies) {
    const fresh = studies
      .filter(isWorthKeeping)
      .map(({ id, rules, start, lines, tags, drill }) => ({ id, rules, start, lines, tags, drill }));
    const others = this.studies.get().filter(({ id }) => !fresh.some((study) => study.id === id));
    this.studies.set([...fresh, ...others].slice(0, mostStudies));
  }

  /** @param {string} kind */
  record(kind) {
    const { state } = this.scene;
    const link = writeLink(state);
    const isNew = kind === "view" || (kind === "step" && !this.wasStep);
    const isSame = link === location.hash && history.state?.id === state.id;
    this.wasStep = kind === "step";
    try {
      history[isNew && !isSame ? "pushState" : "replaceState"]({ ...state, editing: null }, "", link);
    } catch {
      // A browser takes only so many changes a second, which a key that is held down can pass.
    }
  }
}
