// The file's own reader and writer of games, against the program's.
import assert from "node:assert/strict";
import { after, test } from "node:test";

import { FileSource } from "../../src/web/page/file_source.js";
import { readLink } from "../../src/web/page/link.js";
import { writePgn } from "../../src/web/page/pgn.js";
import { refusalOf } from "../../src/web/page/values.js";
import { dataIn, exportPage, save, serve, sourceAt } from "./support.js";

const braced = save("a}b.toml", 'based_on = "three"\n');
const passing = save("passing.toml", 'based_on = "achi"\nblocked = "passes"\n');
const source = new FileSource(dataIn(exportPage("games.html", "three", "three-no-ban", braced, passing)));
const server = await serve([passing]);
after(() => server.stop());
const served = await sourceAt(server.url);

async function pgnOf(own, rules, { start = {}, lines, tags = {} }) {
  const game = own.games.find((each) => each.rules === rules);
  const ends = await Promise.all([[], lines[0]].map((moves) => own.answer({ rules, start, moves })));
  return writePgn({ game, start, lines, tags }, ...ends);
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
    const standing = { to_move: "white", value: "draw", ending: null, fen: null };
    return writePgn({ game, start: {}, lines: [["d6"]], tags }, standing, standing).match(/^\[Variant.*/gm);
  };
  assert.deepEqual(tagsOf("lasker"), ['[Variant "Lasker Morris"]']);
  assert.deepEqual(tagsOf("twelve", { Variant: "12" }), ['[Variant "Twelve Men\'s Morris"]', '[VariantAsGiven "12"]']);
  assert.equal(tagsOf("morabaraba"), null);
});
