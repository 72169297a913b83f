// Gets the data of one game from its site, piece by piece, and goes on from whatever the browser has kept.
/** @import { PieceStore } from "./piece_store.js" */

/** @typedef {{file: string, digest: string, bytes: number}} Piece */

export class Download {
  /**
   * @param {Piece[]} pieces
   * @param {PieceStore} store
   * @param {(blob: Blob) => Promise<string>} digestOf
   */
  constructor(pieces, store, digestOf) {
    this.pieces = pieces;
    this.store = store;
    this.digestOf = digestOf;
    /** @type {Map<Piece, Blob>} */
    this.blobs = new Map();
    /** @type {Blob | undefined} */
    this.whole = undefined;
    /** @type {{stop: AbortController, done: Promise<Blob>} | null} */
    this.running = null;
    /** The bytes so far of the piece that is on its way. */
    this.arriving = 0;
    /** Whether the browser has kept all that came. */
    this.isKept = true;
    this.onProgress = () => {};
  }

  /** From 0 to 1. */
  get share() {
    const sum = (/** @type {Piece[]} */ pieces) => pieces.reduce((bytes, piece) => bytes + piece.bytes, 0);
    return (sum([...this.blobs.keys()]) + this.arriving) / sum(this.pieces);
  }

  /** Takes what the browser has kept, and asks the site for nothing. */
  async look() {
    const missing = this.pieces.filter((piece) => !this.blobs.has(piece));
    const found = await Promise.all(missing.map(({ digest }) => this.store.get(digest)));
    found.forEach((blob, index) => blob && this.blobs.set(missing[index], blob));
    const parts = this.pieces.flatMap((piece) => this.blobs.get(piece) ?? []);
    if (parts.length === this.pieces.length) this.whole ??= new Blob(parts);
    return this.whole;
  }

  /**
   * @param {Piece} piece
   * @param {AbortSignal} signal
   */
  async receive({ file, digest }, signal) {
    const count = new TransformStream({
      transform: (chunk, onward) => {
        this.arriving += chunk.length;
        this.onProgress();
        onward.enqueue(chunk);
      },
    });
    const lost = () => {
      signal.throwIfAborted();
      throw new Error("the site cannot be reached, and this game has not been downloaded yet");
    };
    const response = await fetch(file, { cache: "no-store", signal }).catch(lost);
    if (!response.ok) throw new Error(`the site lacks its file ${file}. If the site is new, reload this page`);
    const blob = await new Response(response.body?.pipeThrough(count)).blob().catch(lost);
    if ((await this.digestOf(blob)) !== digest) throw new Error(`the site's file ${file} has arrived damaged`);
    return blob;
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<Blob>}
   */
  async fetchRest(signal) {
    await this.look();
    for (const piece of this.pieces.filter((each) => !this.blobs.has(each))) {
      const blob = await this.receive(piece, signal);
      const stored = await this.store.put(piece.digest, blob);
      this.isKept &&= Boolean(stored);
      this.blobs.set(piece, stored ?? blob);
      this.arriving = 0;
    }
    return (await this.look()) ?? this.fetchRest(signal);
  }

  /** All of it. It throws if it fails or is paused, and the next call goes on from there. */
  async complete() {
    if (this.whole) return this.whole;
    if (!this.running) {
      const stop = new AbortController();
      const done = this.fetchRest(stop.signal).finally(() => Object.assign(this, { running: null, arriving: 0 }));
      this.running = { stop, done };
    }
    return this.running.done;
  }

  async remove() {
    Object.assign(this, { blobs: new Map(), whole: undefined, isKept: true });
    await this.store.remove((digest) => this.pieces.some((piece) => piece.digest === digest));
  }
}
