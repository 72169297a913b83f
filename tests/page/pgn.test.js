// The file's own reader and writer of games, against the program's.
import assert from "node:assert/strict";
import { after, test } from "node:test";

import { FileSource } from "../../src/web/page/file_source.js";
import { readLink } from "../../src/web/page/link.js";
import { writePgn } from "../../src/web/page/pgn_writer.js";
import { recordFrom } from "../../src/web/page/playing.js";
import { newRecord } from "../../src/web/page/record.js";
import { refusalOf } from "../../src/web/page/values.js";
import { dataIn, exportPage, save, serve, sourceAt } from "./support.js";

const braced = save("a}b.toml", 'based_on = "three"\n');
const passing = save("passing.toml", 'based_on = "achi"\nblocked = "passes"\n');
const source = new FileSource(dataIn(exportPage("games.html", "three", "three-no-ban", braced, passing)));
const server = await serve([passing]);
after(() => server.stop());
const served = await sourceAt(server.url);

async function pgnOf(own, rules, { start, lines: [moves] }) {
  return writePgn(await recordFrom(own, { rules, start, moves }));
}

/** What a reader makes of each game of a text. */
async function factsOf(own, rules, text) {
  const games = await own.read(rules, text);
  const facts = games.map(async ({ error, start, lines, remarks }) => {
    if (error) return /need White to begin|but White is to move/.exec(error)?.[0] ?? error;
    const answer = await own.answer({ rules, start, moves: lines[0] });
    const { white, black, to_move, value, plies, ending } = answer;
    const refusals = [...white, ...black].sort().map((point) => refusalOf(answer, point));
    return [lines, white.toSorted(), to_move, value, plies, ending, refusals, remarks.length];
  });
  return Promise.all(facts);
}

test("a first move that is numbered as Black's is Black's", async () => {
  const [[lines, white, toMove, value]] = await factsOf(source, "three-no-ban", "1... b2 2. a1");
  assert.deepEqual([lines, white, toMove, value], [[["b2", "a1"]], ["a1"], "black", "win"]);
  const { start, line } = readLink(source, "#rules=three-no-ban&moves=1...,b2", { against: "easy", side: "white" });
  assert.deepEqual((await source.answer({ rules: "three-no-ban", start, moves: line })).black, ["b2"]);
});

test("move numbers and passes are read as the server reads them", async () => {
  for (const [rules, text] of [
    ["three-no-ban", "1... a1 2. b1 a2 3. c1 a3 0-1"],
    ["three-no-ban", "1… b2 2. a1 (2. c2 c3) 2... c3"],
    ["three-no-ban", "1. ... c3 2. b2\n1... a1 2. b2"],
    ["three-no-ban", "1. a1 b2 2... c3"],
    ["three-no-ban", "1. a1 2. b2 3. c3"],
    ["three", "1... a1 2. b2"],
    [passing, "a1 b1 c1 b2 a2 a3 c2 c3 c3-b3"],
  ]) {
    assert.deepEqual(await factsOf(source, rules, text), await factsOf(served, rules, text), text);
  }
});

test("a game that Black began is written so that both readers take it so", async () => {
  const [opened] = await source.read("three-no-ban", "1... b2 2. a1 c2");
  const pgn = await pgnOf(source, "three-no-ban", opened);
  assert.match(pgn, /1\.\.\.\sb2\s2\.\sa1\sc2/);
  for (const own of [source, served]) assert.deepEqual((await factsOf(own, "three-no-ban", pgn))[0][1], ["a1"]);
});

test("a brace in the name of a rule file ends no comment", async () => {
  const start = { white: "b1", white_in_hand: "2", black_in_hand: "3", to_move: "black" };
  const pgn = await pgnOf(source, braced, { start, lines: [["b2", "a1"]] });
  assert.deepEqual((await source.read("three", pgn))[0].lines, [["b2", "a1"]]);
  assert.match(pgn.split("\n\n")[1], /^\{[^}]*\}[^}]*$/);
});

test("a Variant tag names the games that Sanmill has, and no other", () => {
  const tagsOf = (rules, tags = {}) => {
    const game = served.games.find((each) => each.rules === rules);
    return writePgn(newRecord(game, { moves: ["d6"], tags })).match(/^\[Variant.*/gm);
  };
  assert.deepEqual(tagsOf("lasker"), ['[Variant "Lasker Morris"]']);
  assert.deepEqual(tagsOf("twelve", { Variant: "12" }), ['[Variant "Twelve Men\'s Morris"]', '[VariantAsGiven "12"]']);
  assert.equal(tagsOf("morabaraba"), null);
});

test("both readers put comments, marks and what cannot be played in the same places", async () => {
  const placesIn = async (own, text) =>
    (await own.read("three", text)).map(({ lines, notes, result, tags, error }) => ({
      ...{ lines, result, tags, place: /move \d+, /.exec(error)?.[0] },
      notes: notes.map(({ line, ply, kind, text: words }) => [line, ply, kind, words].join()).sort(),
    }));
  for (const text of [
    'Club night, round 2\n\n[White "Zoë"]\n\n{First} 1. b1?! {A side – b2 wins} a1 $2 ({Or} 1... b2! {best}) 2. b2 *',
    "1. a1 b1 2. a2 {two\n lines} b2 3. a3 1-0 {Done}\n\n1. c3 (1. a1 b2 (1... c3 {deep})) b2 *\n{Last}",
    "1. a1 b2 2. c3 a3 3. c1 b1 4. c3 – c2 a3-a2 5. z9 {typo} b1-a1 0-1",
    "1. a1 b2 (1... c3 2. c3 b1) 2. c1 *",
  ]) {
    assert.deepEqual(await placesIn(source, text), await placesIn(served, text), text);
  }
  const [{ error, lines }] = await source.read("three", "a1 b2 c3 a3 c1 b1 c3-c2 a3-a2 z9");
  assert.deepEqual([lines[0].length, error], [8, "move 5, “z9” by White, is illegal: the board has no point z9"]);
});

test("a comment stays a comment, whatever is in it", async () => {
  const text = `} 1-0 { ${"x".repeat(60)} [Event "no"] % ; (2. c3) ${'[Site "y"] '.repeat(12)}`;
  const record = await recordFrom(source, { rules: "three", start: {}, moves: ["a1", "b2"] });
  const pgn = writePgn({ ...record, notes: [{ line: 0, ply: 1, kind: "comment", text }] });
  for (const own of [source, served]) {
    const games = (await own.read("three", pgn)).map(({ lines, notes }) => [lines, notes.map((note) => note.text)]);
    assert.deepEqual(games, [[[["a1", "b2"]], [text.replace("}", ")").replace("{", "(").trim()]]]);
  }
});

test("the server opens more games than one request may hold", async () => {
  const pgn = writePgn(await recordFrom(source, { rules: "three", start: {}, moves: ["a1"] }));
  assert.equal((await served.read("three", Array(450).fill(pgn).join("\n"))).length, 450);
});
