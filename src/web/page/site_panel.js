// On a site, offers the download of a large game, and says what even that cannot tell.
import { byId, fill, onClick, say } from "./dom.js";
import { messageOf } from "./values.js";
/** @import { Download } from "./download.js" */
/** @import { Session } from "./session.js" */
/** @import { SiteSource } from "./site_source.js" */

/** @type {Map<Download, string>} why each has stopped, if it has */
const downloadFailures = new Map();

/**
 * @param {Download} download
 * @param {string} size
 */
function downloadText({ whole, running, share, isKept }, size) {
  const unkept = isKept ? "" : " The browser will not keep it, so it will go with this tab.";
  if (whole) {
    const lacking = "Lengths, traps and the reasons for mistakes need the full database, with “morris serve”.";
    return `This site knows who wins, but not how soon. ${lacking}${unkept}`;
  }
  if (running) return `Downloading ${size}. You can play meanwhile.${unkept}`;
  if (share > 0) return `${Math.floor(100 * share)}% of ${size} is here.${unkept}`;
  const meanwhile = "Until then you can play a friend, Easy or Medium.";
  return `Hard, hints and the values of moves need a download of ${size}. This browser then keeps it. ${meanwhile}`;
}

/**
 * @param {Session} session
 * @param {SiteSource} source
 */
export function showSitePanel({ scene }, source) {
  const { game, download } = source.partOf(scene.game.rules);
  const { whole, running, share } = download;
  byId("download").hidden = !game.lacks;
  byId("download").classList.toggle("done", Boolean(whole));
  say("download-text", downloadText(download, game.shipped.size));
  say("download-failure", downloadFailures.get(download) ?? "");
  fill(byId("download-progress"), { value: share }).hidden = Boolean(whole) || (!running && share === 0);
  const start = share > 0 ? "Go on downloading" : `Download ${game.shipped.size}`;
  say("download-button", whole ? "Remove the download" : running ? "Pause" : start);
}

/**
 * @param {Session} session
 * @param {SiteSource} source
 */
export function offerSitePanel(session, source) {
  const show = () => showSitePanel(session, source);
  /** @param {() => Promise<void>} [first] */
  const renew = (first) =>
    session.act(async ({ view }) => {
      await first?.();
      await source.refresh();
      return { ...view };
    }, "amend");

  onClick("download-button", async () => {
    const { download } = source.partOf(session.scene.game.rules);
    if (download.whole) return renew(() => download.remove());
    if (download.running) return download.running.stop.abort();
    // Or else a browser that is short of room may drop it.
    navigator.storage?.persist().catch(() => {});
    downloadFailures.delete(download);
    download.onProgress = show;
    const done = download.complete();
    show();
    await done.catch((error) => error.name === "AbortError" || downloadFailures.set(download, messageOf(error)));
    return renew();
  });
}
