// What only the server has: games that are not solved yet, and times when it is away.
import assert from "node:assert/strict";
import { test } from "node:test";

import { databases, phone, saveRules, serve } from "../support.js";

export function servedSuite(user, pageFor) {
  const small = saveRules("small.toml", 'based_on = "nine"\nmen = 3\n');
  let url;
  const open = async (t, fields, size) =>
    user.visit(t, (url ??= await pageFor(small)), `#${new URLSearchParams(fields)}`, size);

  test("a game that is not solved shows the command and its cost", async (t) => {
    await open(t, { rules: "nine" }, phone);
    assert.match(await user.text("#unsolved"), /morris solve nine --db .*GB of memory/s);
    await user.press("It is done");
    assert.equal(await user.text("#notes"), "Its database is not there yet.");
    assert.ok((await user.placeOf("#ready-games")).isInView);
    await user.press("Play Six Men's Morris");
    await user.play("a1");
    assert.equal(await user.record(), "a1");
  });

  test("a game keeps its rules through the list of games, also past one that is not solved", async (t) => {
    await open(t, { rules: "five", against: "friend", moves: "a1 b2" });
    await user.play("a3");
    await user.select("#game", "six");
    assert.equal(await user.page.locator(".man").count(), 3);
    await open(t, { rules: small, against: "friend" });
    await user.play("d6 f4");
    await user.select("#game", "nine-alfonso");
    assert.match(await user.saved(), /small.toml"\] .* 1. d6 f4 \*/);
    await user.select("#game", "rota");
    await user.click("#games button");
    assert.deepEqual([await user.text("#status"), await user.record()], ["White to move", "d6 f4"]);
  });

  test("while the server is away the men stay and the game can be saved, and then play goes on", async (t) => {
    const first = await serve(["five"]);
    await user.visit(t, `${first.url}/`, "#against=friend&moves=a1,b2");
    await first.stop();
    await user.play("a3 c1");
    assert.match(await user.text("#notes"), /server does not answer/);
    assert.equal(await user.page.locator(".man").count(), 2);
    assert.match(await user.saved(), /1. a1 b2 \*/);
    t.after((await serve(["five"], databases, new URL(first.url).port)).stop);
    await user.sees("#record", "a3");
    assert.deepEqual([await user.record(), await user.text("#notes")], ["a1 b2 a3", ""]);
  });
}
