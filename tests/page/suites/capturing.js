// The games that only the server has: those with mills, and those that are not solved yet.
import assert from "node:assert/strict";
import { test } from "node:test";

import { morris, phone, save } from "../support.js";

export function capturingSuite(user, pageFor) {
  const files = {
    small: save("small.toml", 'based_on = "nine"\nmen = 3\n'),
    double: save("double.toml", 'based_on = "five"\ndouble_mill = "takes_two"\n'),
  };
  let url;
  const open = async (t, fields, size) => {
    url ??= await pageFor(...Object.values(files));
    await user.visit(t, url, `#${new URLSearchParams(fields)}`, size);
  };

  test("a mill takes a man, on a phone", async (t) => {
    await open(t, { rules: "five", against: "friend", moves: "a1 b2 a3 b3" }, phone);
    await user.play("a5 c1");
    assert.equal(await user.text("#status"), "A mill: White takes a man");
    assert.equal(await user.text("#refusal"), "The mill takes one of Black's men.");
    await user.reload();
    assert.equal(await user.label("b2"), "b2, Black man, can be taken");
    await user.play("b2");
    assert.equal(await user.record(), "a1 b2 a3 b3 a5xb2");
    assert.equal(await user.label("b2"), "b2, empty, just taken, place here");
    assert.equal(await user.text("#hands"), "White: 2 in hand Black: 3 in hand, 1 lost ");
    assert.equal(await user.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), true);
  });

  test("two mills take two men, one by one, each with its value", async (t) => {
    await open(t, { rules: files.double, moves: "a3 b2 a5 b3 c1 d4 e1 d3" });
    await user.play("a1");
    assert.equal(await user.page.locator('[data-move^="x"]').count(), 4);
    await user.play("d4");
    assert.equal(await user.page.locator('[data-move^="x"]').count(), 3);
    await user.play("b2");
    assert.match(await user.record(), / a1xd4xb2$/);
  });

  test("a FEN goes in and out, and three men fly", async (t) => {
    const fen = morris("best", files.small, "--moves", "a1 b2 d1 c3 g4 e5", "--format", "fen").trim();
    await open(t, { rules: files.small });
    await user.press("Open or save a game");
    await user.page.fill("#text", ` ${fen}\n`);
    await user.press("Open this text");
    assert.equal(await user.text("#hands"), "White: all placed, flying Black: all placed, flying ");
    await user.drag("g4", "a7");
    await user.press("Copy FEN");
    const next = morris("best", files.small, "--fen", fen, "--moves", "g4-a7", "--format", "fen");
    assert.deepEqual((await user.page.inputValue("#text")).split(" ").slice(0, 7), next.split(" ").slice(0, 7));
  });

  test("an endgame is won against the computer's defence", async (t) => {
    const start = { white: "a1,c2,e5", black: "a5,b3,d3", white_in_hand: 0, black_in_hand: 0, to_move: "white" };
    await open(t, { rules: "five", ...start, practise: "3,3" });
    for (let turn = 0; turn < 3; ++turn) {
      await user.sees("#detail", /ringed man/);
      await user.press("Hint");
      await user.click("#choices button");
    }
    assert.equal(await user.text("#status"), "You win");
    await user.select("#drill", "5,3");
    assert.equal(await user.page.locator(".man").count(), 8);
  });

  test("an undecided value is shown with its reason and remedy, and blames nobody", async (t) => {
    const hasty = await pageFor(files.small, "--set", "repetitions=2", "--search-limit", "1");
    const start = { white: "a7,b4,c3", black: "a1,a4,b2", white_in_hand: 0, black_in_hand: 0, to_move: "white" };
    await user.visit(t, hasty, `#${new URLSearchParams({ ...start, moves: "c3-d7" })}`);
    assert.equal(await user.text("#detail"), "With best play: a loss or draw for Black.");
    assert.match(await user.text("#doubts"), /undecided because the search for repetitions .*--search-limit/);
    assert.equal(await user.text("#choices button"), "b2-g7 loss or draw");
    assert.equal(await user.text('[data-move="b2-g7"]'), "−?");
    await user.choose("review");
    await user.sees("#review-summary", /No move changed the outcome.*undecided/);
    await user.visit(t, hasty, `#${new URLSearchParams({ ...start, moves: "c3-d7", practise: "win" })}`);
    assert.equal(await user.text("#status"), "The value is undecided");
    assert.match(await user.text("#doubts"), /--search-limit/);
  });

  test("a game that is not solved shows the command and its cost", async (t) => {
    await open(t, { rules: "nine" }, phone);
    assert.match(await user.text("#unsolved"), /morris solve nine --db .*GB of memory/s);
    await user.press("It is done");
    assert.equal(await user.text("#notes"), "Its database is not there yet.");
    await user.select("#game", "five");
    await user.play("a1");
    assert.equal(await user.record(), "a1");
  });
}
