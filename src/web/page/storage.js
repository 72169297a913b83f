// Small settings that outlast a visit. The page works without them.

/**
 * @template Kept
 * @param {string} name
 * @param {Kept} otherwise
 */
export function stored(name, otherwise) {
  const key = `morris ${name}`;
  let kept = otherwise;
  try {
    kept = JSON.parse(localStorage.getItem(key) ?? "null") ?? otherwise;
  } catch {
    // The shelf of games tells the user that storage is refused.
  }
  const set = (/** @type {Kept} */ value) => {
    kept = value;
    try {
      localStorage.setItem(key, JSON.stringify(value));
    } catch {
      // It then lasts until a reload.
    }
  };
  return { get: () => kept, set };
}
