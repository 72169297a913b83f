// Measures a site in Chromium: node tests/page/bench.js FOLDER [GAMES]. docs/performance.md has the figures.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";

import { hostFolder } from "./static_host.js";
import { dataIn, launchBrowser, seeded, User } from "./support.js";

const [root, gamesEach = 4] = process.argv.slice(2);
const { games, worker } = dataIn(pathToFileURL(join(root, "index.html")));
const engine = join(root, worker, "..");
const packed = readdirSync(engine).map((file) => gzipSync(readFileSync(join(engine, file))).length);
console.log(`the engine, with gzip: ${packed.reduce((sum, bytes) => sum + bytes)} bytes`);

const host = await hostFolder(root);
const now = () => performance.now();

function summary(times) {
  const at = (share) => times.toSorted((one, other) => one - other)[Math.floor(share * (times.length - 1))].toFixed(0);
  return `${times.length} times; median ${at(0.5)} ms, 95 in 100 ${at(0.95)} ms, worst ${at(1)} ms`;
}

/** The most that any process of pages and their workers has held. */
async function peakMegabytes(browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const peakOf = ({ id }) => Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))[1]) / 1000;
  return Math.max(...processInfo.filter(({ type }) => type === "renderer").map(peakOf)).toFixed(0);
}

/** From the click until the page has drawn what came of it. */
async function timedClick([selector, choice]) {
  const buttons = document.querySelectorAll(selector);
  const start = performance.now();
  buttons[choice % buttons.length].click();
  await new Promise((done) => {
    const look = () => document.body.getAttribute("aria-busy") === "false" && done();
    new MutationObserver(look).observe(document.body, { attributes: true });
  });
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - start;
}

for (const { rules, lacks } of games) {
  const browser = await launchBrowser();
  const user = new User(await browser.newPage());
  const { page } = user;
  const link = `#${new URLSearchParams({ rules })}`;
  user.url = `${host.url}/`;
  const timeOf = async (what, action) => {
    const start = now();
    await action();
    console.log(`${rules}: ${what} in ${(now() - start).toFixed(0)} ms`);
  };
  await timeOf("ready on a first visit", () => user.comeBack(link));
  if (lacks) {
    await user.click("#download-button");
    await timeOf("downloaded", () => page.waitForSelector("#download.done", { timeout: 600_000 }));
  }
  await page.addInitScript(() => {
    window.stalls = [0];
    const note = (list) => window.stalls.push(...list.getEntries().map(({ duration }) => duration));
    new PerformanceObserver(note).observe({ type: "longtask" });
  });
  await timeOf("ready on the next", () => user.comeBack(link));
  const stalls = [];

  // Hard makes half of the moves. Of the others, half are the first in the list, and half any of the first eight.
  const random = seeded(1);
  const times = { "a click on a move": [], "a move by Hard": [] };
  for (let game = 0; game < gamesEach; ++game) {
    for (let ply = 0; ply < 60 && (await page.locator("#choices button").count()) > 0; ++ply) {
      const isHards = random(2) === 0;
      const click = isHards ? ["#best", 0] : ["#choices button", random(2) ? 0 : random(8)];
      Object.values(times)[Number(isHards)].push(await page.evaluate(timedClick, click));
    }
    stalls.push(...(await page.evaluate(() => window.stalls)));
    await user.reload();
    await timeOf("a game reviewed", () => user.choose("review").then(() => page.waitForSelector("#chart g")));
    await user.press("New game");
    await user.choose("explore");
  }
  for (const [what, all] of Object.entries(times)) console.log(`${rules}: ${what}: ${summary(all)}`);
  await timeOf("a puzzle set", () => user.choose("practise"));
  const stall = Math.max(...stalls, ...(await page.evaluate(() => window.stalls)));
  console.log(`${rules}: longest stall over 50 ms: ${stall} ms; peak memory ${await peakMegabytes(browser)} MB`);
  await browser.close();
}
host.stop();
