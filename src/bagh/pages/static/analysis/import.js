// Bring in a position, a record or a link: pasted, dropped or chosen as a file.
import { about } from "../core/about.js";
import { ApiError, post } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { errorText, number, t } from "../core/i18n.js";
import { showError } from "../core/notice.js";
import { outcomeTitle } from "../core/words.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { openTree } from "./address.js";
import { Tree } from "./tree.js";

/**
 * @typedef {object} Entry
 * @property {Record<string, string>} tags
 * @property {number} plies
 * @property {import("../core/types.js").Outcome | null} outcome
 * @property {import("../core/types.js").Cause | null} error
 */

/**
 * @param {Entry[]} games
 * @param {(game: number) => Promise<unknown>} open
 */
function chooseGame(games, open) {
  const problem = h("p", { role: "alert", class: "problem" });
  const items = games.map(({ tags, plies, outcome, error }, index) => {
    if (error)
      return h("li", { class: "problem small" }, `${number(index + 1)}. ${errorText(error)}`);
    const players = (tags.Goats || tags.Tigers) && `${tags.Goats ?? "?"} – ${tags.Tigers ?? "?"}`;
    const length = t("game.length", { count: Math.ceil(plies / 2) });
    const words = [tags.Title, players, length, outcome && outcomeTitle(outcome)].filter(Boolean);
    const choose = () => open(index + 1).catch((error) => (problem.textContent = errorText(error)));
    return h("li", null, button(`${number(index + 1)}. ${words.join(" · ")}`, choose));
  });
  openDialog(t("import.choose"), problem, h("ul", { class: "stack tight game-choice" }, items));
}

/**
 * @param {Blob | string} source
 * @param {string} rules For a text that names none.
 */
async function bringIn(source, rules) {
  const file = new Blob([source]);
  if (file.size > about.body_bytes) {
    throw new ApiError(413, { code: "too-large", details: { limit: about.body_bytes } });
  }
  /** @param {number} game */
  const read = (game) =>
    post(`/records/read?${new URLSearchParams({ rules, game: String(game) })}`, file);
  const { games, study } = await read(1);
  if (games.length > 1)
    return chooseGame(games, async (game) => openTree(new Tree((await read(game)).study)));
  if (!study) throw new ApiError(422, games[0].error);
  return openTree(new Tree(study));
}

/**
 * @param {string} rules
 * @param {{text?: string, error?: unknown}} [failed] What was tried, so that it can be mended.
 */
export function openImport(rules, { text = "", error } = {}) {
  const area = h("textarea", { rows: 7, spellcheck: "false", autocapitalize: "off" }, text);
  const problem = h("p", { role: "alert", class: "problem" }, error ? errorText(error) : null);
  /** @param {Blob | string | undefined} source */
  async function attempt(source) {
    if (source === undefined) return;
    try {
      await bringIn(source, rules);
      dialog.close();
    } catch (error) {
      fill(problem, errorText(error));
    }
    picker.value = "";
  }
  const picker = h("input", {
    type: "file",
    hidden: true,
    onchange: () => attempt(picker.files?.[0]),
  });
  const dialog = openDialog(
    t("import.title"),
    h("label", { class: "field" }, t("import.label"), area),
    h("p", { class: "muted small" }, t("import.help")),
    problem,
    h(
      "div",
      { class: "row end" },
      picker,
      button(t("import.file"), () => picker.click(), { icon: "upload" }),
      button(t("import.open"), () => attempt(area.value), { kind: "primary" }),
    ),
  );
}

/**
 * Take whatever is pasted or dropped on the page.
 * @param {() => string} rules
 * @param {AbortSignal} signal
 */
export function acceptPasteAndDrop(rules, signal) {
  /** @type {(event: Event, data: DataTransfer | null) => void} */
  function take(event, data) {
    const file = data?.files[0];
    const text = file ? "" : (data?.getData("text/plain") ?? "");
    const inField = event.target instanceof Element && event.target.closest("input, textarea");
    if (!file && (inField || !text.trim())) return;
    event.preventDefault();
    document.querySelector("dialog")?.close();
    bringIn(file ?? text, rules()).catch((error) =>
      error instanceof ApiError
        ? openImport(rules(), { text: text.slice(0, about.body_bytes), error })
        : showError(error),
    );
  }
  document.addEventListener("paste", (event) => take(event, event.clipboardData), { signal });
  addEventListener("drop", (event) => take(event, event.dataTransfer), { signal });
  addEventListener("dragover", (event) => event.preventDefault(), { signal });
}
