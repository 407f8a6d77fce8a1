// Results against the computer, by level and side.
import { about } from "../core/about.js";
import { h } from "../core/dom.js";
import { number, t } from "../core/i18n.js";
import { pref } from "../core/prefs.js";
import { levelText } from "../core/words.js";
import { bestText } from "../game/duel.js";
import { button } from "../ui/controls.js";
import { startGame } from "../ui/game-setup.js";
import { card, note } from "../ui/layout.js";

/** @typedef {{won: number, drawn: number, lost: number, assisted: number, best: import("../game/types.js").Goats | null}} Tally */
/** @typedef {{level: number, goats: Tally, tigers: Tally, duels: {won: number, tied: number, lost: number}}} Level */
/** @typedef {{levels: Level[], suggested_level: number | null}} Results */

/** Such as "2 won, 1 lost". Zeros are left out. @param {Record<string, number>} counts */
function countsText(counts) {
  const some = Object.entries(counts).filter(([, count]) => count > 0);
  return some.map(([name, count]) => t(`progress.${name}`, { count })).join(", ");
}

/** @type {(label: string, counts: string, ...notes: (string | false | null)[]) => import("../core/dom.js").Child} */
function line(label, counts, ...notes) {
  const small = notes.map((text) => text && note(text));
  return counts ? h("div", null, h("dt", null, label), h("dd", null, counts, small)) : null;
}

/** @param {Level} results */
function levelResults(results) {
  const sides = /** @type {const} */ (["goats", "tigers"]).map((side) => {
    const { won, drawn, lost, assisted, best } = results[side];
    return line(
      t(`side.${side}`),
      countsText({ won, drawn, lost }),
      best && t("progress.best", { result: bestText(side, best) }),
      assisted > 0 && t("progress.assisted", { count: assisted }),
    );
  });
  const { level, duels } = results;
  const name = t(`level.${about.levels[level - 1]}`);
  const rows = h("dl", { class: "results" }, sides, line(t("progress.duels"), countsText(duels)));
  return [h("h3", null, `${t("setup.level")} ${number(level)} · ${name}`), rows];
}

/** @param {Results} results */
export function resultsCard({ levels, suggested_level: next }) {
  const start = { rules: about.rules, start: null, moves: [] };
  const level = next ?? pref("level", 3);
  const duel = () => startGame(start, "goats", level, { duel: true });
  return card(
    t("progress.results"),
    levels.length ? levels.map(levelResults) : h("p", { class: "muted" }, t("progress.no-results")),
    button(t("progress.next-duel", { level: levelText(level) }), duel, {
      icon: "play",
      kind: "primary",
    }),
  );
}
