import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium, firefox } from "playwright-core";

import { ServerSource } from "../../src/web/page/server_source.js";

export const program = resolve(process.env.MORRIS ?? fileURLToPath(new URL("../../build/morris", import.meta.url)));

const plainFetch = fetch;

/** Deleted when the process ends. */
export const folder = mkdtempSync(join(tmpdir(), "morris-page-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
export const databases = join(folder, "db");

export function morris(...args) {
  const env = { ...process.env, MORRIS_DB: databases };
  return execFileSync(program, args, { encoding: "utf8", stdio: "pipe", cwd: folder, env });
}

/** Returns the file's path. */
export function save(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

/** Returns the name by which commands, links and pages all know the game. */
export function saveRules(name, text) {
  save(name, text);
  return name;
}

/** Returns the file's URL. */
export function exportPage(name, ...args) {
  morris("export", "page", ...args, "-o", join(folder, name));
  return pathToFileURL(join(folder, name)).href;
}

/** The data that an exported page holds. */
export function dataIn(url) {
  return JSON.parse(/<script id="data"[^>]*>(.*?)<\/script>/s.exec(readFileSync(new URL(url), "utf8"))[1]);
}

/** Starts a server on a free port. `stop` presses Ctrl-C, and gives the exit status. */
export async function serve(args = [], db = databases, port = 0) {
  const child = spawn(program, ["serve", ...args, "--port", String(port), "--quiet", "--db", db], {
    stdio: ["ignore", "pipe", "inherit"],
    cwd: folder,
  });
  const ended = once(child, "exit");
  const [url] = await Promise.race([once(createInterface(child.stdout), "line"), ended]);
  assert.match(String(url), /^http:/);
  return { url, stop: async () => child.kill("SIGINT") && (await ended)[0] };
}

/** The source of that server's page. From now on, this process finds relative addresses there. */
export async function sourceAt(url) {
  globalThis.fetch = (address, options) => plainFetch(new URL(address, url), options);
  const source = new ServerSource({ levels: [], games: [] });
  await source.refresh();
  return source;
}

export function launchBrowser(name = "chromium") {
  const pathOf = (command) => execFileSync("which", [command], { encoding: "utf8" }).trim();
  // Each test opens a new page, and these settings spare most of them a new process.
  if (name === "firefox") {
    return firefox.launch({
      channel: "moz-firefox",
      executablePath: process.env.FIREFOX ?? pathOf("firefox-esr"),
      firefoxUserPrefs: {
        "fission.autostart": false,
        "dom.ipc.processPrelaunch.enabled": false,
        "dom.ipc.keepProcessesAlive.web": 1,
        "dom.ipc.keepProcessesAlive.file": 1,
      },
    });
  }
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? pathOf("chromium-headless-shell"),
    args: ["--disable-gpu", "--disable-quic", "--disable-lcd-text", "--disable-site-isolation-trials"],
  });
}

/** Park and Miller's generator. The function gives a whole number below its argument. */
export function seeded(seed) {
  let state = seed;
  return (below) => (state = (state * 48271) % 2147483647) % below;
}

export const desk = { width: 1100, height: 900 };
export const phone = { width: 320, height: 640 };

/** A page that is still open must not write anything back. */
function wipeStorage() {
  for (const store of [localStorage, sessionStorage]) store.clear();
  Storage.prototype.setItem = () => {};
}

const patienceMilliseconds = 20_000;

/** Runs in the page. */
async function untilIdle(patience) {
  for (const end = performance.now() + patience; document.body.getAttribute("aria-busy") !== "false"; ) {
    if (performance.now() > end) throw new Error("The page stays busy.");
    await new Promise((done) => setTimeout(done, 5));
  }
}

/**
 * Someone at the page. Each action ends when the page has shown what came of it. What is done most often
 * goes by evaluate(), which is one message to the browser where a locator takes six.
 */
export class User {
  constructor(page) {
    this.page = page;
    this.faults = [];
    page.setDefaultTimeout(patienceMilliseconds);
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("dialog", (dialog) => dialog.accept());
    // Firefox may report a page's last requests after the next has opened, so its address stays allowed.
    const allowed = new Set(["data:", "blob:"]);
    page.on("request", (request) => {
      if (this.url.startsWith("http")) allowed.add(this.url);
      const isAllowed = [...allowed].some((start) => request.url().startsWith(start));
      if (!isAllowed && !request.isNavigationRequest()) this.faults.push(request.url());
    });
  }

  /** As on a first visit. The test fails if the page throws, or asks for anything from elsewhere. */
  async visit(test, url, fragment = "", size = desk) {
    const { page } = this;
    if (this.url) await page.evaluate(wipeStorage);
    await page.goto("about:blank");
    this.url = url;
    await page.setViewportSize(size);
    test.after(() => assert.deepEqual(this.faults.splice(0), []));
    await page.goto(url + fragment);
    return this.settle();
  }

  /** As in a new tab: with what the browser has stored, but no history. */
  async comeBack(fragment = "") {
    await this.page.goto("about:blank");
    await this.page.goto(this.url + fragment);
    return this.settle();
  }

  /** Opens a part of the panel, unless it is open. */
  unfold(id) {
    return this.page.evaluate((selector) => (document.querySelector(selector).open = true), id);
  }

  async paste(text) {
    await this.unfold("#transfer");
    await this.page.fill("#text", text);
    await this.press("Open this text");
  }

  async openFile(name, text) {
    await this.unfold("#transfer");
    await this.page.setInputFiles("#file", save(name, text));
    await this.settle();
  }

  /** The PGN of "game", "file" or "all", or else of what is offered first, on one line. */
  async saved(scope) {
    await this.unfold("#transfer");
    if (scope) await this.choose(scope);
    await this.press("Copy PGN");
    return (await this.page.inputValue("#text")).replace(/\s+/g, " ");
  }

  /** The top of the element, and whether all of it is on the screen. */
  placeOf(selector) {
    return this.page.locator(selector).evaluate((element) => {
      const { top, bottom } = element.getBoundingClientRect();
      return { top: top + scrollY, isInView: top >= -1 && bottom <= innerHeight + 1 };
    });
  }

  settle() {
    return this.page.evaluate(untilIdle, patienceMilliseconds);
  }

  async click(selector) {
    await this.page.locator(selector).first().click();
    await this.settle();
  }

  press(name) {
    return this.click(`:is(button, summary, a):text-is("${name}"):visible`);
  }

  choose(value) {
    return this.click(`input[value="${value}"]:visible`);
  }

  async select(id, value) {
    await this.page.selectOption(id, value);
    await this.settle();
  }

  async type(keys) {
    for (const key of keys.split(" ")) await this.page.keyboard.press(key);
    await this.settle();
  }

  middleOf(point) {
    return this.page.evaluate((name) => {
      const element = document.querySelector(`[data-point="${name}"]`);
      element.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = element.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    }, point);
  }

  /** Clicks on the board where each point of the moves is. */
  async play(moves) {
    for (const point of moves.split(/[ x-]/)) {
      await this.page.mouse.click(...(await this.middleOf(point)));
      await this.settle();
    }
  }

  async drag(from, to) {
    const [start, end] = [await this.middleOf(from), await this.middleOf(to)];
    await this.page.mouse.move(...start);
    await this.page.mouse.down();
    await this.page.mouse.move(...end, { steps: 4 });
    await this.page.mouse.up();
    await this.settle();
  }

  async reload() {
    await this.page.reload();
    await this.settle();
  }

  /** The browser's Back or Forward. */
  async go(delta) {
    const go = (steps) => new Promise((done) => (addEventListener("popstate", () => done()), history.go(steps)));
    await this.page.evaluate(go, delta);
    await this.settle();
  }

  text(selector) {
    return this.page.textContent(selector);
  }

  texts(selector) {
    return this.page.evaluate((all) => [...document.querySelectorAll(all)].map((one) => one.textContent), selector);
  }

  /** Waits for what the computer or a slower question brings. */
  async sees(selector, hasText) {
    await this.page.locator(selector, { hasText }).first().waitFor();
  }

  async record(selector = "#record") {
    return (await this.texts(`${selector} button`)).join(" ");
  }

  label(point) {
    return this.page.getAttribute(`[data-point="${point}"]`, "aria-label");
  }

  hash() {
    return this.page.evaluate(() => location.hash);
  }

  chosen() {
    return this.page.evaluate(() =>
      [...document.querySelectorAll("#against input:checked, #side input:checked")].map(({ value }) => value).join(" "),
    );
  }

  /** Longer than the computer takes to move. */
  wait() {
    return this.page.waitForTimeout(750);
  }
}
