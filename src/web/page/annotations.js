// The fields for the players' names and for a comment. Each letter is kept as it is typed.
import { byId, field, say, showText } from "./dom.js";
import { commentAt, playerOf, withComment, withPlayer } from "./record.js";
import { colours, players } from "./values.js";
/** @import { Scene, Session } from "./session.js" */

/** @param {Session} session */
export function offerAnnotations(session) {
  byId("comment").addEventListener("input", () => {
    const [moves, text] = [session.scene.shown?.played ?? [], field("comment").value];
    session.revise((record) => withComment(record, moves, text));
  });
  for (const colour of colours) {
    byId(`${colour}-name`).addEventListener("input", () => {
      const name = field(`${colour}-name`).value;
      session.revise((record) => withPlayer(record, colour, name));
    });
  }
}

/** @param {Scene} scene */
export function showAnnotations({ view, record, shown }) {
  const played = shown?.played ?? [];
  byId("annotations").hidden = !shown || view.rules !== record.rules;
  say("comment-label", played.length > 0 ? `Comment on ${played.at(-1)}` : "Comment on the game");
  showText("comment", commentAt(record, played), [record.id, ...played].join());
  for (const colour of colours) {
    showText(`${colour}-name`, record.tags[players[colour]]?.replace(/^\?$/, "") ?? "", record.id);
    field(`${colour}-name`).placeholder = playerOf({ ...record, tags: {} }, colour);
  }
}
