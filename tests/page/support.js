import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const program = process.env.MORRIS ?? fileURLToPath(new URL("../../build/morris", import.meta.url));

/** Deleted when the process ends. */
export const folder = mkdtempSync(join(tmpdir(), "morris-page-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

export function morris(...args) {
  return execFileSync(program, [...args, "--db", join(folder, "db")], { encoding: "utf8" });
}

/** Returns the file's URL. */
export function exportPage(name, ...args) {
  morris("export", "page", ...args, "-o", join(folder, name));
  return pathToFileURL(join(folder, name)).href;
}

export function launchBrowser() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic", "--disable-lcd-text"],
  });
}

/** Opens a page for one test, which fails if the page logs an error or asks for another file. */
export async function openPage(browser, test, url, options = {}) {
  const page = await browser.newPage({ offline: true, reducedMotion: "reduce", ...options });
  const faults = [];
  page.setDefaultTimeout(20_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
  test.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

export function point(page, name) {
  return page.locator(`[data-point="${name}"]`);
}

/** Clicks on the board where each point of the moves is. */
export async function clickMoves(page, moves) {
  for (const name of moves.split(/[ -]/)) await point(page, name).click({ force: true });
}

export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}
