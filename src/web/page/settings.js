// The choices of game, mode, opponent and theme. The last two, and the user's colour, are remembered.
import { changeMode, changeRules, changeSide, newPuzzle } from "./actions.js";
import { byId, copy, fill, html, onChange, onClick, say, showOptions, showRadios, stored } from "./dom.js";
import { opponents } from "./link.js";
import { areKin, capitalised, colours, outlookText, players, startAt, titleAmong } from "./values.js";
/** @import { Scene, Session, Shown, State } from "./session.js" */
/** @import { Colour, Game } from "./values.js" */

const modes = ["play", "explore", "review", "practise"];
/** So few games are all offered side by side. */
const fewGames = 4;

export const habits = stored("localStorage", "play", { against: "medium", side: /** @type {Colour} */ ("white") });
const theme = stored("localStorage", "theme", "");

/** @param {boolean} isDark */
function setTheme(isDark) {
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  say("theme", isDark ? "Light" : "Dark");
  fill(byId("theme"), { "aria-label": `${isDark ? "Light" : "Dark"} theme` });
}

function offerTheme() {
  const darkScheme = matchMedia("(prefers-color-scheme: dark)");
  const follow = () => setTheme(theme.get() ? theme.get() === "dark" : darkScheme.matches);
  darkScheme.addEventListener("change", follow);
  onClick("theme", () => {
    theme.set(document.documentElement.dataset.theme === "dark" ? "light" : "dark");
    follow();
  });
  follow();
}

/** @param {Session} session */
export function offerSettings(session) {
  offerTheme();
  onChange("mode", (mode) => session.act((scene) => changeMode(scene, /** @type {State["mode"]} */ (mode))));
  onChange("side", (side) => session.act((scene) => changeSide(scene, /** @type {Colour} */ (side))));
  onChange("against", (against) =>
    session.act(({ state }) => {
      // A computer that takes a friend's place waits to be asked.
      return {
        against,
        pending: state.pending,
        mayReply: state.against === "friend" ? state.line.length === 0 : state.mayReply,
      };
    }),
  );
  for (const id of ["game", "rules"]) onChange(id, (rules) => session.act((scene) => changeRules(scene, rules)));
  onChange("drill", (drill) => session.act((scene) => newPuzzle(scene, drill, scene.state.rules)));
  onChange("claim", (claim) => session.act(({ state }) => ({ claim, pending: state.pending })));
  onClick("copy-command", () => copy(session.scene.game.unsolved?.command ?? "", "Command", "command-said"));
  onClick("look-again", () =>
    session.act(async ({ source, state }) => {
      await source.refresh();
      const isSolved = !source.games.find(({ rules }) => rules === state.rules)?.unsolved;
      return { mayReply: true, problems: isSolved ? [] : ["Its database is not there yet."] };
    }, "amend"),
  );
}

/**
 * The games that stand side by side with the one on show.
 * @param {Scene} scene
 */
export function neighboursOf({ source, game }) {
  if (source.games.length <= fewGames) return source.games;
  return source.games.filter((other) => other === game || (!other.unsolved && areKin(game, other)));
}

/** @param {Scene} scene */
export function showSettings(scene) {
  const { state, source, game } = scene;
  const titleOf = (/** @type {Game} */ each) => titleAmong(each, source.games);
  document.title = game.title;
  say("title", game.title);
  say("how-to-play", game.how_to_play);
  say("citation", `Solved by morris ${game.version}. Rules: ${game.rules}, fingerprint ${game.fingerprint}.`);
  showRadios(
    "mode",
    modes.map((mode) => [mode, capitalised(mode)]),
    state.mode,
  );
  showRadios(
    "against",
    opponents(source).map((name) => [name, capitalised(name)]),
    state.against,
  );
  showRadios(
    "side",
    colours.map((colour) => [colour, players[colour]]),
    state.side,
  );
  byId("side").hidden = state.against === "friend";
  if (state.mode === "play") habits.set({ against: state.against, side: state.side });

  const options = source.games.map((each) => [each.rules, titleOf(each) + (each.unsolved ? " (not solved yet)" : "")]);
  showOptions(
    "game",
    options.toSorted(([, one], [, other]) => one.localeCompare(other)),
    game.rules,
  );
  byId("game-part").hidden = source.games.length <= fewGames;
  const neighbours = neighboursOf(scene);
  const labelOf = (/** @type {Game} */ each) => [html("span", {}, titleOf(each)), html("span", { class: "outlook" })];
  showRadios(
    "rules",
    neighbours.map((each) => [each.rules, ...labelOf(each)]),
    game.rules,
  );
  byId("rules").hidden = neighbours.length < 2;
  say("solve-command", game.unsolved?.command ?? "");
  say("solve-cost", game.unsolved ? `It ${game.unsolved.cost}.` : "");
}

/**
 * What best play gives under other rules: after the same moves, or else in the same position.
 * @param {Scene} scene
 * @param {Shown} shown
 * @param {Game} other
 */
export async function outlookUnder({ state, source }, { answer }, { rules }) {
  const ask = (/** @type {Record<string, string>} */ start, /** @type {string[]} */ moves) =>
    source.answer({ rules, start, moves }).catch(() => null);
  const byMoves = await ask(state.start, answer.played);
  const found = byMoves?.problem === null || answer.capture_owed ? byMoves : await ask(startAt(answer), []);
  return found?.problem === null ? outlookText(found) : "no such position";
}

/** @param {string[]} outlooks for each of the neighbours, or none */
export function showOutlooks(outlooks) {
  byId("rules")
    .querySelectorAll(".outlook")
    .forEach((part, index) => (part.textContent = outlooks[index] ?? ""));
}
