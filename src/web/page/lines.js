// A game with its side lines is a list of lines, each from the start. The first is the game itself.

/**
 * How many moves two lines share.
 * @param {string[]} one
 * @param {string[]} other
 */
export function sharedLength(one, other) {
  const parting = one.findIndex((name, ply) => name !== other[ply]);
  return parting < 0 ? one.length : parting;
}

/**
 * @param {string[]} line
 * @param {string[]} part
 */
export function beginsWith(line, part) {
  return sharedLength(part, line) === part.length;
}

/**
 * @param {string[]} one
 * @param {string[]} other
 */
export function areSame(one, other) {
  return one.length === other.length && beginsWith(one, other);
}

/**
 * Without the side lines that another line holds.
 * @param {string[][]} lines
 */
export function tidied(lines) {
  const isHeld = (/** @type {string[]} */ line, /** @type {number} */ index) =>
    lines.some((other, at) => (other.length > line.length || at < index) && beginsWith(other, line));
  return lines.filter((line, index) => index === 0 || !isHeld(line, index));
}

/**
 * Where each side line leaves the earlier line with which it shares most.
 * @param {string[][]} lines
 */
export function branchesOf(lines) {
  return lines.slice(1).map((line, before) => {
    const shared = lines.slice(0, before + 1).map((other) => sharedLength(line, other));
    const ply = Math.max(...shared);
    return { line, ply, parent: lines[shared.indexOf(ply)] };
  });
}
