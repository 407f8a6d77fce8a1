// Choose a side and a level, and start a game. The last choice is remembered.
import { about } from "../core/about.js";
import { post } from "../core/api.js";
import { h } from "../core/dom.js";
import { number, t } from "../core/i18n.js";
import { pref, setPref } from "../core/prefs.js";
import { navigate } from "../core/router.js";
import { currentAddress } from "../core/urls.js";
import { button, choice, tick } from "./controls.js";
import { icon, pieceIcon } from "./icons.js";
import { stack } from "./layout.js";

/** @typedef {import("../core/types.js").Line} Line */

/**
 * @param {Line} line
 * @param {string} side
 * @param {number | null} level
 * @param {{duel?: boolean} & Record<string, unknown>} [terms] More of the API's `NewGame`.
 */
export async function startGame(line, side, level, terms = { duel: pref("duel", false) }) {
  const from = currentAddress().path;
  const game = await post("/games", { ...line, side, level: level ?? undefined, ...terms });
  // On a first visit the answer may take a while, and the person may have gone elsewhere.
  if (currentAddress().path === from) await navigate(`/play/${game.id}`);
}

/** The two sides, as options of a `choice`. */
export function sideOptions() {
  return /** @type {const} */ (["goats", "tigers"]).map((side) => ({
    value: side,
    label: [pieceIcon(side), t(`side.${side}`)],
  }));
}

/** @type {(checked: boolean, onChange: (duel: boolean) => unknown) => HTMLElement} */
export function duelTick(checked, onChange) {
  const explanation = h("p", { class: "muted small", hidden: !checked }, t("duel.about"));
  const box = tick(t("duel.option"), checked, (on) => {
    explanation.hidden = !on;
    onChange(on);
  });
  return h("div", null, box, explanation);
}

/**
 * @param {() => Line} line Where the game starts.
 * @param {object} [options]
 * @param {string} [options.side]
 * @param {HTMLElement} [options.extra]
 * @param {(side: string, level: number, duel: boolean) => unknown} [options.onChoice] Also told
 *   the first choice.
 */
export function gameSetup(line, { side = pref("side", "goats"), extra, onChoice } = {}) {
  let level = Math.min(pref("level", 3), about.levels.length);
  const sides = [...sideOptions(), { value: "both", label: [icon("users"), t("setup.both")] }];
  const levels = about.levels.map((name, index) => ({
    value: index + 1,
    label: [number(index + 1), h("span", { class: "visually-hidden" }, ` ${t(`level.${name}`)}`)],
  }));
  const levelName = h("strong");
  const levelAbout = h("span", { class: "muted" });
  const sideChoice = choice(t("setup.side"), sides, side, (value) => {
    setPref("side", (side = value));
    draw();
  });
  const levelChoice = choice(t("setup.level"), levels, level, (value) => {
    setPref("level", (level = value));
    draw();
  });
  const duel = duelTick(pref("duel", false), (on) => {
    setPref("duel", on);
    draw();
  });
  const levelPart = stack(levelChoice, h("p", { class: "small" }, levelName, " · ", levelAbout));

  function draw() {
    onChoice?.(side, level, pref("duel", false));
    levelPart.hidden = side === "both";
    levelName.textContent = t(`level.${about.levels[level - 1]}`);
    levelAbout.textContent = t(`level.${about.levels[level - 1]}.about`);
  }

  draw();
  sideChoice.classList.add("sides");
  const start = () => startGame(line(), side, level);
  const play = button(t("setup.play"), start, { icon: "play", kind: "primary start" });
  return h("div", { class: "stack" }, sideChoice, levelPart, duel, extra, play);
}
