// The library. types.d.ts describes it.
import { Engine } from "./engine.js";
/** @import * as Types from "./types.js" */

/** @type {Promise<Engine> | null} */
let starting = null;
let opened = 0;

/** All games share it. After a failure, such as of the network, the next call tries again. */
function sharedEngine() {
  return (starting ??= Engine.start().catch((error) => {
    starting = null;
    throw error;
  }));
}

/** @type {typeof Types.shippedGames} */
export async function shippedGames() {
  return (await sharedEngine()).call({}).shipped;
}

/** @type {typeof Types.openGame} */
export async function openGame(name, { set = {}, text, outcomes } = {}) {
  const engine = await sharedEngine();
  const number = ++opened;
  const changes = Object.entries(set).map(([key, value]) => `${key}=${value}`);
  const data = outcomes instanceof ArrayBuffer ? new Uint8Array(outcomes) : outcomes;
  if (data !== undefined && typeof data?.subarray !== "function") {
    throw new Error("outcomes must be the bytes of a file, such as a Uint8Array");
  }
  let isClosed = false;
  const close = () => {
    isClosed = true;
    engine.close(number);
  };
  /** @type {Types.Rules} */
  let rules;
  try {
    rules = engine.open(number, { name, changes, text }, data);
  } catch (error) {
    close();
    throw error;
  }
  /** @type {(route: string, question: unknown, how?: object) => any} */
  const ask = (route, question = {}, how = {}) => {
    if (isClosed) throw new Error("this game has been closed");
    if (question?.constructor !== Object) throw new Error('a question is an object, such as { moves: "a1 b2" }');
    const given = Object.entries({ ...question, ...how, rules: rules.rules });
    const texts = given.flatMap(([key, value]) => (value === undefined ? [] : [[key, [value].flat().join(" ")]]));
    return engine.ask([number], route, Object.fromEntries(texts));
  };
  return {
    rules,
    close,
    pick: (question, how) => ask("move", question, how).move,
    position(question) {
      const position = ask("view", question);
      if (position.problem) throw new Error(`move ${position.played.length + 1} is not legal: ${position.problem}`);
      return position;
    },
  };
}
