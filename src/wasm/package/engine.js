// The engine, for the library and for a site's worker alike. calls.cpp and host.h are the other side.
import createCore from "./core.js";
import { decompress } from "./fzstd.js";
/** @import { Core } from "./core.js" */
/** @import { Bytes } from "./types.js" */

/** @typedef {{name: string, changes: string[], text?: string}} Opening a shipped game, or a rule file's text */

async function engineBytes() {
  const address = new URL("./core.wasm", import.meta.url);
  // Node cannot fetch a file, and an import of its module would trouble bundlers.
  if (address.protocol === "file:") return Object(globalThis).process.getBuiltinModule("fs").readFileSync(address);
  // Read whole, since a host may not know the type that streaming needs.
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} could not be loaded`);
  return response.arrayBuffer();
}

/** An error must not pass through the engine, so these tell it by their results. */
class Host {
  /** @type {Map<number, Bytes | Uint8Array>} */
  data = new Map();

  /**
   * @param {number} game
   * @param {Uint8Array} into
   * @param {number} start
   */
  read(game, into, start) {
    try {
      const bytes = this.data.get(game)?.subarray(start, start + into.length);
      if (bytes?.length !== into.length) return false;
      into.set(bytes);
      return true;
    } catch {
      return false;
    }
  }

  /**
   * @param {Uint8Array} frame
   * @param {Uint8Array} into
   */
  decompress(frame, into) {
    try {
      const content = decompress(frame);
      into.set(content);
      return content.length;
    } catch {
      return -1;
    }
  }
}

export class Engine {
  static async start() {
    const host = new Host();
    return new Engine(await createCore({ wasmBinary: await engineBytes(), host }), host);
  }

  /**
   * @param {Core} core
   * @param {Host} host
   */
  constructor(core, host) {
    this.core = core;
    this.host = host;
  }

  /**
   * @param {"_morrisCall" | "_morrisDigest"} name
   * @param {Uint8Array} bytes
   */
  send(name, bytes) {
    const { core } = this;
    const start = core._malloc(bytes.length + 1);
    if (!start) throw new Error("there is not enough memory");
    try {
      core.HEAPU8.set(bytes, start);
      return core.UTF8ToString(core[name](start, bytes.length));
    } finally {
      core._free(start);
    }
  }

  /** @param {object} request */
  call(request) {
    const answer = JSON.parse(this.send("_morrisCall", new TextEncoder().encode(JSON.stringify(request))));
    if (answer.error) throw new Error(answer.error);
    return answer;
  }

  /**
   * The game takes the place of any with that number. Returns what `/api/games` says of it.
   * @param {number} number
   * @param {Opening} given or what a site has of the game
   * @param {Bytes | Uint8Array} [data]
   */
  open(number, given, data) {
    if (data) this.host.data.set(number, data);
    else this.host.data.delete(number);
    return this.call({ open: number, given, bytes: data?.length });
  }

  /** @param {number} number */
  close(number) {
    this.host.data.delete(number);
    this.call({ close: number });
  }

  /**
   * Asks a route, as a server with these games would be asked.
   * @param {number[]} games
   * @param {string} route
   * @param {Record<string, string>} parameters
   * @param {string} [body]
   */
  ask(games, route, parameters, body) {
    return this.call({ games, route, parameters, body });
  }

  /** @param {Uint8Array} bytes */
  digest(bytes) {
    return this.send("_morrisDigest", bytes);
  }
}
