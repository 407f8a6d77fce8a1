// What the review page shows until the tables that it needs are there.
import { get, post } from "../core/api.js";
import { fill, h, pause } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { analysisHref } from "../core/line.js";
import { button, linkButton } from "../ui/controls.js";

const POLL = 1000;

/**
 * @param {import("../core/types.js").Line} line
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @returns {Promise<boolean>} True once the tables are ready; false if they will not be.
 */
export async function waitForTables(line, root, signal) {
  const { rules } = line;
  const progress = h("progress", {
    max: 1,
    "aria-label": t("review.building"),
  });
  let shown = "";
  while (!signal.aborted) {
    const { state, may_solve: maySolve, fraction } = await get("/tables", { rules });
    if (state === "ready") return true;
    const building = state === "building" || state === "waiting";
    const key = building
      ? "building"
      : state === "not-covered"
        ? state
        : maySolve
          ? "unbuilt"
          : "not-here";
    progress.value = fraction;
    if (key !== shown) {
      const build =
        key === "unbuilt" &&
        button(t("review.build"), () => post("/tables", { rules }), {
          kind: "primary",
        });
      const analyse = linkButton(t("coach.analyse"), analysisHref(line), {
        icon: "search",
      });
      const card = h(
        "div",
        { class: "card stack" },
        h("p", null, t(`review.${key}`)),
        building && progress,
        h("div", { class: "row" }, build, analyse),
      );
      fill(root, h("div", { class: "page narrow stack" }, h("h1", null, t("review.title")), card));
      root.removeAttribute("aria-busy");
      shown = key;
    }
    if (key === "not-covered" || key === "not-here") break;
    await pause(POLL);
  }
  return false;
}
