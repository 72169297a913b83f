// The user's games, in the browser's storage. Each has a key of its own, and an edit is made to what is
// stored at that moment, so that two tabs cannot undo each other's work.
/** @import { Edit, GameRecord } from "./record.js" */

/** Format 1 is read by old_studies.js. */
const shelfFormat = 2;
const gameKey = "morris game ";

export class Shelf {
  /** @param {() => Storage} storage throws if the browser refuses it */
  constructor(storage) {
    this.storage = storage;
    /** @type {Map<string, {first: GameRecord, edits: Edit[]}>} what the browser would not store yet */
    this.unstored = new Map();
    /** @type {Set<string>} the ids of entries that are damaged or of a later format. They are left alone */
    this.unreadable = new Set();
    this.isRefused = false;
    /** @type {Map<string, GameRecord>} */
    this.records = new Map();
    this.load();
  }

  /** Why the games are not safe, if they are not. */
  get trouble() {
    return this.isRefused ? "refused" : this.unstored.size > 0 && "full";
  }

  /** Looks again at all that is stored. */
  load() {
    const ids = new Set(this.records.keys());
    try {
      const storage = this.storage();
      for (let index = 0; index < storage.length; ++index) {
        const key = storage.key(index);
        if (key?.startsWith(gameKey)) ids.add(key.slice(gameKey.length));
      }
    } catch {
      this.isRefused = true;
    }
    for (const id of ids) this.get(id);
  }

  /**
   * Takes note of what another tab has done to a key, or with null to all.
   * @param {string | null} key
   */
  notice(key) {
    if (key === null) this.load();
    else if (key.startsWith(gameKey)) this.get(key.slice(gameKey.length));
    return key === null || key.startsWith(gameKey);
  }

  /**
   * @param {string} id
   * @returns {GameRecord | undefined}
   */
  read(id) {
    try {
      const text = this.storage().getItem(gameKey + id);
      const { format, record } = JSON.parse(text ?? "{}");
      if (text !== null && format !== shelfFormat) this.unreadable.add(id);
      return format === shelfFormat ? record : undefined;
    } catch {
      if (!this.isRefused) this.unreadable.add(id);
      return undefined;
    }
  }

  /**
   * The record as it is now, if it is on the shelf.
   * @param {string} id
   */
  get(id) {
    const { first, edits = [] } = this.unstored.get(id) ?? {};
    const base = this.read(id) ?? first;
    const record = base && edits.reduce((before, edit) => edit(before), base);
    if (record) this.records.set(id, record);
    else this.records.delete(id);
    return record;
  }

  /** The newest first, and those of one file in its order. */
  all() {
    return [...this.records.values()].sort((one, other) => other.made - one.made || (one.id < other.id ? -1 : 1));
  }

  /**
   * Edits a record, which is put on the shelf if it is not there.
   * @param {GameRecord} record
   * @param {Edit} edit
   */
  keep(record, edit = (same) => same) {
    const first = { ...record, made: record.made || Date.now() };
    const waiting = this.unstored.get(record.id) ?? { first, edits: [] };
    this.unstored.set(record.id, { ...waiting, edits: [...waiting.edits, edit] });
    return this.store(record.id) ?? first;
  }

  /** @param {string} id */
  store(id) {
    const record = this.get(id);
    if (this.unreadable.has(id)) return record;
    try {
      this.storage().setItem(gameKey + id, JSON.stringify({ format: shelfFormat, record }));
      this.unstored.delete(id);
    } catch (error) {
      this.isRefused = !(error instanceof Error && error.name === "QuotaExceededError");
    }
    return record;
  }

  /**
   * The room that this makes goes to any games that wait for it.
   * @param {GameRecord[]} records
   */
  remove(records) {
    for (const { id } of records) {
      this.unstored.delete(id);
      this.records.delete(id);
      if (!this.isRefused) this.storage().removeItem(gameKey + id);
    }
    for (const id of [...this.unstored.keys()]) this.store(id);
  }
}
