// Draws a board, its men and its marks. In its own units, neighbouring points are 100 apart.
import { byId, fill, svg } from "./dom.js";
import { colours, isTrap, outcomeOf, toneOf } from "./values.js";
/** @import { Choice, Game, Move, Position } from "./source.js" */

/** @typedef {{x: number, y: number}} Spot */

const pitch = 100;

/**
 * @param {Spot} one
 * @param {Spot} other
 */
export function distance(one, other) {
  return Math.hypot(one.x - other.x, one.y - other.y);
}

/**
 * @param {Spot} from
 * @param {Spot} to
 * @param {number} length
 */
function towards(from, to, length) {
  const part = length / distance(from, to);
  return { x: from.x + part * (to.x - from.x), y: from.y + part * (to.y - from.y) };
}

export class BoardPicture {
  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    const places = game.points.map(({ column, row }) => ({ x: column, y: -row }));
    const gaps = places.flatMap((one, index) => places.slice(0, index).map((other) => distance(one, other)));
    const scale = pitch / Math.min(...gaps);
    /** @type {Record<string, Spot>} */
    this.spots = Object.fromEntries(
      game.points.map(({ name, column, row }) => [name, { x: column * scale, y: -row * scale }]),
    );
    const all = Object.values(this.spots);
    const [xs, ys] = [all.map(({ x }) => x), all.map(({ y }) => y)];
    const span = Math.max(Math.max(...xs) - Math.min(...xs), Math.max(...ys) - Math.min(...ys));
    /** A large board is shown smaller, so all on it but the gaps is drawn so much larger. */
    this.zoom = Math.min(Math.max(span / 280, 1), 2.2);
    this.radius = Math.min(21 * this.zoom, 36);
    const margin = this.radius + 25 * Math.sqrt(this.zoom);
    const [x, y] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
    this.frame = { x, y, width: Math.max(...xs) + margin - x, height: Math.max(...ys) + margin - y };
  }

  get isLarge() {
    return this.zoom > 1.2;
  }

  /**
   * @param {string} name
   * @param {string} point
   * @param {number} radius
   */
  disc(name, point, radius) {
    return svg("circle", { class: name, cx: this.spots[point].x, cy: this.spots[point].y, r: radius });
  }

  ground() {
    const { x, y, width, height } = this.frame;
    fill(byId("board"), { viewBox: `${x} ${y} ${width} ${height}`, style: `--zoom: ${this.zoom}px` });
    const coordinates = new Map();
    const inset = 10.5 * this.zoom ** 0.75;
    for (const [name, spot] of Object.entries(this.spots)) {
      coordinates.set(name[0], { x: spot.x, y: y + height - inset });
      coordinates.set(name.slice(1), { x: x + inset, y: spot.y });
    }
    const links = this.game.links.map(String);
    return svg(
      "g",
      { "aria-hidden": true },
      svg("rect", { class: "slab", ...this.frame, rx: 8 * this.zoom }),
      ...this.game.joins.map(([from, to]) =>
        this.path(links.includes(`${from},${to}`) ? "join link" : "join", from, to),
      ),
      ...Object.keys(this.spots).map((point) => this.disc("spot", point, 4 * this.zoom)),
      ...[...coordinates].map(([text, spot]) => svg("text", { class: "coordinate", ...spot }, text)),
    );
  }

  /**
   * The middle of the way between two points, which bends if it would run over a third.
   * @param {string} from
   * @param {string} to
   * @param {number} bend 1 for a spot on the curve, 2 for its control point
   */
  halfway(from, to, bend) {
    const [one, other] = [this.spots[from], this.spots[to]];
    const length = distance(one, other);
    const isInTheWay = Object.values(this.spots).some(
      (spot) => spot !== one && spot !== other && distance(one, spot) + distance(spot, other) < length + 1,
    );
    const aside = isInTheWay ? (bend * (from < to ? 1 : -1) * (this.radius + 9)) / length : 0;
    return {
      x: (one.x + other.x) / 2 + aside * (other.y - one.y),
      y: (one.y + other.y) / 2 - aside * (other.x - one.x),
    };
  }

  /**
   * Where a slide's value goes: on its way, and clear of the man.
   * @param {string} from
   * @param {string} to
   */
  onTheWay(from, to) {
    const middle = this.halfway(from, to, 1);
    return towards(this.spots[from], middle, Math.max(distance(this.spots[from], middle), 1.8 * this.radius));
  }

  /**
   * @param {string} name
   * @param {string} from
   * @param {string} to
   */
  path(name, from, to) {
    const [start, control, end] = [this.spots[from], this.halfway(from, to, 2), this.spots[to]];
    const d = `M${start.x} ${start.y}Q${control.x} ${control.y} ${end.x} ${end.y}`;
    return svg("path", { class: name, d, style: "fill: none" });
  }

  /** @param {Position} position */
  men(position) {
    return colours.flatMap((colour) =>
      position[colour].map((point) => {
        const rings = [this.disc("", point, this.radius), this.disc("turning", point, 0.62 * this.radius)];
        return svg("g", { class: `man ${colour}`, "data-at": point }, ...rings);
      }),
    );
  }

  /**
   * @param {string} name
   * @param {string} point
   */
  cross(name, point) {
    const { x, y } = this.spots[point];
    const arm = 0.42 * this.radius;
    const d = `M${x - arm} ${y - arm}L${x + arm} ${y + arm}M${x - arm} ${y + arm}L${x + arm} ${y - arm}`;
    return svg("path", { class: `cross ${name}`, d });
  }

  /** @param {string[]} line */
  line(line) {
    const joins = this.game.joins.filter((ends) => ends.every((end) => line.includes(end)));
    const rings = line.map((point) => this.disc("winning", point, this.radius));
    return [...joins.map(([from, to]) => this.path("winning", from, to)), ...rings];
  }

  /** @param {Move} move */
  trail({ from, to, taken }) {
    const marks = svg("g", { class: "trails" });
    if (to) marks.append(this.disc("trail", to, this.radius + 2));
    if (from && to) marks.append(this.disc("trail", from, 0.4 * this.radius), this.path("trail", from, to));
    return [marks, ...taken.flatMap((point) => [this.disc("gone", point, this.radius), this.cross("gone", point)])];
  }

  /**
   * A step that may not be taken, as a sign of no entry on its way.
   * @param {string} step
   */
  ban(step) {
    const [from, to] = step.split("-");
    const { x, y } = this.onTheWay(from, to);
    const r = 0.5 * this.radius;
    const bar = svg("line", { x1: x - 0.6 * r, x2: x + 0.6 * r, y1: y, y2: y });
    return svg("g", { class: "ban", "data-step": step }, svg("circle", { cx: x, cy: y, r }), bar);
  }

  /**
   * A move that is pointed out, with a sign where it ends.
   * @param {Move} move
   * @param {"better" | "mistake"} kind
   */
  pointer({ from, to, taken }, kind) {
    const marks = svg("g", { class: `pointer ${kind}` }, ...taken.map((point) => this.cross("", point)));
    if (from && to) marks.append(this.path("", from, to));
    if (!to) return marks;
    // Side by side, so that two moves to one point both show.
    const spot = { ...this.spots[to], x: this.spots[to].x + (kind === "better" ? 0.5 : -0.5) * this.radius };
    const ring = svg("circle", { cx: spot.x, cy: spot.y, r: 0.55 * this.radius });
    return fill(marks, {}, [ring, svg("text", spot, kind === "better" ? "!" : "?")]);
  }

  /**
   * A draw that sets a trap also bears the number of replies that lose.
   * @param {Choice} worth
   * @param {Spot} spot
   */
  badge(worth, spot) {
    const words = this.isLarge ? ["−", "=", "+"] : ["loss ", "draw", "win "];
    const length = worth.undecided ? "?" : `${worth.may_take_longer ? "≥" : ""}${worth.plies ?? ""}`;
    const trap = isTrap(worth) ? `!${worth.losing_replies}` : "";
    const value = words[Math.sign(outcomeOf(worth)) + 1] + length;
    const text = (trap && this.isLarge ? trap : `${value} ${trap}`.trim()) + (worth.drawn_only_by ? "*" : "");
    const height = (this.isLarge ? 20 : 18) * this.zoom;
    const width = Math.max(height, (this.isLarge ? 6 + 7.2 * text.length : 13 + 4.8 * text.length) * this.zoom);
    const rect = svg("rect", { x: spot.x - width / 2, y: spot.y - height / 2, width, height, rx: height / 2 });
    const kinds = ["badge", toneOf(worth), trap && "trap", this.isLarge && "brief"];
    return svg("g", { class: kinds.filter(Boolean).join(" ") }, rect, svg("text", spot, text));
  }
}
