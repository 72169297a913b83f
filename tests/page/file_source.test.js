// The page's own logic, on the data of a real page, against the reference values and the server.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { Walk } from "../../src/web/page/file_game.js";
import { positionsOf } from "../../src/web/page/file_setup.js";
import { FileSource } from "../../src/web/page/file_source.js";
import { reviewOf } from "../../src/web/page/review.js";
import { bestMoves, refusalOf, startAt } from "../../src/web/page/values.js";
import { dataIn, exportPage, serve, sourceAt } from "./support.js";

const url = exportPage("default.html");
const source = new FileSource(dataIn(url));
const [easy, medium, hard] = ["easy", "medium", "hard"].map((level) => source.levels.indexOf(level));
const walkAfter = (moves) => source.walk({ rules: "three", start: {}, moves: moves.split(" ") }).walk;

function referenceRows(name) {
  const [header, ...rows] = readFileSync(new URL(`../reference/${name}`, import.meta.url), "utf8")
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  return rows.map((cells) => Object.fromEntries(header.map((column, index) => [column, cells[index]])));
}

const worthOf = ({ value, plies }) => ({ value, plies: Number(plies) });
const namesOf = (moves) => moves.map(({ move }) => move).sort();

test("the three default games take under 1 MB", () => assert.ok(readFileSync(new URL(url)).length < 1_000_000));

for (const game of source.games) {
  test(`${game.rules} has the reference value in every position, and the levels keep their promises`, () => {
    const rows = referenceRows(`${game.rules}_positions.csv`);
    const values = new Map(rows.map((row) => [Object.values(row).slice(0, 5).join(), worthOf(row)]));
    const positions = positionsOf(game);
    assert.equal(positions.length, rows.length);
    positions.forEach((position, node) => {
      const { white, black, white_in_hand, black_in_hand, to_move } = position;
      const men = [white, black].map((points) => points.toSorted().join(" "));
      const best = values.get([...men, white_in_hand, black_in_hand, to_move].join());
      const walk = new Walk(game, node, position);
      const answer = walk.answer();
      assert.deepEqual(worthOf(answer), best);
      if (answer.ending) return;
      for (const level of best.plies === 1 ? [medium, hard] : [hard]) {
        for (const [choice, chance] of walk.chances(level)) if (chance > 0) assert.deepEqual(worthOf(choice), best);
      }
      assert.equal(walk.chances(easy).filter(([, chance]) => chance > 0).length, answer.moves.length);
    });
  });
}

test("near a draw by count, the value, the best moves and Hard's move are those of the reference", () => {
  for (const row of referenceRows("three_history.csv")) {
    const walk = walkAfter(row.moves);
    const best = row.best.split(" ").sort();
    assert.deepEqual(worthOf(walk.answer()), worthOf(row), row.moves);
    assert.deepEqual(namesOf(bestMoves(walk.answer())), best, row.moves);
    assert.ok(best.includes(walk.pick(hard).move), row.moves);
  }
});

test("a review never names a mistake as its own cure", async () => {
  let mistakes = 0;
  for (const row of referenceRows("three_history.csv")) {
    for (const { move } of walkAfter(row.moves).legalMoves()) {
      const line = [...row.moves.split(" "), move];
      const scene = { source, game: source.games[0], view: { rules: "three" }, record: { start: {}, moves: line } };
      const { answers, marks } = await reviewOf(scene, () => true);
      const before = answers.at(-2);
      const keeps = before.moves.find((choice) => choice.move === move).value === before.value;
      assert.equal(marks.at(-1) === "", keeps, line.join(" "));
      mistakes += Number(!keeps);
    }
  }
  assert.ok(mistakes > 0);
});

test("the file sets the server's puzzles, and offers the same drills", async (t) => {
  const server = await serve();
  t.after(server.stop);
  const served = await sourceAt(server.url);
  for (const game of source.games) {
    const { rules, tables } = game;
    assert.deepEqual(
      tables.drills.map(({ id, title }) => ({ id, title })),
      await served.drills(rules),
    );
    assert.ok(tables.drills.length > 0);
    for (const node of tables.drills.flatMap(({ nodes }) => nodes.slice(0, 4))) {
      const question = { rules, start: startAt(positionsOf(game)[node]), moves: [] };
      assert.ok(await source.task(question));
      assert.deepEqual(await source.task(question), await served.task(question));
    }
  }
});

test("a set-up that the file lacks is refused with its real reason", async () => {
  for (const [start, reason] of [
    [{ white: "a1,b1", black: "c3", to_move: "white" }, /it is Black’s move/],
    [{ white: "a1,b1,c1", black: "a2,b2,c3", to_move: "white" }, /White is to move but has a winning line/],
    [{ white: "a1,b1,c2", black: "" }, /cannot arise: White with 3 men on the board, Black with 0 men/],
    [{ white: "a1", black: "a1" }, /two men stand on a1/],
    [{ white: "d4" }, /no point d4/],
    [{ white: "b2" }, /no game reaches this position/],
  ]) {
    await assert.rejects(source.answer({ rules: "three", start, moves: [] }), reason);
  }
});

test("the file and the server say the same of games that come near a draw by count", async (t) => {
  const server = await serve();
  t.after(server.stop);
  const factsOf = (answer) => [
    ["played", "ending", "marked_line", "times_seen", "clock", "to_move", "white_in_hand"].map((key) => answer[key]),
    answer.moves.map(({ move, draws_by }) => `${move} ${draws_by}`).sort(),
    source.games[0].points.map(({ name }) => refusalOf(answer, name)),
  ];
  for (const { moves } of referenceRows("three_history.csv").slice(0, 12)) {
    const words = moves.split(" ");
    for (const ply of [0, 3, words.length - 1, words.length]) {
      const query = new URLSearchParams({ rules: "three", moves: words.slice(0, ply).join(" ") });
      const served = await (await fetch(`${server.url}/api/view?${query}`)).json();
      assert.deepEqual(
        factsOf(await source.answer({ rules: "three", start: {}, moves: words.slice(0, ply) })),
        factsOf(served),
      );
    }
  }
});

test("a level's moves come with its chances", (t) => {
  const walk = walkAfter("b1");
  const draws = 160;
  let drawn = 0;
  t.mock.method(Math, "random", () => ((drawn++ % draws) + 0.5) / draws);
  const centres = (level) => Array.from({ length: draws }, () => walk.pick(level)).filter(({ move }) => move === "b2");
  // Only b2 wins, of eight moves: 1/4 + 3/4 / 8, and 4/5 + 1/5 / 8.
  assert.deepEqual(
    [easy, medium, hard].map((level) => centres(level).length),
    [55, 132, 160],
  );
});
