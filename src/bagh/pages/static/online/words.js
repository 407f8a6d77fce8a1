// An online game's terms as words.
import { t } from "../core/i18n.js";
import { rulesText } from "../core/words.js";

/** @param {Pick<import("./types.js").Terms, "rules" | "control">} game */
export function termsText({ rules, control }) {
  const clock = control
    ? t("online.control", {
        minutes: Math.round(control.seconds / 0.6) / 100,
        seconds: control.increment,
      })
    : t("online.no-clock");
  return `${rulesText(rules)} · ${clock}`;
}
