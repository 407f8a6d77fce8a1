// The review of a game: /review?<a line>&side=goats&ply=12. The side's mistakes become puzzles.
import { Board } from "../board/board.js";
import { addStyles, fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { analysisHref, lineQuery, readLine } from "../core/line.js";
import { showError } from "../core/notice.js";
import { navigate, setAddress } from "../core/router.js";
import { pageUrl } from "../core/urls.js";
import { rulesText } from "../core/words.js";
import { button, linkButton } from "../ui/controls.js";
import { MoveList } from "../ui/movelist.js";
import { stepper } from "../ui/stepper.js";
import { Graph, SIGNS } from "./graph.js";
import { notePanel } from "./note.js";
import { boardPage } from "./parts.js";
import { Retry } from "./retry.js";
import { ask } from "./talk.js";
import { waitForTables } from "./waiting.js";

/** @typedef {import("./talk.js").ReviewedMove} ReviewedMove */
/** @typedef {import("../core/types.js").Line} Line */

/**
 * @typedef {object} GameReview
 * @property {{rules: string, value: import("../core/types.js").Value, summary: string, moves: ReviewedMove[]}} review
 * @property {string[]} positions
 * @property {Record<string, string>} written
 * @property {number} captures_to_win
 * @property {Record<string, string[]>} blocked
 * @property {number} kept
 */

class ReviewPage {
  #board = new Board({
    onMove: (move) => this.#retry.play(move).catch(showError),
    onRefused: (move) => this.#retry.refuse(move),
  });
  #list = new MoveList({ onSelect: (ply) => this.go(ply) });
  #headline = h("div", { role: "status" });
  #details = h("div");
  #analyse = linkButton(t("coach.analyse"), "/analysis", {
    icon: "search",
    kind: "quiet",
  });
  #panel = h("div", { class: "side-panel" });
  #ply = 0;
  #graph;
  #retry;
  #stepper;
  #studying;

  /**
   * @param {Line} line
   * @param {string | null} side The reader's own.
   * @param {GameReview} data
   * @param {AbortSignal} signal
   */
  constructor(line, side, data, signal) {
    const { moves, value, rules, summary } = data.review;
    this.line = line;
    this.side = side;
    this.data = data;
    this.noted = moves.filter(({ note }) => note);
    this.toRetry = this.noted.filter(
      (move) => move.note?.better.length && (!side || move.side === side),
    );
    this.#graph = new Graph(
      value,
      moves,
      rules.startsWith("traditional") ? "siege" : "draw",
      (ply) => this.go(ply),
    );
    this.#retry = new Retry({
      board: this.#board,
      line,
      mistakes: this.toRetry,
      written: data.written,
      onEnd: (ply) => this.#leaveRetry(ply),
    });
    this.#stepper = stepper((step) => {
      this.go({ first: 0, previous: this.#ply - 1, next: this.#ply + 1, last: Infinity }[step]);
    }, signal);
    this.#studying = this.#studyPanel();
    fill(this.#panel, this.#studying);
    const title = h(
      "div",
      { class: "row spread" },
      h("h1", null, t("review.title")),
      h("span", { class: "badge" }, rulesText(rules)),
    );
    this.element = boardPage(
      [title, h("p", { class: "muted small" }, summary)],
      this.#board.element,
      this.#panel,
    );
  }

  #studyPanel() {
    const nextNote = () =>
      this.go((this.noted.find(({ ply }) => ply > this.#ply) ?? this.noted[0]).ply);
    const retry = async () => {
      const here = this.toRetry.findIndex(({ ply }) => ply === this.#ply);
      await this.#retry.open(Math.max(0, here));
      fill(this.#panel, this.#retry.element);
    };
    const actions = [
      this.noted.length > 0 && button(t("review.next-mistake"), nextNote, { kind: "primary" }),
      this.toRetry.length > 0 && button(t("review.retry"), retry, { icon: "repeat" }),
    ];
    return [
      h("div", { class: "card graph-card" }, this.#graph.element),
      h("div", { class: "card flush walk" }, this.#stepper.element),
      h("div", { class: "row coach-controls" }, actions),
      h("div", { class: "card stack tight review-note" }, this.#headline, this.#details),
      h("div", { class: "card review-moves" }, this.#list.element),
      h("div", { class: "row" }, this.#practise(), this.#analyse),
    ];
  }

  /** Where the reader played one side, its mistakes are kept already. */
  #practise() {
    const look = { icon: "puzzle", kind: "quiet" };
    const href = "/puzzles?motif=own";
    if (this.side)
      return (
        this.data.kept > 0 && linkButton(t("review.kept", { count: this.data.kept }), href, look)
      );
    const keep = async () => {
      await ask("/review", { ...this.line, keep: "both" });
      await navigate(href);
    };
    return this.toRetry.some(({ mistake }) => mistake) && button(t("review.keep"), keep, look);
  }

  /** @param {number} ply */
  #leaveRetry(ply) {
    fill(this.#panel, this.#studying);
    this.go(ply);
    this.#board.focus();
  }

  /** @param {import("./note.js").View} view */
  #display({ shapes, ...scene }) {
    const { captures_to_win, blocked } = this.data;
    this.#board.show({ ...scene, captures_to_win, blocked: blocked[scene.fen] });
    this.#board.setShapes(shapes);
  }

  /**
   * The move at a ply, in a heading and a sentence.
   * @param {ReviewedMove | undefined} move
   */
  #words(move) {
    const { review, written } = this.data;
    if (!move) return [t("review.start"), t(`review.value.${review.value}`)];
    const offset = review.moves[0].side === "tigers" ? 1 : 0;
    const name = t(`review.move.${move.side}`, {
      number: Math.ceil((move.ply + offset) / 2),
      move: written[move.move] ?? move.move,
    });
    const path =
      move.safe < move.choices
        ? t("review.path", { count: move.safe, choices: move.choices })
        : t("review.path-wide");
    if (!move.note) return [name, `${t(`review.value.${move.after}`)} ${path}`];
    return [`${name} · ${t(`review.kind.${move.note.kind}`)}`, move.note.summary];
  }

  /** @param {number} wanted A ply; 0 is the start. */
  go(wanted) {
    if (this.#retry.active) return;
    const {
      review: { moves },
      positions,
      written,
    } = this.data;
    const ply = (this.#ply = Math.max(0, Math.min(wanted, moves.length)));
    const move = moves[ply - 1];
    const note =
      move?.note &&
      notePanel(move.note, positions[ply - 1], written, (view) => this.#display(view));
    this.#display(note?.first ?? { fen: positions[ply], last_move: move?.move, shapes: [] });
    const [title, text] = this.#words(move);
    fill(
      this.#headline,
      h("h2", { class: move?.note?.kind }, title),
      h("p", { class: "small" }, text),
    );
    fill(this.#details, note?.element);
    this.#graph.show(ply, `${title}. ${text}`);
    const marks = Object.fromEntries(
      this.noted.map(({ ply: at, note: said }) => {
        const kind = said?.kind ?? "mistake";
        return [
          at,
          {
            text: SIGNS[kind],
            label: t(`review.kind.${kind}`),
            tone: kind === "mistake" ? "bad" : "warn",
          },
        ];
      }),
    );
    this.#list.show(
      moves.map((each) => written[each.move] ?? each.move),
      { current: ply, firstTurn: moves[0]?.side, marks },
    );
    this.#stepper.allow(ply > 0, ply < moves.length);
    this.#analyse.setAttribute("href", pageUrl(analysisHref(this.line, ply)));
    setAddress(
      `/review?${lineQuery(this.line)}${this.side ? `&side=${this.side}` : ""}${ply ? `&ply=${ply}` : ""}`,
      { replace: true },
    );
  }
}

/** @param {import("../core/router.js").Visit} visit */
export async function show({ query, root, signal, setTitle }) {
  setTitle(t("review.title"));
  const line = readLine(query);
  const side = ["goats", "tigers"].find((name) => name === query.get("side")) ?? null;
  if (!(await waitForTables(line, root, signal))) return;
  const [data] = await Promise.all([
    ask("/review", { ...line, keep: side }),
    addStyles("coach/review.css"),
  ]);
  if (signal.aborted) return;
  const page = new ReviewPage(line, side, data, signal);
  fill(root, page.element);
  page.go(Math.trunc(Number(query.get("ply"))) || 0);
}
