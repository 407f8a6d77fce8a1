// The game's events and settings as sentences.
import { piecesOf, splitMove } from "../board/points.js";
import { about, ruleSet } from "./about.js";
import { t } from "./i18n.js";

/** @typedef {import("./types.js").Outcome} Outcome */
/** @typedef {import("./types.js").Scene} Scene */

/** Ways in which only an online game ends. */
const NO_RESULT = ["cancelled", "abandoned", "stopped"];

/** @param {Outcome} outcome */
export function outcomeTitle({ winner, reason }) {
  return t(NO_RESULT.includes(reason) ? "online.no-result" : `outcome.${winner ?? "draw"}`);
}

/** @param {Outcome} outcome */
export function outcomeText({ winner, reason }) {
  if ([...NO_RESULT, "length"].includes(reason)) return t(`online.reason.${reason}`);
  if (reason === "ban" && winner === "goats") return t("reason.ban-tigers");
  const sided = ["resignation", "time", "forfeit"].includes(reason);
  return t(
    sided ? `reason.${reason}.${winner === "goats" ? "tigers" : "goats"}` : `reason.${reason}`,
  );
}

/**
 * The words for one setting of a rule set, in one of their forms.
 * @param {"name" | "about"} form
 * @param {string} option
 * @param {string | number | boolean} setting
 */
export function optionText(form, option, setting) {
  const counted = typeof setting === "number";
  return t(counted ? `rules.${option}.${form}` : `rules.${option}.${setting}.${form}`, {
    count: setting,
  });
}

/** @param {string} name A rule set's name, such as "standard,captures=3". */
export function rulesText(name) {
  const rules = ruleSet(name);
  if (!rules) return name;
  const house = rules.house.map((option) => optionText("name", option, rules.options[option]));
  return [t(`rules.${rules.base}`), ...house].join(" · ");
}

/** @param {number} level */
export function levelText(level) {
  return t("level.named", { level, name: t(`level.${about.levels[level - 1]}`) });
}

/**
 * The move that leads from one position to the next; empty if `after` names none.
 * @param {Scene} before
 * @param {Scene} after
 */
export function moveText(before, after) {
  if (!after.last_move) return "";
  const { origin, target } = splitMove(after.last_move);
  if (!origin) return t("move.place", { target });
  const pieces = piecesOf(after.fen);
  const gone = [...piecesOf(before.fen).keys()].find((at) => at !== origin && !pieces.has(at));
  if (pieces.get(target) === "goats") return t("move.goat", { origin, target });
  return t(gone ? "move.jump" : "move.tiger", { origin, target, jumped: gone });
}
