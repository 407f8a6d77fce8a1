// Bring in a position, a record or a link: pasted, dropped or chosen as a file.
import { about } from "../core/about.js";
import { ApiError, post } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { errorText, movesText, number, t } from "../core/i18n.js";
import { showError, toast } from "../core/notice.js";
import { navigate } from "../core/router.js";
import { outcomeTitle, rulesText } from "../core/words.js";
import { holdsLink, openLink } from "../game/links.js";
import { button, field } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { fileButton } from "../ui/files.js";
import { note, stack } from "../ui/layout.js";
import { openTree } from "./address.js";
import { Tree } from "./tree.js";

/**
 * @typedef {object} Entry
 * @property {Record<string, string>} tags
 * @property {number} plies
 * @property {import("../core/types.js").Outcome | null} outcome
 * @property {import("../core/types.js").Cause | null} error
 * @property {boolean} repeats
 */

/** @typedef {{way: string, study: {rules: string}}} Way */

/** @param {object} study */
async function saveStudy(study) {
  await navigate(`/play/${(await post("/records/save", study)).id}`);
}

/** @param {() => object} study The game on the analysis board. Only its main line is saved. */
export function saveButton(study) {
  async function keep() {
    await post("/records/save", study());
    toast(t("import.saved"));
  }
  return button(t("import.save"), keep, { icon: "list" });
}

/**
 * A dialog with one button for each choice, or a line of text for one that cannot be taken.
 * @param {string} title
 * @param {string} text
 * @param {[string, (() => Promise<unknown>) | null][]} choices
 */
function offer(title, text, choices) {
  const problem = h("p", { role: "alert", class: "problem" });
  const items = choices.map(([label, take]) => {
    if (!take) return h("li", { class: "problem small" }, label);
    const choose = () => take().catch((error) => (problem.textContent = errorText(error)));
    return h("li", null, button(label, choose));
  });
  const list = h("ul", { class: "stack tight game-choice" }, items);
  openDialog(title, text ? h("p", null, text) : null, problem, list);
}

/** @type {(entry: Entry, index: number) => string} */
function entryText({ tags, plies, outcome, error, repeats }, index) {
  const players = (tags.Goats || tags.Tigers) && `${tags.Goats ?? "?"} – ${tags.Tigers ?? "?"}`;
  const words = [tags.Title, players, movesText(plies), outcome && outcomeTitle(outcome)];
  const text = error && !repeats ? errorText(error) : words.filter(Boolean).join(" · ");
  return `${number(index + 1)}. ${text}`;
}

/**
 * @param {Blob | string} source
 * @param {string} rules For a text that names none.
 * @param {boolean} [save] Whether it goes to My games, and not to the analysis board.
 */
async function bringIn(source, rules, save) {
  const file = new Blob([source]);
  if (file.size > about.body_bytes) {
    throw new ApiError(413, { code: "too-large", details: { limit: about.body_bytes } });
  }
  if (typeof source === "string" && holdsLink(source)) {
    const answer = stack();
    openDialog(t("message.title"), answer);
    return openLink(source, answer);
  }
  const take = (/** @type {any} */ study) => (save ? saveStudy(study) : openTree(new Tree(study)));
  /** @param {number} game */
  const read = (game) =>
    post(`/records/read?${new URLSearchParams({ rules, game: String(game) })}`, file);
  /** @type {(contents: any, index: number) => Promise<unknown>} */
  async function open({ games, study, repetition }, index) {
    if (study) return take(study);
    if (!repetition) throw new ApiError(422, games[index].error);
    const choices = repetition.ways.map((/** @type {Way} */ { way, study: part }) => [
      t(`import.way-${way}`, { ...repetition, rules: rulesText(part.rules) }),
      () => take(part),
    ]);
    offer(t("import.repeats"), t("import.repeats-text", repetition), choices);
  }
  const contents = await read(1);
  /** @type {Entry[]} */
  const games = contents.games;
  if (games.length === 1) return open(contents, 0);
  offer(
    t("import.choose"),
    "",
    games.map((entry, index) => [
      entryText(entry, index),
      entry.error && !entry.repeats ? null : async () => open(await read(index + 1), index),
    ]),
  );
}

/**
 * @param {string} rules
 * @param {object} [options]
 * @param {string} [options.text] What was tried, so that it can be mended.
 * @param {unknown} [options.error] Why that failed.
 * @param {boolean} [options.save] Whether it goes to My games, and not to the analysis board.
 */
export function openImport(rules, { text = "", error, save } = {}) {
  const area = h("textarea", { rows: 7, spellcheck: "false", autocapitalize: "off" }, text);
  const problem = h("p", { role: "alert", class: "problem" }, error ? errorText(error) : null);
  /** @param {Blob | string} source */
  async function attempt(source) {
    try {
      await bringIn(source, rules, save);
      dialog.close();
    } catch (error) {
      fill(problem, errorText(error));
    }
  }
  const dialog = openDialog(
    t("import.title"),
    field(t("import.label"), area),
    note(t(save ? "import.save-help" : "import.help")),
    problem,
    h(
      "div",
      { class: "row end" },
      fileButton(t("import.file"), attempt),
      button(t(save ? "import.save" : "import.open"), () => attempt(area.value), {
        kind: "primary",
      }),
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
