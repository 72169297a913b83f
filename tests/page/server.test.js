// The routes, as another program uses them.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { after, test } from "node:test";

import { databases, folder, morris, program, save, serve } from "./support.js";

const server = await serve(["three", "--set", "moving=jump"]);
after(() => server.stop());

function ask(path, { body, ...options } = {}, { url } = server) {
  return new Promise((resolve, reject) => {
    const read = async (response) =>
      resolve({
        status: response.statusCode,
        allowed: response.headers.allow,
        text: Buffer.concat(await response.toArray()).toString(),
      });
    request(url + path, { method: body ? "POST" : "GET", ...options }, read)
      .on("error", reject)
      .end(body);
  });
}

const jsonAt = async (path, options) => JSON.parse((await ask(path, options)).text);

test("/api/best gives what `best` does, for each way to name a position", async () => {
  const questions = {
    "rules=five&moves=a1+b2": ["five", "--moves", "a1 b2"],
    "rules=three+moving%3Djump&line=2": ["three", "--set", "moving=jump", "--line", "2"],
    "rules=five&white=a1,c2,e5&black=a5,b3,d3&placed&to-move=white&clock=96":
      "five --white a1,c2,e5 --black a5,b3,d3 --placed --to-move white --clock 96".split(" "),
    "rules=THREE&white=b1&White_in_hand=2&black_in_hand=3&": ["three", "--white", "b1"],
  };
  for (const [query, args] of Object.entries(questions)) {
    assert.equal((await ask(`/api/best?${query}`)).text, morris("best", ...args, "--format", "json"));
  }
});

test("bad input is a 400 with the program's own message", async () => {
  for (const [name, value] of [
    ["moves", "b2"],
    ["clock", "x"],
    ["white", "z9"],
    ["fen", "?"],
  ]) {
    const { status, text } = await ask(`/api/best?rules=three&${name}=${value}`);
    const { stderr } = spawnSync(program, ["best", "three", `--${name}`, value], { encoding: "utf8" });
    assert.deepEqual([status, `morris: ${JSON.parse(text).error}\n`], [400, stderr]);
  }
});

test("any other fault has its status and its cause", async () => {
  for (const [path, status, cause] of [
    ["/api/best", 400, /rules is missing/],
    ["/api/best?rules=three&move=a1", 400, /did you mean 'moves'/],
    ["/api/best?rules=three&moves=a1&moves=b1", 400, /given twice/],
    ["/api/best?rules=three&line=301", 400, /from 0 to 300/],
    ["/api/move?rules=three&level=best", 400, /easy, medium or hard/],
    ["/api/puzzle?rules=three&drill=7,3", 400, /no drill/],
    ["/api/nothing", 404, /api\/best/],
    ["/api/read?rules=three", 405, /takes POST/],
    ["/api/best?rules=nine", 409, /morris solve nine/],
  ]) {
    const answer = await ask(path);
    assert.equal(answer.status, status, path);
    assert.match(JSON.parse(answer.text).error, cause);
  }
  assert.ok(!readdirSync(databases).some((name) => name.startsWith("nine")), "no long solve has begun");
});

test("no path that a caller names is opened", async () => {
  const file = save("secret.toml", 'based_on = "three-no-ban"\n');
  assert.match((await jsonAt(`/api/best?rules=${encodeURIComponent(file)}`)).error, /there is no game/);
  assert.match((await jsonAt(`/api/best?rules=three&set=board=${encodeURIComponent(file)}`)).error, /no parameter/);
  for (const body of [`[Rules "${file}"]\n1. b2 *`, `# morris play ${file}\nb2`]) {
    assert.match((await jsonAt("/api/read?rules=three", { body })).games[0].error, /may not go on b2/);
  }
  assert.equal(
    (await jsonAt("/api/read?rules=three", { body: '[Rules "three-no-ban"]\n1. b2 *' })).games[0].rules,
    "three-no-ban",
  );
});

test("other host names and other sites are refused", async () => {
  const statusWith = async (headers, path = "/api/games", own = server) => (await ask(path, { headers }, own)).status;
  for (const headers of [
    { Host: "example.org" },
    { Host: "127.0.0.1.example.org" },
    { Origin: "http://example.org" },
    { Origin: `${server.url}0` },
    { Origin: "null" },
    { Referer: "http://example.org/" },
    { "Sec-Fetch-Site": "cross-site" },
  ]) {
    assert.equal(await statusWith(headers), 403, JSON.stringify(headers));
  }
  assert.equal(await statusWith({ Host: "LocalHost:1", Origin: "http://localhost:1" }), 200);
  assert.equal(await statusWith({ "Sec-Fetch-Site": "cross-site" }, "/"), 200, "a link to the page");
  const named = await serve(["--allow-host", "Example.org"]);
  assert.equal(await statusWith({ Host: "example.org" }, "/", named), 200);
  assert.equal(await named.stop(), 0, "Ctrl-C");
});

/** Reads nothing until it has sent all, as most programs do. */
async function answerAfterSending(text) {
  const socket = connect(new URL(server.url).port, "127.0.0.1").pause();
  await once(socket.end(text), "finish");
  return Buffer.concat(await socket.toArray()).toString();
}

test("a request that is too large is refused, and the server goes on", async () => {
  const head = "POST /api/read?rules=three HTTP/1.1\r\nHost: localhost\r\n";
  const stated = (size) => `${head}Content-Length: ${size}\r\n\r\n${" ".repeat(size)}`;
  const chunk = `${(100_000).toString(16)}\r\n${" ".repeat(100_000)}\r\n`;
  const chunked = `${head}Transfer-Encoding: chunked\r\n\r\n${chunk.repeat(120)}0\r\n\r\n`;
  for (const text of [stated(1_000_001), stated(12_000_000), chunked]) {
    assert.match(await answerAfterSending(text), /^HTTP\/1.1 413 .*no more than 1,000,000 bytes/s);
  }
  assert.match(await answerAfterSending(stated(40_000_000)), /^HTTP\/1.1 413 /);
  assert.equal((await ask("/api/read?rules=three", { body: "a1".padEnd(1_000_000, "\n") })).status, 200);
  assert.ok([400, 413].includes((await ask(`/api/best?rules=three&moves=${"+".repeat(40_000)}`)).status));
  assert.equal((await ask("/api/best?rules=three")).status, 200);
});

test("any other method gets a 405 that names the right one", async () => {
  for (const method of ["PUT", "OPTIONS", "DELETE", "PATCH", "TRACE", "PROPFIND"]) {
    for (const [path, right] of [
      ["/api/games", "GET, HEAD"],
      ["/api/read?rules=three", "POST"],
    ]) {
      const { status, allowed, text } = await ask(path, { method });
      assert.deepEqual([status, allowed], [405, right], method);
      assert.match(JSON.parse(text).error, /takes (GET|POST)/);
    }
  }
});

test("a fault of the machine is a 500, and the server goes on", async (t) => {
  const db = join(folder, "damaged");
  spawnSync(program, ["solve", "five", "--db", db]);
  const tables = readdirSync(db, { recursive: true }).filter((name) => name.endsWith(".table"));
  for (const name of tables) writeFileSync(join(db, name), "no table");
  const own = await serve([], db);
  t.after(own.stop);
  const { status, text } = await ask("/api/best?rules=five", {}, own);
  assert.equal(status, 500);
  assert.match(JSON.parse(text).error, /\.table/);
  assert.equal((await ask("/api/best?rules=three", {}, own)).status, 200);
});

test("fifty callers at once all get the right answer", async () => {
  const repeated = "a1+b2+c3+a3+c1+b1+c3-c2+a3-a2+c2-c3+a2-a3+c3-c2";
  const paths = ["rules=achi&moves=a1", "rules=five&moves=b3+d3", `rules=three&moves=${repeated}`, "rules=rota"];
  const answers = await Promise.all(
    Array.from({ length: 50 }, (_, at) => ask(`/api/best?${paths[at % paths.length]}`)),
  );
  for (const [index, path] of paths.entries()) {
    const query = new URLSearchParams(path);
    const right = morris("best", query.get("rules"), "--moves", query.get("moves") ?? "", "--format", "json");
    assert.ok(answers.every(({ text }, at) => at % paths.length !== index || text === right));
  }
});

test("a seed fixes a move and a puzzle, in which just one move wins", async () => {
  for (const path of ["/api/move?rules=five&level=easy&seed=3", "/api/puzzle?rules=five&drill=4,3&seed=3"]) {
    assert.deepEqual(await jsonAt(path), await jsonAt(path));
  }
  const { start } = await jsonAt("/api/puzzle?rules=five&drill=win&seed=3");
  const { moves } = await jsonAt(`/api/best?${new URLSearchParams({ rules: "five", ...start })}`);
  assert.equal(moves.filter(({ value }) => value === "win").length, 1);
});

test("only drills that have positions are listed, and the others give none", async () => {
  const ids = (await jsonAt("/api/drills?rules=achi")).drills.map(({ id }) => id);
  assert.ok(ids.includes("win") && !ids.includes("draw"));
  for (const id of ids) assert.ok((await jsonAt(`/api/puzzle?rules=achi&drill=${id}`)).start, id);
  assert.equal((await jsonAt("/api/puzzle?rules=achi&drill=draw")).start, null);
});

test("the command for a game that is not solved works from any folder and with any PATH", async (t) => {
  save("seven.toml", 'based_on = "nine"\nmen = 7\n');
  const own = await serve(["seven.toml"], "elsewhere");
  t.after(own.stop);
  const [{ unsolved }] = JSON.parse((await ask("/api/games", {}, own)).text).games;
  const run = spawnSync("/bin/sh", ["-c", `${unsolved.command} --dry-run`], { cwd: "/", env: {}, encoding: "utf8" });
  assert.equal(run.status, 0, run.stderr);
  assert.ok(unsolved.command.endsWith(join(folder, "elsewhere")), unsolved.command);
});

test("a busy port is a clear error", () => {
  const { port } = new URL(server.url);
  const { status, stdout, stderr } = spawnSync(program, ["serve", "--port", port, "--db", databases], {
    encoding: "utf8",
  });
  assert.deepEqual([status, stdout], [3, ""]);
  assert.match(stderr, new RegExp(`port ${port} is already in use; --port`));
});
