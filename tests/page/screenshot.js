// Makes the README's picture: node tests/page/screenshot.js. Needs pngquant, which keeps it small.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

import { exportPage, launchBrowser, press } from "./support.js";

const browser = await launchBrowser();
const page = await browser.newPage({ viewport: { width: 1000, height: 1600 }, reducedMotion: "reduce" });
await page.goto(`${exportPage("morris.html")}#claim=alfonso-line`);
await page.locator("#evidence button").first().click();
for (let step = 0; step < 5; ++step) await press(page, "Forward");
await page.mouse.move(0, 0);
// The picture ends between two paragraphs of the claim.
const caveat = await page.locator("#evidence > p").last().boundingBox();
const input = await page.screenshot({ clip: { x: 0, y: 0, width: 1000, height: caveat.y + caveat.height + 12 } });
await browser.close();
const file = fileURLToPath(new URL("../../docs/images/page.png", import.meta.url));
execFileSync("pngquant", ["--nofs", "--force", "--output", file, "-"], { input });
