// No work is lost, and no record is changed by looking at it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { phone } from "../support.js";
import { placed } from "./jobs.js";

const won = '[White "Ada"]\n[Black "Bo"]\n[Date "2026.01.02"]\n[Result "0-1"]\n\n1. b1?! {A side} b2 $1 2. a1 0-1\n';
const lost = "#rules=three-no-ban&against=hard&as=black&moves=b2,a1,c2,a2,a3";

export function recordsSuite(user, open) {
  const lines = async () => [await user.record(), await user.record("#side-lines")];

  test("the games and the choice of game are there on the next visit", async (t) => {
    await open(t, "", phone);
    await user.choose("friend");
    await user.choose("alquerque");
    await user.play("b2 a1");
    await user.comeBack();
    assert.deepEqual(
      [await user.hash(), await user.record()],
      ["#rules=alquerque&moves=b2,a1&against=friend", "b2 a1"],
    );
    await user.press("New game");
    await user.comeBack();
    assert.equal(await user.hash(), "#rules=alquerque&against=friend");
    assert.match(await user.text("#games"), /^Two players, unfinished Alfonso.* 20\d\d, .* b2 a1$/);
  });

  test("a file is saved with all its games, comments and marks, and a new side line", async (t) => {
    await open(t, "#rules=three");
    await user.openFile("three.pgn", `${won}\n1. c3 {Safe} *\n\n1. a1! *`);
    await user.press("Start");
    await user.press("Forward");
    assert.equal(await user.text("#comments"), "A side");
    await user.play("c3");
    await user.unfold("#annotations");
    await user.page.fill("#comment", "Mine <b>");
    const pgn = await user.saved();
    assert.match(
      pgn,
      /1\. b1\?! \{A side\} 1\.\.\. b2 \$1 \(1\.\.\. c3 \{Mine <b>\}\) 2\. a1 0-1.*c3 \{Safe\}.*a1! \*/,
    );
    if (process.env.BROWSER === "firefox") return;
    const [download] = await Promise.all([user.page.waitForEvent("download"), user.press("Save PGN")]);
    assert.equal(readFileSync(await download.path(), "utf8").replace(/\s+/g, " "), pgn);
  });

  test("the browser's Back changes the view, and never the game", async (t) => {
    await open(t, "#rules=three");
    await user.play("a1 b2 c3");
    await user.press("Back");
    await user.play("c1 b1");
    await user.go(-2);
    await user.go(-2);
    assert.deepEqual([await user.page.locator(".man").count(), ...(await lines())], [2, "a1 b2 c3", "c1 b1"]);
    assert.match(await user.saved(), /1\. a1 b2 2\. c3 \(2\. c1 b1\) \*/);
  });

  test("a game is saved under its own rules, and a move under others starts another", async (t) => {
    await open(t, "#rules=three-no-ban");
    await user.play("b2 a1");
    await user.choose("three");
    assert.match(await user.saved(), /Rules "three-no-ban".*1\. b2 a1 \*/);
    await user.play("c3");
    assert.match(await user.saved("all"), /Rules "three".*1\. c3 \*.*Rules "three-no-ban".*1\. b2 a1 \*/);
  });

  test("two files of 150 games drop nothing, and a file that is opened again is kept once", async (t) => {
    const fileOf = (name) => Array.from({ length: 150 }, (_, at) => `[White "${name} ${at}"]\n\n1. a1 *\n`).join("\n");
    await open(t, "#rules=three");
    await user.play("c3");
    for (const name of ["one", "two", "one"]) await user.openFile(`${name}.pgn`, fileOf(name));
    await user.comeBack();
    assert.equal(await user.page.locator("#games button").count(), 301);
    assert.match(await user.saved("all"), /"two 0".*"two 149".*"one 0".*"one 149".*1\. c3/);
    await user.choose("file");
    await user.press("Remove");
    assert.equal(await user.page.locator("#games button").count(), 151);
  });

  test("a set-up outlasts a change of rules", async (t) => {
    await open(t, "#rules=three");
    await user.press("Set up a position");
    await user.play("b1 a1 a1");
    await user.choose("alquerque");
    await user.press("Done");
    assert.match(await user.hash(), /^#rules=alquerque&white=b1&black=a1&/);
  });

  test("a file that is not UTF-8 is refused, with the cause", async (t) => {
    await open(t, "#rules=three");
    await user.openFile("latin.pgn", Buffer.from('[White "Zoë"]\n\n1. a1 *', "latin1"));
    await user.sees("#transfer-said", "latin.pgn was not opened, since it is not UTF-8");
    assert.equal(await user.record(), "");
  });

  test("a game with a mistyped move opens as far as it goes, and keeps the rest", async (t) => {
    await open(t, "#rules=three");
    await user.paste(`${placed} c3-c2 a3-z9 {Then} c2-c3`);
    assert.equal(await user.page.locator("#record button").count(), 7);
    assert.match(await user.text("#notes"), /^Move 4, .a3-z9. by Black, is illegal/);
    assert.match(await user.saved(), /4\. c3-c2 \{Not read: a3-z9 \(Then\) c2-c3\} \*/);
  });

  test("an opened game stays as it was played", async (t) => {
    await open(t, "#rules=three");
    await user.paste(won);
    await user.choose("explore");
    await user.press("Best move");
    await user.press("Best move");
    await user.click("#record button");
    await user.choose("play");
    await user.choose("friend");
    await user.play("c3");
    assert.equal(await user.record(), "b1?! b2! a1");
    assert.match(await user.saved(), /Ada.*Bo.*0-1.* b2 \$1 \(1\.\.\. c3\) 2\. a1 \(2\. a1 \S+ 3\. \S+\) 0-1/);
  });

  test("a finished game keeps its result, its level and its colours", async (t) => {
    await open(t, lost);
    await user.play("b1");
    await user.sees("#status", "The computer wins");
    await user.choose("white");
    await user.choose("easy");
    assert.equal(await user.text("#status"), "The computer wins");
    await user.press("New game");
    await user.click("#games button");
    assert.equal(await user.chosen(), "hard black");
    assert.match(await user.text("#games"), /^morris \(hard\) against You, 1-0/);
  });

  test("a look at an earlier move costs neither the colour nor the opponent", async (t) => {
    await open(t, "#rules=three&against=hard&as=white&moves=a1,b2");
    await user.click("#record button");
    await user.choose("explore");
    await user.choose("play");
    await user.wait();
    assert.deepEqual(await lines(), ["a1 b2", ""]);
    await user.choose("explore");
    await user.press("New game");
    assert.equal(await user.hash(), "#rules=three&against=hard&as=white");
    await open(t, "#rules=three&moves=a1");
    await user.choose("play");
    await user.press("New game");
    assert.equal(await user.text("#status"), "Your move, as White");
  });

  test("the address of a side line holds the game too", async (t) => {
    await open(t, "#rules=three&moves=a1,b2,c3&ply=1");
    await user.play("c1 b2");
    await user.press("Back");
    await open(t, await user.hash());
    assert.deepEqual([...(await lines()), await user.text("[aria-current=true]")], ["a1 b2 c3", "c1 b2", "c1"]);
  });

  test("the computer waits in the middle of a linked game", async (t) => {
    await open(t, `#rules=three&moves=${placed}&ply=5&against=hard&as=white`);
    await user.wait();
    assert.deepEqual([await user.text("#detail"), ...(await lines())], ["It waits until you let it move.", placed, ""]);
  });

  test("the list has only games that were played or opened, in a steady order", async (t) => {
    await open(t, "#rules=three");
    await user.paste(won);
    await user.press("New game");
    await user.choose("explore");
    await user.play("c3");
    const list = await user.texts("#games button");
    assert.match(list.join("|"), /^Analysis, unfinished .* c3\|Ada against Bo, 0-1 Three Men's Morris, 2026.01.02 b1/);
    await user.select("#claim", "side-loses");
    await user.click("#evidence button");
    await user.choose("practise");
    assert.ok(await user.page.locator("#games").isHidden());
    await user.comeBack("#rules=three&moves=a3");
    await user.click("#games button >> nth=1");
    assert.deepEqual(await user.texts("#games button"), list);
  });
}
