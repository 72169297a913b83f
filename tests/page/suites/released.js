// Links, settings and games as an earlier release of the page wrote them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const sample = (name) => JSON.parse(readFileSync(new URL(`../../samples/page-1/${name}`, import.meta.url), "utf8"));

export function releasedSuite(user, pageFor, hasCaptures) {
  test("released links open as they did", async (t) => {
    const urls = {};
    for (const { link, status, record } of sample("links.json")) {
      const rules = new URLSearchParams(link.slice(1)).get("rules");
      if (rules === "five" && !hasCaptures) continue;
      urls[rules] ??= await pageFor(...rules.replaceAll(" ", " --set ").split(" "));
      await user.visit(t, urls[rules], link);
      if (link.includes("review")) await user.sees("#review-summary", "changed the outcome");
      assert.deepEqual([await user.hash(), await user.text("#status"), await user.record()], [link, status, record]);
      assert.doesNotMatch(await user.text("#notes"), /link|legal/);
    }
  });

  test("released settings, games and history come back", async (t) => {
    const url = await pageFor("three");
    await user.visit(t, url);
    await user.page.evaluate((kept) => {
      for (const store of ["localStorage", "sessionStorage"]) {
        for (const [key, text] of Object.entries(kept[store]))
          window[store].setItem(key.replace(/\/$/, location.pathname), text);
      }
      history.replaceState(kept.history, "", kept.link);
    }, sample("stored.json"));
    await user.reload();
    assert.deepEqual([await user.text("#status"), await user.record()], ["Your move, as Black", "c3"]);
    assert.equal(await user.page.getAttribute("html", "data-theme"), "dark");
    await user.click('#earlier button:has-text("Ada against Bo")');
    assert.deepEqual([await user.record(), await user.record("#side-lines")], ["b1 a1 b2", "b2 a1"]);
    await user.page.goto("about:blank");
    await user.page.goto(url);
    await user.settle();
    assert.equal(await user.chosen(), "hard black");
  });
}
