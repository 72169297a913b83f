// The browser's storage: shared with other tabs, full, or refused.
import assert from "node:assert/strict";
import { test } from "node:test";

import { User } from "../support.js";

export function storageSuite(user, open) {
  const anotherTab = async (t, script = () => {}) => {
    const other = Object.assign(new User(await user.page.context().newPage()), { url: user.url });
    t.after(() => other.page.close());
    await other.page.addInitScript(script);
    await other.comeBack();
    return other;
  };

  test("two tabs do not overwrite each other", async (t) => {
    await open(t, "#rules=three");
    await user.play("a1 b2");
    const other = await anotherTab(t);
    await other.press("Back");
    await other.play("c3");
    await user.page.bringToFront();
    await user.sees("#side-lines", "c3");
    await user.play("c1");
    await other.page.bringToFront();
    await other.press("New game");
    await other.play("b1");
    await user.page.bringToFront();
    await user.sees("#games", "b1");
    await user.comeBack();
    assert.match(await user.saved("all"), /1\. b1 \*.*1\. a1 b2 \(1\.\.\. c3\) 2\. c1 \*/);
  });

  test("a full storage is said, and what waits is stored once there is room", async (t) => {
    await open(t, "#rules=three");
    await user.paste(`1. a1 {${"long ".repeat(400)}} *`);
    await user.press("New game");
    await user.choose("explore");
    await user.page.evaluate(() => {
      for (let size = 1 << 22, key = 0; size >= 1; ++key) {
        try {
          localStorage.setItem(key, "x".repeat(size));
        } catch {
          size >>= 1;
        }
      }
    });
    await user.play("c3");
    assert.match(await user.text("#notes"), /storage is full/);
    assert.match(await user.saved("all"), /1\. c3.*1\. a1/);
    await user.click("#games button >> nth=1");
    await user.press("Remove");
    assert.equal(await user.text("#notes"), "");
    await user.comeBack();
    assert.match(await user.text("#games"), /^Analysis.* c3$/);
  });

  test("a refused storage is said, and the page works on", async (t) => {
    await open(t);
    const other = await anotherTab(t, () => {
      const refuse = () => {
        throw new DOMException("Access is denied", "SecurityError");
      };
      Object.defineProperty(window, "localStorage", { get: refuse });
    });
    assert.match(await other.text("#notes"), /refuses storage/);
    await other.choose("friend");
    await other.play("a1 b2");
    await other.press("New game");
    assert.match(await other.saved("all"), /1\. a1 b2 \*/);
    assert.deepEqual(other.faults, []);
  });

  test("what a later version stored is counted, and left alone", async (t) => {
    await open(t, "#rules=three");
    await user.page.evaluate(() => localStorage.setItem("morris game 1", '{"format":3}'));
    await user.comeBack();
    await user.play("a1");
    assert.match(await user.text("#games-advice"), /^1 stored game cannot be read/);
    assert.equal(await user.page.evaluate(() => localStorage.getItem("morris game 1")), '{"format":3}');
  });
}
