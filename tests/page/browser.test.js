// Runs each suite in the browser that BROWSER names, on the exported file, on the server and on a site.
// USE picks one of those three. Firefox is slow to drive, so only then does it give a site every suite.
import assert from "node:assert/strict";
import { after, describe, test } from "node:test";

import { hostFolder } from "./static_host.js";
import { capturingSuite } from "./suites/capturing.js";
import { faultsSuite } from "./suites/faults.js";
import { jobsSuite } from "./suites/jobs.js";
import { phoneSuite } from "./suites/phone.js";
import { practiceSuite } from "./suites/practice.js";
import { recordsSuite } from "./suites/records.js";
import { releasedSuite } from "./suites/released.js";
import { rulesSuite } from "./suites/rules.js";
import { servedSuite } from "./suites/served.js";
import { siteSuite } from "./suites/site.js";
import { storageSuite } from "./suites/storage.js";
import { exportPage, folder, launchBrowser, morris, phone, serve, User } from "./support.js";

const name = process.env.BROWSER ?? "chromium";
const browser = await launchBrowser(name);
const user = new User(await (await browser.newContext({ reducedMotion: "reduce" })).newPage());
const host = await hostFolder(folder);
const servers = [host];
after(() => Promise.all([browser.close(), ...servers.map((server) => server.stop())]));

/** Each gives the address of a page that opens with the first of these games. */
const uses = {
  file: async (...games) => exportPage(`${Math.random()}.html`, ...games),
  server: async (...games) => `${servers[servers.push(await serve(games)) - 1].url}/`,
  site: async (...games) => {
    const path = `school/~teacher/${Math.random()}/`;
    morris("export", "site", ...games, "-o", path);
    return `${host.url}/${path}`;
  },
};

// All pages are made before any test, since the runner ends when it has none left.
const chosen = process.env.USE ? [process.env.USE] : Object.keys(uses);
const urls = await Promise.all(chosen.map((use) => uses[use]("three", "three-no-ban", "alquerque")));

for (const [index, use] of chosen.entries()) {
  const [pageFor, url] = [uses[use], urls[index]];
  const open = (t, fragment, size) => user.visit(t, url, fragment, size);
  describe(`${name}, ${use}`, () => {
    jobsSuite(user, open);
    practiceSuite(user, open);
    if (use !== "site" || name !== "firefox" || process.env.USE) {
      faultsSuite(user, open);
      recordsSuite(user, open);
      storageSuite(user, open);
      phoneSuite(user, open);
      rulesSuite(user, pageFor);
      releasedSuite(user, pageFor, use !== "file");
      if (use !== "file") capturingSuite(user, pageFor);
    }
    if (use === "server") servedSuite(user, pageFor);
    if (use === "site") siteSuite(user, host);

    // Firefox cannot be given a touch screen or a colour scheme from outside.
    test("a finger taps and drags, and the theme is the system's", { skip: name === "firefox" }, async (t) => {
      const mobile = new User(await browser.newPage({ hasTouch: true, isMobile: true, colorScheme: "dark" }));
      await mobile.visit(t, url, "#against=friend&moves=a1,b2,c3,a3,c1", phone);
      assert.equal(await mobile.page.getAttribute("html", "data-theme"), "dark");
      await mobile.page.touchscreen.tap(...(await mobile.middleOf("b1")));
      await mobile.sees("#record", "b1");
      const touch = await mobile.page.context().newCDPSession(mobile.page);
      for (const [type, point] of [["touchStart", "a1"], ["touchMove", "b2"], ["touchMove", "a2"], ["touchEnd"]]) {
        const [x, y] = point ? await mobile.middleOf(point) : [];
        await touch.send("Input.dispatchTouchEvent", { type, touchPoints: point ? [{ x, y }] : [] });
      }
      await mobile.sees("#record", "a1-a2");
      await mobile.page.close();
    });
  });
}
