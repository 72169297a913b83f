// The pieces of a site's games that this browser keeps. IndexedDB has them, since it also works without HTTPS.

export class PieceStore {
  /** @param {string} site one host may have several */
  constructor(site) {
    /** @type {Promise<IDBDatabase>} */
    this.opening = new Promise((done, fail) => {
      const request = indexedDB.open(`morris site ${site}`);
      request.onupgradeneeded = () => request.result.createObjectStore("pieces");
      request.onsuccess = () => done(request.result);
      request.onerror = () => fail(request.error);
    });
  }

  /**
   * It gives nothing if the browser refuses, or is full. The page works without it.
   * @template Result
   * @param {IDBTransactionMode} mode
   * @param {(pieces: IDBObjectStore) => IDBRequest<Result>} use
   * @returns {Promise<Result | undefined>}
   */
  async attempt(mode, use) {
    try {
      const transaction = (await this.opening).transaction("pieces", mode);
      const request = use(transaction.objectStore("pieces"));
      return await new Promise((done) => {
        transaction.oncomplete = () => done(request.result);
        transaction.onabort = () => done(undefined);
      });
    } catch {
      return undefined;
    }
  }

  /**
   * @param {string} digest
   * @returns {Promise<Blob | undefined>}
   */
  get(digest) {
    return this.attempt("readonly", (pieces) => pieces.get(digest));
  }

  /**
   * Returns it as it is stored, which takes no memory.
   * @param {string} digest
   * @param {Blob} blob
   */
  async put(digest, blob) {
    await this.attempt("readwrite", (pieces) => pieces.put(blob, digest));
    return this.get(digest);
  }

  /** @param {(digest: string) => boolean} isUnwanted */
  async remove(isUnwanted) {
    for (const digest of (await this.attempt("readonly", (pieces) => pieces.getAllKeys())) ?? []) {
      if (isUnwanted(String(digest))) await this.attempt("readwrite", (pieces) => pieces.delete(digest));
    }
  }
}
