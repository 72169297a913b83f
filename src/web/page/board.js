// Turns clicks, taps, drags and keys on the board into moves, and shows what may be done there.
import { BoardPicture, distance } from "./board_picture.js";
import { byId, fill, svg } from "./dom.js";
import { bansIn, manOn, players, prospectsOf, refusalOf, valueText } from "./values.js";
/** @import { Answer, Choice, Game, Move, Position } from "./source.js" */

/**
 * @typedef {object} BoardView
 * @property {Position} position
 * @property {Answer | null} answer none while a position is set up
 * @property {Choice[]} choices the moves that may be made on the board now, best first
 * @property {boolean} valued whether to show their values
 * @property {[Move, "better" | "mistake"][]} pointers
 *
 * @typedef {(point: string, from?: string) => void} OnPress `from` is where a man was dragged from
 */

/** @type {Record<string, number[] | undefined>} */
const directions = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Board {
  /**
   * @param {Game} game
   * @param {OnPress} onPress
   */
  constructor(game, onPress) {
    this.picture = new BoardPicture(game);
    this.onPress = onPress;
    /** @type {BoardView} */
    this.view = { position: game.start, answer: null, choices: [], valued: false, pointers: [] };
    /** @type {string | null} the man that has been picked up */
    this.chosen = null;
    /** Whether the arrow keys go from point to point. After a click they step through the game. */
    this.hasCursor = true;
    /** @type {{from: string, hasLeft: boolean} | null} */
    this.drag = null;
    this.wasDropped = false;

    this.pieces = svg("g", { "aria-hidden": true });
    this.badges = svg("g", { "aria-hidden": true });
    this.buttons = new Map(game.points.map(({ name }, index) => [name, this.pointButton(name, index === 0)]));
    this.surface = svg("g", {}, this.picture.ground(), this.pieces, ...this.buttons.values(), this.badges);
    this.surface.addEventListener("pointerdown", (event) => this.grab(event));
    this.surface.addEventListener("pointermove", (event) => this.carry(event));
    this.surface.addEventListener("pointerup", (event) => this.drop(event));
    this.surface.addEventListener("pointercancel", () => this.drop(null));
    // A finger on a man that can move drags it, and anywhere else scrolls the page.
    this.surface.addEventListener("touchmove", (event) => this.drag && event.preventDefault(), { passive: false });
    byId("board").replaceChildren(this.surface);
  }

  /**
   * @param {string} point
   * @param {boolean} isFirst
   */
  pointButton(point, isFirst) {
    const attributes = { role: "button", tabindex: isFirst ? 0 : -1, "data-point": point };
    const made = fill(this.picture.disc("point", point, Math.min(1.52 * this.picture.radius, 50)), attributes);
    made.addEventListener("click", () => this.onPress(point));
    made.addEventListener("keydown", (event) => this.key(point, event));
    // The board is one stop for the Tab key.
    made.addEventListener("focus", () => {
      for (const other of this.buttons.values()) other.tabIndex = other === made ? 0 : -1;
    });
    return made;
  }

  /** @param {string | null | undefined} point by default, the one that had it last */
  focus(point) {
    const last = [...this.buttons.values()].find(({ tabIndex }) => tabIndex === 0);
    (this.buttons.get(point ?? "") ?? last)?.focus({ preventScroll: true });
  }

  /**
   * @param {string} point
   * @param {KeyboardEvent} event
   */
  key(point, event) {
    const direction = directions[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey || (direction?.[0] && !this.hasCursor)) return;
    if (direction) this.focus(this.nextPoint(point, direction));
    else if (event.key === "Enter" || event.key === " ") this.onPress(point);
    else if (event.key === "Escape" && this.chosen) this.onPress(this.chosen);
    else return;
    this.hasCursor = true;
    event.preventDefault();
    event.stopPropagation();
  }

  /**
   * The nearest point in a direction, with a liking for those straight ahead.
   * @param {string} from
   * @param {number[]} direction
   */
  nextPoint(from, [across, down]) {
    const { spots } = this.picture;
    const costs = Object.values(spots).map((spot) => {
      const [x, y] = [spot.x - spots[from].x, spot.y - spots[from].y];
      const ahead = x * across + y * down;
      return ahead > 0 ? ahead + 2.5 * Math.abs(x * down + y * across) : Infinity;
    });
    const least = Math.min(...costs);
    return least === Infinity ? from : Object.keys(spots)[costs.indexOf(least)];
  }

  /**
   * Where the pointer is, and the point that it is within so many men's radii of.
   * @param {PointerEvent} event
   * @param {number} reach
   */
  locate({ clientX, clientY }, reach) {
    const { spots, radius } = this.picture;
    const spot = new DOMPoint(clientX, clientY).matrixTransform(this.surface.getScreenCTM()?.inverse());
    const [point] = Object.keys(spots).sort((one, other) => distance(spots[one], spot) - distance(spots[other], spot));
    return { spot, point: distance(spots[point], spot) <= reach * radius ? point : null };
  }

  /** @param {PointerEvent} event */
  grab(event) {
    const { point } = this.locate(event, 1.1);
    this.drag = point && event.button === 0 && this.bestFrom(point) ? { from: point, hasLeft: false } : null;
  }

  /** @param {PointerEvent} event */
  carry(event) {
    if (!this.drag) return;
    const { from } = this.drag;
    const { spot } = this.locate(event, 0);
    const home = this.picture.spots[from];
    if (!this.drag.hasLeft && distance(home, spot) > 1.2 * this.picture.radius) {
      this.drag.hasLeft = true;
      this.surface.setPointerCapture(event.pointerId);
      this.choose(from);
    }
    const transform = `translate(${spot.x - home.x} ${spot.y - home.y})`;
    if (this.drag.hasLeft) this.pieces.querySelector(`[data-at="${from}"]`)?.setAttribute("transform", transform);
  }

  /** @param {PointerEvent | null} event */
  drop(event) {
    const { drag } = this;
    this.drag = null;
    if (!drag?.hasLeft) return;
    const point = event && this.locate(event, 2).point;
    if (point && point !== drag.from) {
      this.wasDropped = true;
      this.onPress(point, drag.from);
    } else {
      this.choose(null);
    }
  }

  /** @param {string | null} point */
  choose(point) {
    this.chosen = point;
    this.draw();
  }

  /**
   * The best move that a press on the point makes or begins.
   * @param {string} point
   */
  bestTo(point) {
    const { answer, choices } = this.view;
    if (answer?.takeable.includes(point)) return choices.find(({ taken }) => taken.includes(point));
    return choices.find(({ from, to }) => from === this.chosen && to === point);
  }

  /** @param {string} point */
  bestFrom(point) {
    return this.view.choices.find(({ from }) => from === point);
  }

  /**
   * Picks a man up or puts it back, or else tells which move the press makes, or why it makes none.
   * @param {Answer} answer
   * @param {string} point
   * @param {string} [from]
   * @returns {{move?: string, refusal?: string}}
   */
  press(answer, point, from) {
    this.chosen = from ?? this.chosen;
    const choice = this.bestTo(point);
    if (choice) return { move: answer.capture_owed ? `x${point}` : choice.stem };
    const isPick = !from && this.bestFrom(point);
    const refusal = isPick ? undefined : refusalOf(answer, point, this.chosen);
    this.wasDropped = false;
    this.choose(isPick && point !== this.chosen ? point : null);
    return { refusal };
  }

  /** @param {BoardView} view */
  show(view) {
    const [before, after] = [this.view.answer?.played, view.answer?.played];
    if (before?.join() !== after?.join() || view.position.to_move !== this.view.position.to_move) this.chosen = null;
    this.view = view;
    this.choose(this.chosen && this.bestFrom(this.chosen) ? this.chosen : null);
    const last = view.answer?.last;
    const isNextPly = before && after?.length === before.length + 1 && !this.wasDropped;
    if (last && isNextPly && !matchMedia("(prefers-reduced-motion)").matches) this.animate(last);
    this.wasDropped = false;
  }

  /** @param {Move} move */
  animate({ from, to }) {
    if (!to) return;
    const [start, end] = [this.picture.spots[from ?? to], this.picture.spots[to]];
    const before = { translate: `${start.x - end.x}px ${start.y - end.y}px`, opacity: from === null ? 0 : 1 };
    const man = this.pieces.querySelector(`[data-at="${to}"]`);
    man?.animate([before, { translate: "0 0", opacity: 1 }], { duration: 200, easing: "ease-out" });
  }

  draw() {
    const { picture } = this;
    const { answer, position, valued, choices, pointers } = this.view;
    const trail = answer?.last ? picture.trail(answer.last) : [];
    this.pieces.replaceChildren(
      ...(answer?.marked_line.length ? picture.line(answer.marked_line) : trail),
      ...picture.men(position),
      ...(answer ? bansIn(answer) : []).map(({ step }) => picture.ban(step)),
      ...[...this.buttons.keys()].flatMap((point) => this.offer(point)),
      ...pointers.map(([move, kind]) => picture.pointer(move, kind)),
    );
    this.badges.replaceChildren(
      ...(valued ? [...this.pointBadges(), ...choices.flatMap((one) => this.stepBadge(one))] : []),
    );
    for (const [point, made] of this.buttons) {
      const isOffered = !answer || Boolean(this.bestTo(point) ?? this.bestFrom(point));
      fill(made, { "aria-label": this.describe(point), "data-offered": isOffered });
    }
  }

  /**
   * The mark of what a press on the point would do.
   * @param {string} point
   */
  offer(point) {
    const { picture } = this;
    const ring = picture.radius + 3.5 * picture.zoom ** 0.5;
    if (point === this.chosen) return [picture.disc("chosen", point, ring)];
    if (this.bestFrom(point)) return [picture.disc("movable", point, ring)];
    if (!this.bestTo(point)) return [];
    if (this.view.answer?.capture_owed) return [picture.disc("victim", point, ring), picture.cross("victim", point)];
    return this.view.valued ? [] : [picture.disc("target", point, 0.4 * picture.radius)];
  }

  /**
   * @param {Choice} choice
   * @param {{x: number, y: number}} spot
   * @param {string} point
   * @param {string} [from]
   */
  badge(choice, spot, point, from) {
    const made = fill(this.picture.badge(choice, spot), { "data-move": choice.stem || `x${point}` });
    made.addEventListener("click", () => {
      this.focus(point);
      this.onPress(point, from);
    });
    return made;
  }

  /** On each point that a press would play to or take from, the best value of doing so. */
  pointBadges() {
    return [...this.buttons.keys()].flatMap((point) => {
      const choice = this.bestTo(point);
      return choice ? [this.badge(choice, this.picture.spots[point], point)] : [];
    });
  }

  /**
   * While no man is held, a slide's value goes on its way, and a man that may go anywhere bears that
   * of its best move.
   * @param {Choice} choice
   */
  stepBadge(choice) {
    const { from, to, stem } = choice;
    if (!from || !to || this.chosen) return [];
    if (this.view.answer?.slides) {
      const isBest = this.view.choices.find((other) => other.stem === stem) === choice;
      return isBest ? [this.badge(choice, this.picture.onTheWay(from, to), to, from)] : [];
    }
    return this.bestFrom(from) === choice ? [this.badge(choice, this.picture.spots[from], from)] : [];
  }

  /**
   * What a screen reader says of a point.
   * @param {string} point
   */
  describe(point) {
    const { answer, position, valued } = this.view;
    const man = manOn(position, point);
    const parts = [point, man ? `${players[man]} man` : "empty"];
    const choice = this.bestTo(point);
    if (point === answer?.last?.to) parts.push("just played");
    if (answer?.last?.taken.includes(point)) parts.push("just taken");
    if (point === this.chosen) parts.push("picked up");
    else if (this.bestFrom(point)) parts.push("can be picked up");
    if (choice && man) parts.push("can be taken");
    else if (choice) parts.push(choice.from ? "move here" : "place here");
    if (choice && valued) parts.push(valueText(choice), ...prospectsOf(choice, this.picture.game));
    return parts.join(", ");
  }
}
