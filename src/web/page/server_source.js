// Answers from `morris serve`.
import { RouteSource } from "./route_source.js";
/** @import { Game } from "./source.js" */

const retryMilliseconds = 1000;

export class ServerSource extends RouteSource {
  /** @param {{levels: string[], games: Game[]}} data */
  constructor(data) {
    super(data, (...request) => this.askServer(...request));
    /** @type {(isStalled: boolean) => void} is told when the server stops answering, and when it is back */
    this.onStall = () => {};
  }

  /**
   * It tries again for as long as the server is away.
   * @param {string} route
   * @param {Record<string, string>} parameters
   * @param {string} [body]
   */
  async askServer(route, parameters, body) {
    const options = body === undefined ? {} : { method: "POST", body };
    /** @type {(address: string, how: RequestInit) => Promise<Response | null>} */
    const send = (address, how) => fetch(address, how).catch(() => null);
    const address = `api/${route}?${new URLSearchParams(parameters)}`;
    let response = await send(address, options);
    if (!response) {
      // A request that is too large also fails so, and must not be sent for ever.
      while (!(await send("api/games", { method: "HEAD" }))) {
        this.onStall(true);
        await new Promise((resume) => setTimeout(resume, retryMilliseconds));
      }
      this.onStall(false);
      response = await send(address, options);
    }
    const json = await response?.json().catch(() => null);
    if (!response?.ok || !json) throw new Error(json?.error ?? "the server would not take this; it may be too long");
    return json;
  }
}
