// The npm package, packed and then installed away from the checkout.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { hostFolder } from "./static_host.js";
import { folder, launchBrowser, morris, program, save } from "./support.js";

const run = (command, ...args) => execFileSync(command, args, { cwd: folder, encoding: "utf8" });
const fileAt = (path) => fileURLToPath(new URL(path, import.meta.url));

save("package.json", '{"type": "module"}');
const archive = run("npm", "pack", "--silent", join(dirname(program), "wasm")).trim();
run("npm", "install", "--silent", "--offline", "--no-audit", `./${archive}`);
morris("export", "outcomes", "six", "-o", "six.outcomes");
const { openGame, shippedGames } = await import(save("api.js", 'export * from "morris";'));
const outcomes = readFileSync(join(folder, "six.outcomes"));

const manual = readFileSync(fileAt("../../docs/javascript.md"), "utf8");
const blocksIn = (language) =>
  [...manual.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"))].map(([, text]) => text);
/** A comment after each console.log shows what it prints. */
const shownIn = (text) => [...text.matchAll(/console.log.*\/\/ (.*)/g)].map(([, line]) => line);

test("the manual's examples print what they show in Node", () => {
  assert.equal(blocksIn("js").length, 2);
  for (const text of blocksIn("js")) {
    assert.deepEqual(run("node", save("example.js", text)).trim().split("\n"), shownIn(text));
  }
});

test("the manual's page runs in a browser", async (t) => {
  const [text] = blocksIn("html");
  const [host, browser] = await Promise.all([hostFolder(folder), launchBrowser()]);
  t.after(() => Promise.all([browser.close(), host.stop()]));
  save("index.html", text);
  const page = await browser.newPage();
  const logged = page.waitForEvent("console", (each) => each.type() === "log");
  await page.goto(host.url);
  assert.deepEqual([(await logged).text()], shownIn(text));
});

test("its types admit the first example, and refuse a slip", () => {
  const slip = '// @ts-expect-error\n(await openGame("six")).pick({}, { level: "harder" });';
  save("typed.ts", `${blocksIn("js")[0]}${slip}`);
  const options = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"];
  assert.equal(run(fileAt("node_modules/.bin/tsc"), ...options, "typed.ts"), "");
});

test("every shipped game has its rules, and a small one its values", async () => {
  const names = await shippedGames();
  assert.ok(names.includes("nine"));
  for (const name of names) {
    const game = await openGame(name);
    const moves = game.pick({}, { level: "easy" });
    const own = game.position({ moves });
    const { counts } = JSON.parse(morris("perft", name, "1", "--moves", moves, "--format", "json"));
    assert.equal(own.moves.length, counts[0], name);
    const best = game.rules.lacks ? null : JSON.parse(morris("best", name, "--moves", moves, "--format", "json"));
    assert.deepEqual([own.value, own.plies], [best?.value ?? null, best?.plies ?? null], name);
    game.close();
  }
});

test("rules may be changed or written, and a position set up", async () => {
  const jumping = await openGame("three", { set: { moving: "jump" } });
  const written = await openGame("mine", { text: 'based_on = "three"\r\nmoving = "jump"' });
  assert.equal(written.rules.fingerprint, jumping.rules.fingerprint);
  const six = await openGame("six", { outcomes: new Uint8Array(outcomes).buffer });
  const setUp = { white: ["a1", "c2", "e5"], black: ["a5", "b3", "d3"], white_in_hand: 0, black_in_hand: 0 };
  assert.equal(six.position({ ...setUp, to_move: "white" }).value, "win");
});

test("a ban is kept, and can be set up", async () => {
  const game = await openGame("morabaraba-tournament");
  const turn = { white_in_hand: 0, black_in_hand: 0, to_move: "white" };
  const men = { white: ["a1", "a4", "a7", "b2", "b6"], black: ["g1", "d2", "e3", "f4"], ...turn };
  const after = game.position({ ...men, moves: "a4-b4xd2 g1-g7" });
  assert.equal(after.white_barred, "b4-a4");
  const goesBack = (question) => JSON.stringify(game.position(question).moves).includes("b4-a4");
  const again = { white: after.white, black: after.black, ...turn };
  assert.deepEqual([goesBack(again), goesBack({ ...again, white_barred: "b4-a4" })], [true, false]);
  assert.throws(() => game.position({ ...men, moves: "a4-b4xd2 g1-g7 b4-a4xe3" }), /just come from the mill/);
});

test("bad input throws its cause", async () => {
  await assert.rejects(openGame("nien"), /did you mean 'nine'/);
  await assert.rejects(openGame("three", { set: { moving: "fly" } }), /moving/);
  await assert.rejects(openGame("mine", { text: "men = " }), /mine:1/);
  await assert.rejects(openGame("five", { outcomes }), /holds the outcomes of 'six'/);
  await assert.rejects(openGame("six", { outcomes: outcomes.subarray(0, 5000) }), /damaged/);
  await assert.rejects(openGame("six", { outcomes: "six.outcomes" }), /bytes of a file/);
  const nine = await openGame("nine");
  assert.throws(() => nine.pick(), /needs the file of outcomes/);
  assert.throws(() => nine.position({ moves: "a1 a1" }), /move 2 is not legal: a1 is occupied/);
  assert.throws(() => nine.position({ move: "a1" }), /did you mean 'moves'/);
  assert.throws(() => nine.position("a1"), /is an object/);
  nine.close();
  assert.throws(() => nine.position(), /closed/);
});
