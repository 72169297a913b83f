// The games with mills, which the server and a site have.
import assert from "node:assert/strict";
import { test } from "node:test";

import { morris, phone, saveRules, serve } from "../support.js";

export function capturingSuite(user, pageFor) {
  const files = {
    small: saveRules("small.toml", 'based_on = "nine"\nmen = 3\n'),
    barred: saveRules("barred.toml", 'based_on = "five"\nmill_to_mill = "no_return"\nendgame_limit = 6\n'),
    double: saveRules("double.toml", 'based_on = "five"\ndouble_mill = "takes_two"\n'),
  };
  let url;
  const open = async (t, fields, size) => {
    url ??= await pageFor(...Object.values(files), "five");
    await user.visit(t, url, `#${new URLSearchParams(fields)}`, size);
  };

  test("a ban is shown, refuses its step, and goes into a set-up and its link", async (t) => {
    const men = { white: "a1,a3,a5,b2,b4", black: "c4,d2,d3,e1,e5", white_in_hand: 0, black_in_hand: 0 };
    await open(t, { rules: files.barred, against: "friend", ...men, to_move: "white", moves: "a3-b3xd2 e1-e3" });
    assert.match(await user.text("#notes"), /White may not play b3-a3/);
    assert.equal(await user.page.getAttribute(".ban", "data-step"), "b3-a3");
    await user.play("b3");
    assert.match(await user.text("#refusal"), /has just come from the mill on a3/);
    await user.choose("explore");
    await user.click("#set-up");
    await user.click("#setup-done");
    assert.match(await user.hash(), /white_barred=b3-a3/);
    await user.reload();
    assert.doesNotMatch((await user.texts("#choices button")).join(), /b3-a3/);
  });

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
    assert.match(await user.record(), / a1xb2xd4$/);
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
    assert.equal(await user.text("#status"), "Solved");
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

  test("Explore names the natural reply that loses, and the plies to a capture", async (t) => {
    const best = (...args) => JSON.parse(morris("best", "five", ...args, "--format", "json"));
    const [{ losing_replies, replies, estimate }] = best("--moves", "a1 b2 a3").moves;
    await open(t, { rules: "five", moves: "a1 b2 a3" });
    const trap = `${losing_replies} of ${replies} replies lose; the natural ${estimate.trap} loses in`;
    assert.ok((await user.text("#choices small")).startsWith(trap), await user.text("#choices small"));
    const start = { white: "a1,c2,e5", black: "a5,b3,d3", white_in_hand: 0, black_in_hand: 0, to_move: "white" };
    await open(t, { rules: "five", ...start });
    assert.equal(await user.text("#choices small"), "5 plies to a capture");
    await open(t, { rules: "five", ...start, clock: 96 });
    assert.match(await user.text("#detail"), /a draw. But for the move limit, White would win/);
  });

  test("a set-up keeps the clock, which can be set", async (t) => {
    const start = { white: "a1,c2,e5", black: "a5,b3,d3", white_in_hand: 0, black_in_hand: 0, to_move: "white" };
    await open(t, { rules: "five", ...start, clock: 96 }, phone);
    await user.press("Set up a position");
    await user.press("Done");
    assert.match(await user.hash(), /&clock=96$/);
    await user.press("Set up a position");
    await user.page.focus("#clock");
    await user.type("ArrowDown");
    await user.press("Done");
    assert.match(await user.text("#detail"), /White wins in 5 plies/);
  });

  test("a man is won in a puzzle, against the finder's defence", async (t) => {
    const server = await serve();
    t.after(server.stop);
    const ask = async (route) => (await fetch(`${server.url}/api/${route}`)).json();
    let puzzle;
    for (let seed = 1; !puzzle?.task.text.includes("a man"); ++seed) {
      const { start } = await ask(`puzzle?rules=five&drill=win-medium&seed=${seed}`);
      puzzle = { start, ...(await ask(`task?rules=five&${new URLSearchParams(start)}`)) };
    }
    await open(t, { rules: "five", ...puzzle.start, practise: "win-medium" }, phone);
    assert.match(await user.text("#status"), /to move and win a man in three moves/);
    for (const [ply, move] of puzzle.task.lines[0].entries()) {
      await (ply % 2 === 0 ? user.play(move) : user.sees("#detail", "Your move"));
    }
    assert.deepEqual([await user.text("#status"), await user.record()], ["Solved", puzzle.task.lines[0].join(" ")]);
  });
}
