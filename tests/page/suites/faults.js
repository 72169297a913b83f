// One test or two for each way in which a page can let its user down.
import assert from "node:assert/strict";
import { test } from "node:test";

import { phone } from "../support.js";
import { placed } from "./jobs.js";

export function faultsSuite(user, open) {
  test("looking around loses nothing", async (t) => {
    await open(t, `#against=friend&moves=${placed}`);
    await user.click("#record button >> nth=1");
    await user.choose("play");
    await user.choose("three-no-ban");
    assert.equal(await user.record(), placed);
    await user.play("b3");
    assert.equal(await user.record("#side-lines"), "c3 a3 c1 b1");
    await user.press("New game");
    await user.reload();
    await user.click("#earlier button");
    assert.deepEqual([await user.record(), await user.record("#side-lines")], ["a1 b2 b3", "c3 a3 c1 b1"]);
  });

  test("Back and Forward restore earlier views, and Best move follows the line", async (t) => {
    await open(t, "#rules=three&moves=a1,b2&claim=corner-is-safe");
    await user.click("#evidence button");
    const line = await user.record();
    for (let step = 0; step < 6; ++step) await user.press("Best move");
    assert.deepEqual([await user.record(), await user.record("#side-lines")], [line, ""]);
    await user.go(-7);
    assert.equal(await user.record(), "a1 b2");
    await user.go(1);
    assert.equal(await user.record(), line);
  });

  test("level, colour and theme are kept, and the link is copied", async (t) => {
    await open(t, "#rules=three&moves=a1&against=hard&as=black");
    await user.press("Dark");
    await user.press("Link to this position");
    await user.sees("#link-said", /^Link copied|#rules=three&moves=a1$/);
    await user.choose("explore");
    await user.reload();
    await user.choose("play");
    await user.wait();
    assert.deepEqual([await user.chosen(), await user.record()], ["hard black", "a1"]);
    assert.equal(await user.page.getAttribute("html", "data-theme"), "dark");
  });

  test("the computer makes no move for the user", async (t) => {
    await open(t, "#rules=three&moves=a1");
    await user.choose("play");
    assert.equal(await user.text("#status"), "Your move, as Black");
    await user.choose("white");
    await user.wait();
    assert.equal(await user.record(), "a1");
    await user.press("Let the computer move");
    await user.sees("#status", "Your move, as White");
  });

  test("a refusal has its reason", async (t) => {
    const refusal = () => user.text("#refusal[role=alert]");
    await open(t, "#against=friend");
    await user.play("b2");
    assert.equal(await refusal(), "The first man may not go on b2.");
    await user.play("a1 b2 a1");
    assert.equal(await refusal(), "White has 2 men still to place.");
    await user.play("c3 a3 c1 b1 a1 c2");
    assert.equal(await refusal(), "a1 is not joined to c2.");
    await user.drag("c1", "b1");
    assert.equal(await refusal(), "b1 is occupied.");
    await user.play("a1-a2");
    assert.equal(await refusal(), "");
    await user.click("#record button");
    await user.choose("alquerque");
    assert.match(await user.text("#notes"), /^Under these rules move 7, a1-a2, is not legal: the game is over/);
  });

  test("a bad link is named, until the user acts", async (t) => {
    await open(t, "#rule=alquerque&moves=b1");
    assert.match(await user.text("#notes"), /field “rule”.*did you mean “rules”.*under Three Men's Morris/);
    await open(t, "#rules=chess&ply=9&claim=none");
    assert.match(await user.text("#notes"), /rules “chess”.*ply “9”.*claim “none”/);
    await open(t, "#rules=three&moves=a1,b9,c3&against=hard");
    await user.sees("#status", "Your move");
    assert.match(await user.text("#notes"), /move 2, b9, is not legal: .*b9/);
    await user.press("Hint");
    assert.equal(await user.text("#notes"), "");
  });

  test("arrows step through the game, and the focus stays on the board", async (t) => {
    await open(t, `#against=friend&moves=${placed}&ply=1`);
    for (const value of ["explore", "three-no-ban"]) {
      await user.choose(value);
      await user.type("ArrowRight");
    }
    await user.play("a3");
    await user.type("ArrowRight");
    assert.equal(await user.hash(), `#rules=three-no-ban&moves=${placed.replaceAll(" ", ",")}&ply=5`);
    await user.choose("play");
    await user.press("Hint");
    await user.page.focus("#choices button");
    await user.type("Enter");
    const focused = await user.page.evaluate(() => document.activeElement.getAttribute("aria-label"));
    assert.match(focused, /just played/);
  });

  test("on a phone, warnings stand by the status, and no word breaks", async (t) => {
    // The next move can repeat a position for the last time, though this one is new.
    await open(t, `#against=friend&moves=${placed} c3-c2 a3-a2 c2-c3 a2-a3 c3-c2 b2-a2 c2-c3`, phone);
    assert.equal(await user.text("#notes"), "a2-b2 would draw the game by repetition.");
    const [notes, board] = await Promise.all(["#notes", "#board"].map((id) => user.page.locator(id).boundingBox()));
    assert.ok(notes.y + notes.height <= board.y && board.y < phone.height / 2 + 40);
    const heights = await user.page.locator("#against label").evaluateAll((all) => all.map((one) => one.offsetHeight));
    assert.ok(Math.max(...heights) < 48, String(heights));
    await user.play("a2-b2");
    assert.equal(await user.text("#status"), "Draw by repetition: the position has occurred 3 times");
  });

  test("a win that the opponent can repeat his way out of is a draw, and a mistake", async (t) => {
    await open(t, "#moves=b3 b1 a2 c1 a1 c2 b3-b2 c2-c3 b2-b3 c3-c2 a1-b2&ply=10");
    assert.deepEqual(await user.texts('#choices button:has-text("a1-b2")'), ["a1-b2 draw"]);
    await user.choose("review");
    await user.sees("#mistakes", /a1-b2\? White throws away the win. Better: b3-a3\.$/);
  });

  test("the words are the reader's", async (t) => {
    await open(t, "#rules=three-no-ban&moves=b2,a1,c2,a2,a3&claim=alfonso-line");
    await user.sees("#evidence", "If men stay: false");
    await user.sees("#evidence", "If men slide: true");
    await user.sees("#rules label:has(input[value=three])", "White wins in 4 plies");
    assert.equal(await user.text("option[value=box-in]"), "You can win by leaving the opponent no move.");
    await open(t, "#rules=three&moves=a1,b1,c1,a2,b2,b3,b2-c2&claim=mind-the-point-you-leave");
    await user.sees("#comments", "After it: Black wins in 1 ply.");
    assert.equal(await user.text("#detail"), "With best play: Black wins in 1 ply.");
    await open(t, "#against=easy&moves=a1,b1,a2,c1");
    await user.play("a3");
    assert.equal(await user.text("#status"), "You win");
  });
}
