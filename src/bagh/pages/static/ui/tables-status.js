// How far the solved game is for a rule set: first its values, then its counts of forced captures.
// It shows nothing once both are ready.
import { get, post } from "../core/api.js";
import { fill, h, pause } from "../core/dom.js";
import { percent, t } from "../core/i18n.js";
import { announce } from "../core/notice.js";
import { onSite } from "../core/urls.js";
import { button } from "./controls.js";

/** @typedef {{state: string, fraction: number, seconds_left: number | null, error: string | null}} Build */
/** @typedef {Build & {may_solve: boolean, counts: Build, engine_error: string | null}} Status */

/** @type {(part: string, key: string) => string} */
const words = (part, key) => t(part === "counts" ? `counts.${key}` : `tables.${key}`);

/** @type {(part: string, build: Build) => HTMLElement[]} */
function progress(part, { fraction, seconds_left: left }) {
  const share = percent(fraction);
  const time = left === null ? "" : ` · ${t("tables.left", { seconds: Math.ceil(left) })}`;
  const title = words(part, "building");
  return [
    h("p", { class: "row spread" }, h("strong", null, title), share + time),
    h("progress", { value: fraction, "aria-label": title }),
    h("p", { class: "muted" }, words(part, "meanwhile")),
  ];
}

/** @param {string} error */
const cause = (error) =>
  h("p", { class: "problem" }, t("tables.cause"), " ", h("span", { lang: "en" }, error));

/**
 * The part that is not ready. Counts that nobody here can build are not worth a card.
 * @param {Status} status
 * @returns {["tables" | "counts", Build] | []}
 */
function unready(status) {
  const { state, counts, may_solve: maySolve } = status;
  if (state !== "ready") return ["tables", status];
  if (counts.state === "ready") return [];
  return maySolve || counts.state !== "missing" ? ["counts", counts] : [];
}

/**
 * @param {string} rules
 * @param {{signal: AbortSignal, onReady?: () => unknown}} options
 *   `onReady` is called if the values or the counts become ready while this shows.
 */
export function tablesStatus(rules, { signal, onReady }) {
  const element = h("div", { class: "card stack tight small tables-status", hidden: true });
  /** @type {{part?: string, state?: string} | null} */
  let shown = null;

  /** @param {Status} status */
  function draw(status) {
    const [part, build] = unready(status);
    const before = shown;
    shown = { part, state: build?.state };
    const { engine_error: engineError } = status;
    element.hidden = !part && !engineError;
    if (!part && engineError)
      fill(element, h("p", null, t("tables.engine-failed")), cause(engineError));
    if (before?.part && before.part !== part && part !== "tables") {
      announce(words(before.part, "ready"));
      onReady?.();
    }
    if (!part || !build) return;
    const { state, error } = build;
    if (state === "building") return fill(element, progress(part, build));
    if (before?.part === part && before.state === state) return;
    if (state === "failed") announce(words(part, "failed"));
    const start = async () => draw(await post("/tables", { rules }));
    const buildable = status.may_solve && ["missing", "damaged", "failed"].includes(state);
    fill(
      element,
      h("p", null, words(part, state)),
      error && cause(error),
      buildable && button(t("tables.build"), start),
    );
  }

  async function follow() {
    while (
      !signal.aborted &&
      (!shown || (shown.part && shown.state !== "not-covered" && !onSite))
    ) {
      // A page says for itself when the server is away.
      const status =
        document.hidden && shown ? null : await get("/tables", { rules }).catch(() => null);
      if (status && !signal.aborted) draw(status);
      await pause(status?.may_solve === false ? 30_000 : shown?.state === "building" ? 700 : 2000);
    }
  }

  follow();
  return element;
}
