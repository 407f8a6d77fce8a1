// Open the link of a game by message, followed or pasted.
import { ApiError, post } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { errorText, t } from "../core/i18n.js";
import { navigate } from "../core/router.js";
import { button, field, linkButton } from "../ui/controls.js";
import { pairs, stack } from "../ui/layout.js";
import { tellOtherTabs } from "./session.js";

/** Whether a text seems to hold such a link. The API reads it. @param {string} text */
export const holdsLink = (text) => /(\/|%2f)m(\/|%2f)\d/i.test(text);

/**
 * Go to the link's game. If that cannot be done, `place` says why, and what may be done instead.
 * @param {string} text
 * @param {HTMLElement} place
 * @param {{replace?: boolean, keepBoth?: boolean}} [options]
 */
export async function openLink(text, place, { replace = false, keepBoth = false } = {}) {
  fill(place, h("p", { role: "status" }, t("message.opening")));
  try {
    const { game, news } = await post("/messages", { text, keep_both: keepBoth });
    tellOtherTabs(game.id);
    const state = { news, revision: game.revision };
    if (place.isConnected) await navigate(`/play/${game.id}`, { replace, state });
  } catch (error) {
    const saved = error instanceof ApiError && error.details.game;
    const keep = () => openLink(text, place, { replace, keepBoth: true });
    const choices = pairs(
      linkButton(t("message.open-mine"), `/play/${saved}`, { kind: "primary" }),
      button(t("message.keep-both"), keep),
    );
    fill(place, h("p", { class: "problem", role: "alert" }, errorText(error)), !!saved && choices);
  }
}

/** @param {{replace?: boolean}} [options] Whether the game takes this page's place in history. */
export function pasteForm(options) {
  const answer = stack();
  const area = h("textarea", { rows: 2, spellcheck: "false", autocapitalize: "off" });
  const open = () => openLink(area.value, answer, options);
  area.addEventListener("input", (event) => {
    if (/** @type {InputEvent} */ (event).inputType === "insertFromPaste") open();
  });
  return stack(
    field(t("message.paste-label"), area),
    button(t("message.open"), open, { icon: "link" }),
    answer,
  );
}
