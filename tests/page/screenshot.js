// Makes the manual's pictures: node tests/page/screenshot.js DATABASES, where that folder has `nine`.
// Needs pngquant, which keeps them small.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

import { exportPage, launchBrowser, serve, User } from "./support.js";

const browser = await launchBrowser();
const user = new User(await browser.newPage({ reducedMotion: "reduce" }));
const server = await serve([], process.argv[2]);
const visit = (url, fragment) => user.visit({ after() {} }, url, fragment, { width: 1000, height: 1600 });

/** The picture ends under the last of these. */
async function saveDownTo(selector, name) {
  await user.page.mouse.move(0, 0);
  const { y, height } = await user.page.locator(selector).last().boundingBox();
  const input = await user.page.screenshot({ clip: { x: 0, y: 0, width: 1000, height: y + height + 12 } });
  const file = fileURLToPath(new URL(`../../docs/images/${name}`, import.meta.url));
  execFileSync("pngquant", ["--nofs", "--force", "--output", file, "-"], { input });
}

await visit(exportPage("morris.html"), "#claim=alfonso-line");
await user.click("#evidence button");
await user.type("ArrowRight ArrowRight ArrowRight ArrowRight ArrowRight");
await saveDownTo("#evidence > p", "page.png");

await visit(`${server.url}/`, "#rules=nine&moves=d6,f4,d2,b4,g4,d7,a4,d1,d5");
await saveDownTo("#legend", "nine.png");
await Promise.all([browser.close(), server.stop()]);
