// Holds one record and the view of it, and changes them one step at a time.
import { attemptAt } from "./attempt.js";
import { lineThrough, newRecord } from "./record.js";
import { gameNamed, messageOf, wholeMoves } from "./values.js";
/** @import { Attempt } from "./attempt.js" */
/** @import { Edit, GameRecord, Seats } from "./record.js" */
/** @import { Shelf } from "./shelf.js" */
/** @import { Answer, Colour, Game, Position, Question, Source } from "./source.js" */

/**
 * @typedef {object} Viewpoint how a record is looked at. Nothing in it is part of the game
 * @property {string} rules which may be other than the record's
 * @property {string[]} line moves by name, which need not all be legal under these rules
 * @property {number} ply how many of them to show
 * @property {"play" | "explore" | "review" | "practise"} mode
 * @property {string} against a level, or "friend"
 * @property {Colour} side the user's, against a level
 * @property {Colour} usualSide the one that he last chose, which a new game gives him
 * @property {string} claim the id of the claim on show, or ""
 * @property {boolean} isRevealed whether the line is a puzzle's answer
 *
 * @typedef {Position & {clock: number}} Arrangement
 *
 * @typedef {object} Moment what lasts only until the next change
 * @property {string} pending a move that has closed a mill, and has a man still to take
 * @property {boolean} isHinting
 * @property {boolean} mayReply false where the user only looks around, so that the computer waits
 * @property {Arrangement | null} editing the position that is being set up
 * @property {string[]} problems
 *
 * @typedef {Viewpoint & Moment} View
 *
 * @typedef {object} Turnover
 * @property {GameRecord} [record] another one to show. Until it is edited, it is not kept
 * @property {Edit} [edit] the only way to change a record
 *
 * @typedef {(Partial<View> & Turnover) | null} Change
 *
 * @typedef {"view" | "step" | "amend" | "reply" | "restore"} Kind of a change. A "view" gets an entry in the
 *   browser's history, and so does the first "step" of a run. "Amend" changes the present entry, as does
 *   "reply", which is the computer's doing. "Restore" follows the address.
 *
 * @typedef {object} Scene a view with its answers
 * @property {View} view
 * @property {GameRecord} record
 * @property {Source} source
 * @property {Game} game
 * @property {Shown | null} shown none if the game is not solved, or for an error
 * @property {string} error
 *
 * @typedef {object} Shown
 * @property {Answer} answer
 * @property {Answer} first at the start of the record
 * @property {Answer} whole at the end of the line, as far as that is legal
 * @property {string[]} played the whole moves on the board
 * @property {Attempt | null} attempt in Practise
 */

/** @type {Moment} */
const freshMoment = { pending: "", isHinting: false, mayReply: false, editing: null, problems: [] };

/**
 * @param {Pick<Scene, "view" | "record">} scene
 * @param {string[]} moves
 * @returns {Question}
 */
export function questionOf({ view, record }, moves) {
  return { rules: view.rules, start: record.start, moves };
}

/**
 * @param {Scene} scene
 * @returns {Promise<Shown>}
 */
async function shownOf(scene) {
  const { view, record, source } = scene;
  const onBoard = [...view.line.slice(0, view.ply), view.pending].filter(Boolean);
  const asked = [onBoard, [], view.line].map((moves) => source.answer(questionOf(scene, moves)));
  const [answer, first, whole] = await Promise.all(asked);
  const played = wholeMoves(answer);
  const isPuzzle = view.mode === "practise" && record.kind === "puzzle";
  const attempt = isPuzzle ? await attemptAt(source, questionOf(scene, played), record.drill) : null;
  return { answer, first, whole, played, attempt };
}

export class Session {
  /**
   * @param {Source} source
   * @param {Shelf} shelf
   * @param {Seats} seats
   */
  constructor(source, shelf, { against, side }) {
    this.source = source;
    this.shelf = shelf;
    const [game] = source.games;
    const seated = { against, side, usualSide: side, claim: "", isRevealed: false };
    /** @type {View} */
    const view = { rules: game.rules, line: [], ply: 0, mode: "play", ...seated, ...freshMoment };
    /** @type {Scene} */
    this.scene = { view, record: newRecord(game), source, game, shown: null, error: "" };
    /** @type {(scene: Scene, kind: Kind) => void} */
    this.onChange = () => {};
    /** @type {() => void} is told when `waiting` changes */
    this.onWait = () => {};
    this.queue = Promise.resolve();
    this.waiting = 0;
    /** Whether the source is away. Clicks would then pile up, and land on positions that nobody has seen. */
    this.isStalled = false;
  }

  /**
   * Makes a change once all earlier ones are shown, so that quick clicks all meet the right position.
   * @param {(scene: Scene) => Change | Promise<Change>} decide
   * @param {Kind} kind
   */
  act(decide, kind = "view") {
    if (this.isStalled && (kind === "view" || kind === "step")) return this.queue;
    this.wait(1);
    this.queue = this.queue
      .then(async () => this.apply(await decide(this.scene), kind))
      .catch((error) => {
        const view = { ...this.scene.view, problems: [messageOf(error)], mayReply: false };
        this.show({ ...this.scene, view }, "amend");
      })
      .finally(() => this.wait(-1));
    return this.queue;
  }

  /**
   * Edits the record at once, with no change of view and no question to the source.
   * @param {Edit} edit
   */
  revise(edit) {
    this.shelf.keep(this.scene.record, edit);
    this.show(this.scene, "amend");
  }

  /** @param {number} more */
  wait(more) {
    this.waiting += more;
    this.onWait();
  }

  /**
   * @param {Change} change
   * @param {Kind} kind
   */
  async apply(change, kind) {
    if (!change) return;
    const { source, shelf, scene: before } = this;
    const { record: chosen = before.record, edit, ...changed } = change;
    const record = edit ? shelf.keep(chosen, edit) : (shelf.get(chosen.id) ?? chosen);
    const view = { ...before.view, ...freshMoment, problems: kind === "reply" ? before.view.problems : [], ...changed };
    // After the browser's Back, the record may go on further than the view knew.
    view.line = lineThrough(record, view.line) ?? view.line;
    const game = gameNamed(source, view.rules) ?? source.games[0];
    /** @type {Scene} */
    const scene = { view, record, source, game, shown: null, error: "" };
    try {
      scene.shown = game.unsolved ? null : await shownOf(scene);
    } catch (error) {
      scene.error = messageOf(error);
    }
    this.show(scene, kind);
  }

  /**
   * @param {Scene} scene
   * @param {Kind} kind
   */
  show(scene, kind) {
    this.scene = { ...scene, record: this.shelf.get(scene.record.id) ?? scene.record };
    this.onChange(this.scene, kind);
  }
}
