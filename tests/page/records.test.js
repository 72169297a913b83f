// Two tabs act at random on one storage. Afterwards nothing that was entered may be missing from what is saved.
import assert from "node:assert/strict";
import { after, test } from "node:test";

import { buttonActions, changeMode, changeRules, changeSeats, reopen } from "../../src/web/page/actions.js";
import { FileSource } from "../../src/web/page/file_source.js";
import { beginsWith } from "../../src/web/page/lines.js";
import { writeLink } from "../../src/web/page/link.js";
import { followLink, openText } from "../../src/web/page/opening.js";
import { writePgn } from "../../src/web/page/pgn_writer.js";
import { isComputersTurn, isUsersTurn, makeMove, replyBy } from "../../src/web/page/playing.js";
import { commentAt, isFinished, lineThrough, linesOf, withComment } from "../../src/web/page/record.js";
import { Session } from "../../src/web/page/session.js";
import { Shelf } from "../../src/web/page/shelf.js";
import { dataIn, exportPage, seeded, serve, sourceAt } from "./support.js";

const file = new FileSource(dataIn(exportPage("all.html", "three", "three-no-ban", "alquerque", "tsoro-yematatu")));
const server = await serve();
after(() => server.stop());
const served = await sourceAt(server.url);
served.levels = file.levels;
served.games = served.games.filter(({ rules }) => ["three", "five", "six"].includes(rules));

/** Set ROUNDS for a longer search. */
const rounds = Number(process.env.ROUNDS ?? 6);
const actionsEach = 250;
const looks = ["first", "back", "forward", "main-line", "resume", "hint", "answer", "new-game", "next-puzzle"];

class FakeStorage extends Map {
  isFull = false;
  get length() {
    return this.size;
  }
  key = (index) => [...this.keys()][index];
  getItem = (key) => this.get(key) ?? null;
  removeItem = (key) => this.delete(key);
  setItem(key, text) {
    if (this.isFull) throw new DOMException("no room", "QuotaExceededError");
    this.set(key, text);
  }
}

/** Someone with two tabs, who remembers what he has entered. */
class Meddler {
  constructor(source, random) {
    Object.assign(this, { source, random, storage: new FakeStorage(), lines: [], comments: [], fixed: new Map() });
    this.tabs = [this.newTab(), this.newTab()];
    this.history = [];
  }

  newTab() {
    return new Session(this.source, new Shelf(() => this.storage), { against: "friend", side: "white" });
  }

  pick(items) {
    return items[this.random(items.length)];
  }

  /** Each gives a change that must leave every record as it is. */
  looking(tab) {
    const { scene } = tab;
    const earlier = this.pick(this.history.length > 0 ? this.history : [scene]);
    const kept = this.pick(tab.shelf.all());
    const line = this.pick(linesOf(scene.record));
    return this.pick([
      () => buttonActions(scene)[this.pick(looks)]?.() ?? null,
      () => changeMode(scene, this.pick(["play", "play", "explore", "explore", "review", "practise"])),
      () => changeRules(scene, this.pick(this.source.games).rules),
      () => changeSeats(scene, { against: this.pick(["friend", "hard"]), side: this.pick(["white", "black"]) }),
      () => ({ line, ply: this.random(line.length + 1) }),
      () => ({ ...earlier.view, record: earlier.record }),
      () => followLink(tab, writeLink(earlier)),
      () => (kept ? reopen(scene, kept) : null),
    ]);
  }

  async look(tab) {
    const before = [...this.storage, ...tab.shelf.unstored.values()];
    await tab.act(this.looking(tab));
    assert.deepEqual([...this.storage, ...tab.shelf.unstored.values()], before);
  }

  async move(tab) {
    const { record, shown } = tab.scene;
    const choice = isUsersTurn(tab.scene) && this.pick(shown.answer.moves);
    if (isComputersTurn(tab.scene)) await tab.act((scene) => replyBy(scene, "hard"));
    else if (choice) await tab.act((scene) => makeMove(scene, choice.move));
    else return;
    const { view, record: now, shown: next } = tab.scene;
    // Following a line that was there already enters nothing.
    if (!lineThrough(record, next.played)) this.lines.push([now.id, view.rules, next.played]);
  }

  comment(tab, text) {
    const { view, record, shown } = tab.scene;
    if (!shown || view.rules !== record.rules) return;
    tab.revise((own) => withComment(own, shown.played, `${commentAt(own, shown.played)} ${text}`));
    this.comments.push(text);
  }

  async open(tab, name) {
    const [one, other] = tab.scene.game.points.map((point) => point.name);
    const text = `[White "${name}"]\n\n1. ${one}!? {${name}a} (1. ${other} {${name}b}) 1... zz {${name}c} 0-1`;
    await tab.act(async () => (await openText(tab, `${text}\n\n1. ${other} {${name}d} *`)).change);
    this.comments.push(...[..."abcd"].map((letter) => name + letter));
  }

  async step(count) {
    const index = Number(this.random(5) === 0);
    const tab = this.tabs[index];
    const roll = this.random(100);
    if (!tab.scene.shown || roll < 33) await this.look(tab);
    else if (roll < 82) await this.move(tab);
    else if (roll < 88) await tab.act((scene) => buttonActions(scene).undo?.() ?? null);
    else if (roll < 94) this.comment(tab, `note${count}.`);
    else if (roll < 96) await this.open(tab, `file${count}`);
    else if (roll < 98) this.setFull(!this.storage.isFull);
    else if (!tab.shelf.trouble) this.tabs[index] = this.newTab();
    assert.ok(tab.scene.view.problems.every((problem) => /^(Game 1|Under these rules)/.test(problem)));
    this.history.push(tab.scene);
    // The other tab hears of changes late.
    if (this.random(3) === 0) tab.shelf.load();
    this.checkFixedGames();
  }

  setFull(isFull) {
    this.storage.isFull = isFull;
    for (const { shelf } of isFull ? [] : this.tabs) shelf.remove([]);
  }

  checkFixedGames() {
    for (const record of new Shelf(() => this.storage).all()) {
      const { id, kind, rules, start, moves, tags, seats } = record;
      if (this.fixed.has(id)) assert.deepEqual({ rules, start, moves, tags, seats }, this.fixed.get(id));
      else if (kind === "opened" || isFinished(record)) this.fixed.set(id, { rules, start, moves, tags, seats });
    }
  }
}

for (const [name, source] of Object.entries({ file, server: served })) {
  test(`${name}: all that was entered is saved, and looking changes nothing`, async (t) => {
    t.mock.method(
      Math,
      "random",
      (
        (random) => () =>
          random(1e9) / 1e9
      )(seeded(99)),
    );
    const kinds = new Set();
    for (let round = 1; round <= rounds; ++round) {
      const meddler = new Meddler(source, seeded(round));
      for (let count = 0; count < actionsEach; ++count) await meddler.step(count);
      meddler.setFull(false);
      const records = meddler.newTab().shelf.all();
      const saved = await source.read("three", records.map(writePgn).join("\n"));
      assert.deepEqual(saved.map(({ error }) => error).filter(Boolean), [], `round ${round}`);
      assert.equal(saved.length, records.length);
      for (const [id, rules, line] of meddler.lines) {
        const game = saved[records.findIndex((record) => record.id === id)];
        assert.ok(game.rules === rules && game.lines.some((own) => beginsWith(own, line)), `round ${round}: ${line}`);
      }
      const comments = saved.flatMap(({ notes }) => notes.map(({ text }) => text)).join(" ");
      for (const text of meddler.comments) assert.ok(comments.includes(text), `round ${round}: ${text}`);
      for (const record of records) kinds.add(record.kind).add(isFinished(record) && !record.file);
    }
    assert.deepEqual([...kinds].sort(), [false, "opened", "played", "puzzle", "study", true]);
  });
}
