// Rules that only some games have.
import assert from "node:assert/strict";
import { test } from "node:test";

import { saveRules } from "../support.js";
import { placed } from "./jobs.js";

const title = `</script><!--<script>"a" 'b' &amp; <img src=x onerror=alert(1)> /* script */ $& \\`;

export function rulesSuite(user, pageFor) {
  const files = {
    odd: saveRules("odd & #1.toml", `based_on = "three"\ntitle = ${JSON.stringify(title)}\nmove_limit = 2\n`),
    passing: saveRules("passing.toml", 'based_on = "achi"\nblocked = "passes"\n'),
    mixed: saveRules("mixed.toml", 'based_on = "three"\nplace_or_move = true\nblack_men = 2\n'),
    hurried: saveRules("hurried.toml", 'based_on = "three"\nplace_or_move = true\nmove_limit = 3\n'),
  };
  let url;
  const open = async (t, rules, moves = "") => {
    url ??= await pageFor(...Object.values(files), "tant-fant", "rota", "three-no-ban", "achi");
    await user.visit(t, url, `#${new URLSearchParams({ rules, against: "friend", moves })}`);
  };

  test("a title with markup and quotes stays text", async (t) => {
    await open(t, files.odd);
    await user.reload();
    assert.equal(await user.text("h1"), title);
    assert.equal(await user.page.locator("img").count(), 0);
  });

  test("the move limit draws after a warning, but a win on its last ply counts", async (t) => {
    await open(t, files.odd, `${placed} a1-a2`);
    assert.equal(await user.text("#notes"), "The move limit draws the game in 1 ply.");
    await user.play("b2-c2");
    assert.match(await user.text("#status"), /^Draw by the move limit: 2 plies/);
    await user.press("Take back");
    await user.play("a3-b3");
    assert.match(await user.text("#status"), /^Black wins/);
  });

  test("a length that the move limit may stretch is a lower bound", async (t) => {
    await open(t, files.hurried, "b1");
    await user.choose("explore");
    assert.match(await user.label("b2"), /^b2, empty, place here, draw, a win but for the move limit/);
    assert.match(await user.text("#detail"), /But for the move limit, Black would win/);
    assert.equal(await user.label("a2"), "a2, empty, place here, loss in 10 plies or more");
    assert.equal(await user.text('[data-move="a2"]'), "loss ≥10");
    assert.ok(await user.page.locator("#bound-legend").isVisible());
    await user.play("a2");
    assert.equal(await user.text("#detail"), "With best play: White wins in 9 plies or more.");
  });

  test("joins that are in no line look so, and the words say it", async (t) => {
    await open(t, "rota");
    assert.deepEqual([await user.page.locator(".join").count(), await user.page.locator(".link").count()], [16, 8]);
    assert.match(await user.text("#how-to-play"), /Three in a solid line wins. Dotted joins are only for moving/);
  });

  test("under other rules the moves stay as far as they are legal, and the rest is said", async (t) => {
    await open(t, "three-no-ban", `${placed} a1-a2`);
    await user.select("#game", "achi");
    assert.equal(await user.page.locator(".man").count(), 6);
    assert.match(await user.text("#notes"), /stops at move 4, a1-a2 by White: White has 1 man still to place/);
  });

  test("Practise stays in the game, and offers only drills that have positions", async (t) => {
    await open(t, "achi");
    await user.choose("practise");
    await user.sees("#drill", "Easy: find the win");
    assert.doesNotMatch(await user.text("#drill"), /defence/);
    await user.select("#game", "rota");
    await user.select("#drill", "draw");
    await user.select("#game", "achi");
    assert.match(await user.hash(), /^#rules=achi&.*practise=win-easy/);
  });

  test("men start on the board, and a home row wins only for the other side", async (t) => {
    await open(t, "tant-fant");
    await user.play("a1-a2 c3-c2 a2-a1");
    assert.equal(await user.text("#status"), "Black to move");
  });

  test("a side with no move passes by a button", async (t) => {
    await open(t, files.passing, "a1 b1 c1 b2 a2 a3 c2");
    assert.ok(await user.page.locator("#pass").isHidden());
    await user.play("c3 a1");
    assert.equal(await user.text("#refusal"), "White has no move, and must pass.");
    await user.press("Pass");
    await user.play("c3-b3");
    assert.match(await user.record(), /pass c3-b3$/);
  });

  test("a side may move a man while it has others to place", async (t) => {
    await open(t, files.mixed);
    await user.play("a1 c3 a1-b2 c1");
    assert.equal(await user.text("#hands"), "White: 2 in hand Black: all placed ");
  });
}
