// An online game's terms as words.
import { t } from "../core/i18n.js";
import { rulesText } from "../core/words.js";

/** @param {Pick<import("./types.js").Terms, "rules" | "control"> & {duel?: number}} game */
export function termsText({ rules, control, duel }) {
  const clock = control
    ? t("online.control", {
        minutes: Math.round(control.seconds / 0.6) / 100,
        seconds: control.increment,
      })
    : t("online.no-clock");
  const terms = `${rulesText(rules)} · ${clock}`;
  return duel ? `${t("duel.game", { number: duel })} · ${terms}` : terms;
}
