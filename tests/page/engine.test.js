// The engine of a site and the native program are asked about the same seeded games.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, test } from "node:test";

import { dataIn, folder, morris, program, saveRules, seeded, serve } from "./support.js";

const { Engine } = await import(join(dirname(program), "wasm/engine.js"));
const engine = await Engine.start();

/** Set GAMES for a longer search. */
const gamesEach = Number(process.env.GAMES ?? 3);
const mostPlies = 50;

const names = [
  ...["three", "alquerque", "rota", "tant-fant", "six"],
  saveRules("hurried.toml", 'based_on = "five"\nmove_limit = 12\nrepetitions = 2\n'),
  saveRules("mixed.toml", 'based_on = "five"\nmen = 4\nplace_or_move = true\nflying = true\nmove_limit = 9\n'),
  saveRules("double.toml", 'based_on = "five"\ndouble_mill = "takes_two"\ntitle = "Fünf"\n'),
  saveRules("passing.toml", 'based_on = "achi"\nblocked = "passes"\n'),
];
const server = await serve(names);
after(() => server.stop());

/** Opens all the games of a new site, and returns a way to ask its routes. */
function siteOf(first, ...args) {
  morris("export", "site", ...args, "-o", `site${first}`);
  const { games } = dataIn(`file://${folder}/site${first}/index.html`);
  const numbers = games.map(({ shipped }, index) => {
    const pieces = shipped.pieces.map(({ file }) => readFileSync(`${folder}/site${first}/${file}`));
    engine.open(first + index, shipped, Buffer.concat(pieces));
    return first + index;
  });
  return (...request) => {
    try {
      return engine.ask(numbers, ...request);
    } catch (error) {
      return { error: error.message };
    }
  };
}

async function askServer(route, parameters, body) {
  const address = `${server.url}/api/${route}?${new URLSearchParams(parameters)}`;
  return (await fetch(address, body ? { method: "POST", body } : {})).json();
}

/** Each question on the way through a game whose players like to go back, and stop before a capture. */
async function* questionsOf(rules, random) {
  const moves = [];
  while (moves.length < mostPlies) {
    const question = { rules, moves: moves.join(" ") };
    const { moves: all } = await askServer("view", question);
    yield question;
    if (all.length === 0) return;
    const back = all.find(({ move }) => move.split("-").reverse().join("-") === moves.at(-2));
    const { move, stem } = back && random(2) ? back : all[random(random(3) ? Math.min(all.length, 2) : all.length)];
    if (stem !== move) yield { rules, moves: [...moves, stem].join(" ") };
    moves.push(move);
  }
}

const askWhole = siteOf(0, ...names);

for (const [index, rules] of names.entries()) {
  test(`every route answers as the server does in ${rules}`, async () => {
    const random = seeded(index + 1);
    const compare = async (...request) => {
      const wanted = await askServer(...request);
      assert.deepEqual(askWhole(...request), wanted, JSON.stringify(request));
      return wanted;
    };
    const gameIn = ({ games }) => games.find((game) => game.rules === rules);
    assert.deepEqual(gameIn(askWhole("games", {})), gameIn(await askServer("games", {})));
    for (let count = 0; count < gamesEach; ++count) {
      let text = "";
      for await (const question of questionsOf(rules, random)) {
        const { white, black, white_in_hand, black_in_hand, to_move } = await compare("view", question);
        for (const route of ["best", "why"]) await compare(route, question);
        for (const level of ["easy", "medium", "hard"]) await compare("move", { ...question, level, seed: `${count}` });
        const setUp = Object.entries({ rules, white, black, white_in_hand, black_in_hand, to_move, clock: random(9) });
        await compare("view", Object.fromEntries(setUp.map(([key, value]) => [key, String(value)])));
        text = question.moves;
      }
      await compare("read", { rules }, `[White "Zoë"]\n\n${text} {a comment} z9 *\n\n[Rules "six"]\n\n1. a1 (1. b2) *`);
    }
    await compare("claims", { rules });
    await compare("view", { rules, white: "a1 q7" });
    for (const { id } of (await compare("drills", { rules })).drills.filter((_, at) => at % 4 === 0)) {
      const { start } = await compare("puzzle", { rules, drill: id, seed: "5" });
      await compare("task", { rules, ...start });
    }
  });
}

const large = ["six", "hurried.toml"];
const askOutcomes = siteOf(100, ...large, "--whole-up-to", "1kB");

for (const rules of large) {
  test(`from outcomes, ${rules} is answered as best answers, and Hard gives nothing up`, async () => {
    morris("export", "outcomes", rules, "-o", "outcomes");
    const random = seeded(7);
    const mayBe = ({ value, undecided }) => value ?? undecided;
    for (let count = 0; count < gamesEach; ++count) {
      for await (const question of questionsOf(rules, random)) {
        const [own, exact] = [askOutcomes("view", question), await askServer("view", question)];
        const truth = new Map(exact.moves.map(({ move, value }) => [move, value]));
        assert.ok(mayBe(own).includes(exact.value), question.moves);
        for (const choice of own.moves) assert.ok(mayBe(choice).includes(truth.get(choice.move)), question.moves);
        assert.equal(own.moves.length, truth.size);
        const { move } = askOutcomes("move", { ...question, seed: String(count) });
        if (move && own.value && own.value !== "loss") assert.equal(truth.get(move), own.value, question.moves);
        if (random(5) > 0) continue;
        const options = ["--moves", question.moves, "--format", "json", "--db", "outcomes"];
        assert.deepEqual(askOutcomes("best", question), JSON.parse(morris("best", rules, ...options)));
      }
    }
  });
}
