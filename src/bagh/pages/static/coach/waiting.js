// What the review page shows until the solved game that it needs is there.
import { get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { analysisHref } from "../core/line.js";
import { showError } from "../core/notice.js";
import { linkButton } from "../ui/controls.js";
import { tablesStatus } from "../ui/tables-status.js";

/**
 * @param {import("../core/types.js").Line} line
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @param {() => Promise<void>} onReady Called once, when a review can be made.
 */
export async function whenReviewable(line, root, signal, onReady) {
  const { rules } = line;
  const { state } = await get("/tables", { rules });
  if (state === "ready") return onReady();
  const waiting = new AbortController();
  signal.addEventListener("abort", () => waiting.abort());
  const status = tablesStatus(rules, {
    signal: waiting.signal,
    onReady: () => {
      waiting.abort();
      onReady().catch(showError);
    },
  });
  const analyse = linkButton(t("coach.analyse"), analysisHref(line), { icon: "search" });
  const why = t(state === "not-covered" ? "review.not-covered" : "review.waiting");
  const parts = [h("h1", null, t("review.title")), h("p", null, why), status];
  fill(root, h("div", { class: "page narrow stack" }, parts, h("div", { class: "row" }, analyse)));
}
