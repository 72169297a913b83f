// On a small screen the board keeps its place, and comes into view when it changes.
import assert from "node:assert/strict";
import { test } from "node:test";

import { phone } from "../support.js";
import { placed } from "./jobs.js";

export function phoneSuite(user, open) {
  const isInView = async (selector) => (await user.placeOf(selector)).isInView;

  test("the board stays where it is while warnings come and go, and no word breaks", async (t) => {
    await open(t, `#against=friend&moves=${placed}`, phone);
    const tops = new Set([(await user.placeOf("#board")).top]);
    for (const move of "c3-c2 a3-a2 c2-c3 a2-a3 c3-c2 b2-a2 c2-c3 b1".split(" ")) {
      await user.play(move);
      tops.add((await user.placeOf("#board")).top);
    }
    // The next move can repeat a position for the last time, though this one is new.
    assert.equal(await user.text("#notes"), "a2-b2 would draw the game by repetition.");
    assert.ok((await isInView("#notes")) && (await isInView("#board")));
    const heights = await user.page.locator("#against label").evaluateAll((all) => all.map((one) => one.offsetHeight));
    assert.ok(Math.max(...heights) < 48, String(heights));
    await user.play("a2-b2");
    assert.equal(await user.text("#status"), "Draw by repetition: the position has occurred 3 times");
    assert.equal(tops.add((await user.placeOf("#board")).top).size, 1);
  });

  test("whatever changes the board brings it onto the screen", async (t) => {
    await open(t, "#rules=three&moves=b1,a1,b2&review=1", phone);
    for (const target of ["#mistakes button", "#record button", "#new-game", "#set-up"]) {
      await user.page
        .locator(target)
        .first()
        .evaluate((element) => element.scrollIntoView());
      assert.ok(!(await isInView("#board")), target);
      await user.click(target);
      assert.ok((await isInView("#board")) && (await isInView("#status")), target);
    }
  });

  test("a puzzle's task, board and buttons are on one screen", async (t) => {
    const areAllInView = async () =>
      (await Promise.all(["#status", "#board", "#next-puzzle"].map(isInView))).every(Boolean);
    await open(t, "#rules=three&practise=win", phone);
    assert.ok(await areAllInView());
    await user.page.locator("#drill").evaluate((element) => element.scrollIntoView());
    await user.select("#drill", "win-hard");
    assert.ok(await areAllInView());
  });
}
