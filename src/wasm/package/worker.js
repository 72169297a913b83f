// The engine on a thread of its own, for a site's page. web/page/engine_worker.js is the other side.
import { Engine } from "./engine.js";
/** @import { Opening } from "./engine.js" */

/**
 * A large game stays in the browser's storage, and so takes no memory.
 * @param {Blob} blob
 */
function readInParts(blob) {
  const reader = new FileReaderSync();
  /** @type {(start: number, end: number) => Uint8Array} */
  const subarray = (start, end) => new Uint8Array(reader.readAsArrayBuffer(blob.slice(start, end)));
  return { length: blob.size, subarray };
}

/** @type {Record<string, (engine: Engine, ...given: any[]) => unknown>} */
const tasks = {
  /**
   * @param {number} number
   * @param {Opening} shipped
   * @param {Blob} [blob]
   */
  open(engine, number, shipped, blob) {
    const data = blob && readInParts(blob);
    return engine.open(number, shipped, "tables" in shipped ? data?.subarray(0, data.length) : data);
  },
  ask: (engine, games, route, parameters, body) => engine.ask(games, route, parameters, body),
  digest: (engine, blob) => engine.digest(readInParts(blob).subarray(0, blob.size)),
};

const starting = Engine.start();
addEventListener("message", async ({ data: { id, task, given } }) => {
  try {
    postMessage({ id, result: tasks[task](await starting, ...given) });
  } catch (error) {
    postMessage({ id, error: error instanceof Error ? error.message : String(error) });
  }
});
