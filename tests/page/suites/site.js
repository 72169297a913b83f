// What only a site has: the download of a large game, use offline, and a new export.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { test } from "node:test";

import { dataIn, folder, morris, phone } from "../support.js";

/** So that `six` ships as a large game does, in five pieces. */
const asLarge = ["--whole-up-to", "1MB", "--piece-size", "20kB"];
const won = "#rules=six&white=a1,c2,e5&black=a5,b3,d3&white_in_hand=0&black_in_hand=0&to_move=white";

function exportTo(path, ...games) {
  morris("export", "site", ...games, ...asLarge, "-o", path);
  return path;
}

export function siteSuite(user, host) {
  let sites = 0;
  let justSix;
  /** It has a path of its own, and so a browser has nothing of it. By default it has just `six`. */
  const newSite = (t, ...games) => {
    const path = `class/${++sites}/`;
    const renew = (...args) => exportTo(path, ...args);
    if (games.length > 0) renew(...games);
    else cpSync(`${folder}/${(justSix ??= exportTo("class/six/", "six"))}`, `${folder}/${path}`, { recursive: true });
    const piecesOf = (name) =>
      dataIn(`file://${folder}/${path}index.html`)
        .games.find(({ rules }) => rules === name)
        .shipped.pieces.map(({ file }) => `/${path}${file}`);
    t.after(() => (host.meddle = () => false));
    return { url: `${host.url}/${path}`, renew, piecesOf };
  };
  const timesAsked = (paths) => paths.map((path) => host.asked.filter((asked) => asked === path).length);
  const download = async () => {
    await user.click("#download-button");
    await user.sees("#download-text", /knows who wins.*need the full database/);
    await user.settle();
  };
  const goOffline = () => (host.meddle = (_, response) => Boolean(response.destroy()));
  const keptKeys = () =>
    user.page.evaluate(async () => {
      const request = indexedDB.open(`morris site ${location.pathname}`);
      await new Promise((done) => (request.onsuccess = done));
      const keys = request.result.transaction("pieces").objectStore("pieces").getAllKeys();
      await new Promise((done) => (keys.onsuccess = done));
      const names = (await caches.keys()).filter((name) => name.includes(location.pathname));
      const { active, installing, waiting } = await navigator.serviceWorker.ready;
      const isSettled = active.state === "activated" && !installing && !waiting;
      return { pieces: keys.result.length, versions: isSettled ? names : [] };
    });
  /** Waits until the browser has just so many pieces and one version of the page, which it returns. */
  const keeps = async (pieces, earlier) => {
    for (let tries = 0; ; ++tries) {
      const kept = await keptKeys();
      if (kept.pieces === pieces && kept.versions.length === 1 && kept.versions[0] !== earlier) return kept.versions[0];
      assert.ok(tries < 200, JSON.stringify(kept));
      await user.page.waitForTimeout(100);
    }
  };

  test("a large game asks first, and until then friends and the lower levels play", async (t) => {
    const site = newSite(t);
    await user.visit(t, site.url, "#against=friend", phone);
    assert.match(await user.text("#download-text"), /need a download of 8\d(\.\d)? kB/);
    await user.play("a1 b2 a3 b3 a5 b2");
    assert.equal(await user.page.getAttribute("#hint", "aria-disabled"), "true");
    await user.choose("review");
    await user.sees("#review-summary", "Review needs the download.");
    assert.deepEqual([await user.texts(".badge"), await user.record()], [[], "a1 b2 a3 b3 a5xb2"]);
    await user.comeBack("#against=medium&moves=a1");
    await user.sees("#status", "Your move");
    await user.comeBack("#against=hard&moves=b2");
    await user.wait();
    assert.deepEqual([await user.text("#detail"), await user.record()], ["It waits for the download.", "b2"]);
    assert.deepEqual(timesAsked(site.piecesOf("six")), [0, 0, 0, 0, 0]);
    await download();
    await user.sees("#status", "Your move");
  });

  test("with it, Explore and Review show outcomes and Practise has puzzles, until it is removed", async (t) => {
    await user.visit(t, newSite(t).url, won);
    await download();
    assert.equal(await user.text("#detail"), "With best play: White wins.");
    assert.match(await user.text("#choices button"), /^\S+ win$/);
    await user.click("#choices li:last-child button");
    await user.choose("review");
    await user.sees("#mistakes", /White throws away the win. Better: /);
    await user.choose("practise");
    await user.press("Answer");
    assert.match(await user.text("#detail"), /^Play /);
    await user.press("Remove the download");
    await user.comeBack(won);
    assert.match(await user.text("#download-button"), /^Download/);
  });

  test("a download is paused, is broken off, meets damage, and each time goes on", async (t) => {
    const site = newSite(t);
    const pieces = site.piecesOf("six");
    await user.visit(t, site.url);
    host.meddle = (path) => path === pieces[1];
    await user.click("#download-button");
    await user.page.waitForFunction(() => document.querySelector("progress").value > 0.2);
    while (timesAsked(pieces)[1] === 0) await user.page.waitForTimeout(20);
    await user.press("Pause");
    await user.sees("#download-text", /^23% of/);
    assert.equal(await user.text("#download-failure"), "");
    for (const [piece, answer, cause] of [
      [2, (response) => response.destroy(), /cannot be reached/],
      [3, (response) => response.end("Please log in"), /arrived damaged/],
      [4, (response) => response.writeHead(404).end(), /lacks its file/],
    ]) {
      host.meddle = (path, response) => path === pieces[piece] && Boolean(answer(response));
      await user.press("Go on downloading");
      await user.sees("#download-failure", cause);
      await user.reload();
    }
    host.meddle = () => false;
    host.asked.length = 0;
    await download();
    assert.deepEqual(timesAsked(pieces), [0, 0, 0, 0, 1]);
  });

  test("after one visit it works offline, and a new export takes the place of the old", async (t) => {
    const site = newSite(t, "six", "three", "achi");
    const piecesIn = (...games) => games.flatMap(site.piecesOf);
    await user.visit(t, site.url);
    await download();
    const version = await keeps(piecesIn("six", "three", "achi").length);
    goOffline();
    await user.comeBack(won);
    assert.equal(await user.text("#detail"), "With best play: White wins.");
    await user.comeBack("#rules=three&moves=b1");
    assert.equal(await user.text("#detail"), "With best play: Black wins in 7 plies.");

    site.renew("tic-tac-toe", "six");
    host.meddle = () => false;
    host.asked.length = 0;
    await user.comeBack();
    assert.equal((await user.page.locator("#rules input").all()).length, 2);
    await keeps(piecesIn("tic-tac-toe", "six").length, version);
    assert.deepEqual(timesAsked(piecesIn("six")), [0, 0, 0, 0, 0]);
    goOffline();
    await user.comeBack("#rules=tic-tac-toe");
    assert.equal(await user.text("#detail"), "With best play: a draw.");
  });

  test("a browser that keeps nothing plays all the same, and says so", async (t) => {
    const site = newSite(t);
    await user.visit(t, site.url, won);
    await user.page.evaluate(() => (IDBObjectStore.prototype.put = null));
    await download();
    assert.match(await user.text("#download-text"), /will not keep it/);
    assert.equal(await user.text("#detail"), "With best play: White wins.");
  });
}
