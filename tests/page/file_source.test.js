// The page's own logic, on the data of a real page, against the reference values and the server.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { Walk } from "../../src/web/page/file_game.js";
import { FileSource } from "../../src/web/page/file_source.js";
import { refusalOf } from "../../src/web/page/values.js";
import { exportPage, serve } from "./support.js";

const text = readFileSync(new URL(exportPage("default.html")), "utf8");
const source = new FileSource(JSON.parse(/<script id="data"[^>]*>(.*?)<\/script>/s.exec(text)[1]));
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

test("the three default games take under 1 MB", () => assert.ok(text.length < 1_000_000));

for (const game of source.games) {
  test(`${game.rules} has the reference value in every position, and the levels keep their promises`, () => {
    const rows = referenceRows(`${game.rules}_positions.csv`);
    const values = new Map(rows.map((row) => [Object.values(row).slice(0, 5).join(), worthOf(row)]));
    const positions = source.positionsOf(game);
    assert.equal(positions.length, rows.length);
    positions.forEach((position, node) => {
      const { white, black, white_in_hand, black_in_hand, to_move } = position;
      const men = [white, black].map((points) => points.toSorted().join(" "));
      const best = values.get([...men, white_in_hand, black_in_hand, to_move].join());
      const answer = new Walk(game, node, position).answer();
      assert.deepEqual(worthOf(answer), best);
      for (const edge of answer.moves) {
        if (edge.weights[hard] > 0 || (best.plies === 1 && edge.weights[medium] > 0))
          assert.deepEqual(worthOf(edge), best);
        assert.ok(edge.weights[easy] > 0);
      }
    });
  });
}

test("near a draw by count, a value and Hard's move are exact, or the page says that they may not be", () => {
  const seen = new Set();
  for (const row of referenceRows("three_history.csv")) {
    const walk = walkAfter(row.moves);
    const answer = walk.answer();
    seen.add(answer.notes.length > 0);
    if (answer.notes.length > 0) continue;
    assert.deepEqual(worthOf(answer), worthOf(row), row.moves);
    assert.ok(row.best.split(" ").includes(walk.pick(hard).move), row.moves);
  }
  assert.equal(seen.size, 2);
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

test("a level's moves come with its exported chances", (t) => {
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
