// The teacher's page: put a set of puzzles together, and give it out as a link or on paper.
// /teach?<a line>&add adds the position at the line's end, and /teach?<a set> opens that set.
import { diagram } from "../board/diagram.js";
import { ideaOptions } from "../coach/parts.js";
import { goalText, gradeText } from "../coach/puzzle.js";
import { read } from "../coach/talk.js";
import { addStyles, fill, h } from "../core/dom.js";
import { errorText, number, t } from "../core/i18n.js";
import { readLine } from "../core/line.js";
import { showError } from "../core/notice.js";
import { pref, setPref } from "../core/prefs.js";
import { setAddress } from "../core/router.js";
import { isOnlyHere, shareUrl } from "../core/urls.js";
import { button, enable, field, iconButton, linkButton, numberOptions } from "../ui/controls.js";
import { confirmDialog } from "../ui/dialog.js";
import { linkToCopy } from "../ui/files.js";
import { card, note, row, stack } from "../ui/layout.js";
import { LONGEST_TITLE, readSet, setQuery, teach } from "./set.js";

/** @typedef {import("./set.js").Puzzle} Puzzle */

/** @returns {import("./set.js").PuzzleSet} The set in the making, which this browser keeps. */
const draft = () => ({
  title: pref("set-title", ""),
  ids: pref("set-ids", "").match(/[\w-]+/g) ?? [],
});

/** @param {string} title */
const mayLeaveSet = (title) => confirmDialog({ title, text: t("teach.clear-text") });

class Composer {
  /** @type {Map<string, Puzzle>} By id. Which of them are in the set is stored, for all tabs. */
  #puzzles = new Map();
  #status = h("p", { class: "small", role: "status" });
  #list = h("ol", { class: "card-grid set-list" });
  #share = stack();
  #count = h("h2");
  #title = h("input", {
    maxlength: LONGEST_TITLE,
    oninput: () => {
      setPref("set-title", this.#title.value);
      this.#drawShare();
    },
  });

  /** @param {import("../coach/parts.js").Ideas} ideas */
  constructor(ideas) {
    const named = field(t("teach.set-title"), this.#title);
    this.element = h(
      "div",
      { class: "page stack teach" },
      h("h1", null, t("teach.title")),
      h("p", { class: "muted" }, t("teach.intro")),
      h(
        "div",
        { class: "teach-top" },
        this.#picker(ideas),
        h("section", { class: "card stack tight" }, this.#count, named, this.#share),
      ),
      this.#list,
      h("p", null, linkButton(t("paper.board"), "/print-board", { icon: "download" })),
    );
  }

  /** @param {import("../coach/parts.js").Ideas} ideas */
  #picker(ideas) {
    const any = () => h("option", { value: "" }, t("teach.any"));
    const sides = ["goats", "tigers"].map((value) => h("option", { value }, t(`side.${value}`)));
    const side = h("select", null, any(), sides);
    const idea = h("select", null, any(), ideaOptions(ideas));
    const [easiest, hardest] = [1, 2].map(() => h("select", null, numberOptions(1, 5)));
    hardest.value = "3";
    const count = h("input", { type: "number", min: 1, max: 30, value: 6, required: true });
    const add = async () => {
      if (!count.reportValidity()) return;
      const grades = [easiest, hardest].map(({ value }) => Number(value));
      const { ids } = await teach("/pick", {
        side: side.value || null,
        idea: idea.value || null,
        easiest: Math.min(...grades),
        hardest: Math.max(...grades),
        count: count.valueAsNumber,
        without: draft().ids,
      });
      await this.add(ids);
      const short = ids.length < count.valueAsNumber && t("teach.no-more");
      this.say(ids.length > 0 && t("teach.added", { count: ids.length }), " ", short);
    };
    return card(
      t("teach.pick"),
      h(
        "div",
        { class: "teach-fields" },
        field(t("teach.side"), side),
        field(t("teach.idea"), idea),
        field(t("teach.easiest"), easiest),
        field(t("teach.hardest"), hardest),
        field(t("teach.count"), count),
        button(t("teach.add"), add, { kind: "primary" }),
      ),
      this.#status,
      h("a", { class: "small", href: "/analysis" }, t("teach.from-analysis")),
    );
  }

  /** @param {...(string | false)} words */
  say(...words) {
    fill(this.#status, words);
    this.#status.scrollIntoView({ block: "nearest" });
  }

  /** @param {string[]} ids The server refuses them unless they make a set. */
  async learn(ids) {
    const puzzles = ids.length ? await teach("/set", { ids: [...new Set(ids)] }) : [];
    for (const puzzle of puzzles) this.#puzzles.set(puzzle.id, puzzle);
  }

  /** @param {string[]} ids */
  async add(ids) {
    await this.learn([...draft().ids, ...ids]);
    await this.change((now) => [...now, ...ids]);
  }

  /** @param {(ids: string[]) => string[]} edit Gets the set as it is now, in whichever tab. */
  change(edit) {
    setPref("set-ids", [...new Set(edit(draft().ids))].join("."));
    return this.draw();
  }

  async draw() {
    while (draft().ids.some((id) => !this.#puzzles.has(id))) await this.learn(draft().ids);
    const { title, ids } = draft();
    this.#title.value = title;
    fill(this.#count, t("teach.your-set", { count: ids.length }));
    const puzzles = ids.flatMap((id) => this.#puzzles.get(id) ?? []);
    fill(
      this.#list,
      puzzles.map((puzzle, at) => this.#card(puzzle, at)),
    );
    this.#drawShare();
  }

  #drawShare() {
    if (!draft().ids.length) return fill(this.#share, h("p", { class: "muted" }, t("teach.empty")));
    const query = setQuery(draft());
    const link = shareUrl(`/set?${query}`);
    const clear = async () => {
      if (!(await mayLeaveSet(t("teach.clear")))) return;
      setPref("set-title", "");
      await this.change(() => []);
    };
    fill(
      this.#share,
      h("p", { class: "field", "aria-hidden": true }, t("teach.link")),
      linkToCopy(link, t("teach.link")),
      isOnlyHere(link) && note(t("teach.only-here")),
      h(
        "div",
        { class: "row coach-controls" },
        linkButton(t("paper.worksheet"), `/worksheet?${query}`, { icon: "download" }),
        linkButton(t("teach.try"), `/set?${query}`, { icon: "play" }),
        button(t("teach.clear"), clear, { icon: "trash", kind: "quiet" }),
      ),
    );
  }

  /**
   * @param {Puzzle} puzzle
   * @param {number} at
   */
  #card(puzzle, at) {
    const without = (/** @type {string[]} */ ids) => ids.filter((id) => id !== puzzle.id);
    const raise = async () => {
      await this.change((ids) => [...ids.slice(0, at - 1), puzzle.id, ...ids.slice(at - 1)]);
      this.#list.children[at - 1].querySelector("button")?.focus();
    };
    const place = { number: at + 1 };
    const up = iconButton(t("teach.earlier", place), "up", raise);
    enable(up, at > 0);
    const remove = iconButton(t("teach.remove", place), "trash", () => this.change(without));
    const { fen, turn } = puzzle.start.state;
    const ideas = puzzle.motifs.map(({ name }) => name);
    const words = h(
      "div",
      { class: "small" },
      h("strong", null, `${number(at + 1)}. ${t(`puzzles.turn.${turn}`)}`),
      h("p", null, goalText(puzzle)),
      h("p", { class: "muted" }, [gradeText(puzzle), ...ideas.slice(0, 2)].join(" · ")),
      row(up, remove),
    );
    return h("li", { class: "card" }, diagram(fen), words);
  }
}

/**
 * Do what the address asks, once.
 * @param {Composer} composer
 * @param {URLSearchParams} query
 */
async function obey(composer, query) {
  if (query.has("add")) {
    const { id } = await teach("/position", readLine(query));
    const known = draft().ids.includes(id);
    await composer.add([id]);
    composer.say(known ? t("teach.known") : t("teach.added", { count: 1 }));
  } else if (query.has("p")) {
    const { title, ids } = readSet(query);
    const differs = draft().ids.length > 0 && String(draft().ids) !== String(ids);
    if (differs && !(await mayLeaveSet(t("teach.replace")))) return;
    await composer.learn(ids);
    setPref("set-title", title);
    await composer.change(() => ids);
  }
}

/** @param {import("../core/router.js").Visit} visit */
export async function show({ query, root, signal, setTitle }) {
  setTitle(t("teach.title"));
  const [ideas] = await Promise.all([read("/puzzles"), addStyles("teach/teach.css")]);
  const composer = new Composer(ideas);
  await composer.draw();
  if (signal.aborted) return;
  addEventListener("storage", () => composer.draw().catch(showError), { signal });
  fill(root, composer.element);
  setAddress("/teach", { replace: true });
  await obey(composer, query).catch((error) => composer.say(errorText(error)));
}
