// The choices of game, mode, opponent and theme. The last two, and the user's colour, are remembered.
import { changeMode, changeRules, changeSeats, newGame } from "./actions.js";
import { button, byId, copy, fill, html, onChange, onClick, refill, say, showOptions, showRadios } from "./dom.js";
import { opponents, writeLink } from "./link.js";
import { followLink } from "./opening.js";
import { newPuzzle } from "./practice.js";
import { questionOf } from "./session.js";
import { stored } from "./storage.js";
import { areKin, capitalised, colours, gameNamed, outlookText, players, titleAmong } from "./values.js";
/** @import { Change, Scene, Session, Shown, View } from "./session.js" */
/** @import { Colour, Game } from "./source.js" */

const modes = ["play", "explore", "review", "practise"];
/** So few games are all offered side by side. */
const fewGames = 4;

export const habits = stored("play", { against: "medium", side: /** @type {Colour} */ ("white") });
const theme = stored("theme", "");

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

/**
 * @param {Session} session
 * @returns {Promise<Change>}
 */
async function lookAgain(session) {
  const { source, shelf, scene } = session;
  await source.refresh();
  if (gameNamed(source, scene.view.rules)?.unsolved) return { problems: ["Its database is not there yet."] };
  // A link to this game could not be followed until now.
  return shelf.get(scene.record.id) ? { mayReply: true } : followLink(session, writeLink(scene));
}

/** @param {Session} session */
export function offerSettings(session) {
  offerTheme();
  byId("lesson").toggleAttribute("open", matchMedia("(min-width: 46rem)").matches);
  onChange("mode", (mode) => session.act((scene) => changeMode(scene, /** @type {View["mode"]} */ (mode))));
  onChange("side", (chosen) => {
    const side = /** @type {Colour} */ (chosen);
    session.act((scene) => changeSeats(scene, { side, usualSide: side }));
  });
  onChange("against", (against) => session.act((scene) => changeSeats(scene, { against })));
  for (const id of ["game", "rules"]) onChange(id, (rules) => session.act((scene) => changeRules(scene, rules)));
  onChange("drill", (drill) => session.act(({ source, game }) => newPuzzle(source, game, drill)));
  onChange("claim", (claim) => session.act(({ view }) => ({ claim, pending: view.pending })));
  onClick("copy-command", () => copy(session.scene.game.unsolved?.command ?? "", "Command", "command-said"));
  onClick("look-again", () => session.act(() => lookAgain(session), "amend"));
}

/**
 * The command that solves the game, and games that need none: the smallest of the family, and the largest.
 * @param {Session} session
 */
function showUnsolved(session) {
  const { source, game } = session.scene;
  say("solve-command", game.unsolved?.command ?? "");
  say("solve-cost", game.unsolved ? `It ${game.unsolved.cost}.` : "");
  const ready = game.unsolved ? source.games.filter(({ unsolved }) => !unsolved) : [];
  const [largest] = ready.toSorted((one, other) => other.men.white - one.men.white);
  const offers = [...new Set([ready.find(({ rules }) => rules === "three"), largest])].flatMap((each) =>
    each
      ? button(() => session.act((scene) => newGame(scene, each)), { class: "occasional" }, `Play ${each.title}`)
      : [],
  );
  refill("ready-games", offers);
}

/**
 * The games that stand side by side with the one on show.
 * @param {Pick<Scene, "source" | "game">} scene
 */
export function neighboursOf({ source, game }) {
  if (source.games.length <= fewGames) return source.games;
  return source.games.filter((other) => other === game || (!other.unsolved && areKin(game, other)));
}

/** @param {Session} session */
export function showSettings(session) {
  const { scene } = session;
  const { view, source, game } = scene;
  const titleOf = (/** @type {Game} */ each) => titleAmong(each, source.games);
  document.title = game.title;
  say("title", game.title);
  say("how-to-play", game.how_to_play);
  say("citation", `Solved by morris ${game.version}. Rules: ${game.rules}, fingerprint ${game.fingerprint}.`);
  showRadios(
    "mode",
    modes.map((mode) => [mode, capitalised(mode)]),
    view.mode,
  );
  showRadios(
    "against",
    opponents(source).map((name) => [name, capitalised(name)]),
    view.against,
  );
  showRadios(
    "side",
    colours.map((colour) => [colour, players[colour]]),
    view.side,
  );
  byId("side").hidden = view.against === "friend";
  if (view.mode === "play") habits.set({ against: view.against, side: view.usualSide });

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
  showUnsolved(session);
}

/**
 * What best play gives after the same moves under other rules.
 * @param {Scene} scene
 * @param {Shown} shown
 * @param {Game} other
 */
export async function outlookUnder(scene, { answer }, { rules }) {
  const found = await scene.source.answer({ ...questionOf(scene, answer.played), rules }).catch(() => null);
  if (!found) return "no such position";
  return found.problem ? "not a legal line" : outlookText(found);
}

/** @param {string[]} outlooks for each of the neighbours, or none */
export function showOutlooks(outlooks) {
  byId("rules")
    .querySelectorAll(".outlook")
    .forEach((part, index) => (part.textContent = outlooks[index] ?? ""));
}
