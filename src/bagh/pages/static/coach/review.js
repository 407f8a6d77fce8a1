// The review of a game: /review?<a line>&side=goats&ply=12. The side's mistakes become puzzles.
import { Board } from "../board/board.js";
import { addStyles, fill, h, reveal } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { analysisHref, lineQuery, readLine } from "../core/line.js";
import { showError } from "../core/notice.js";
import { navigate, setAddress } from "../core/router.js";
import { rulesText } from "../core/words.js";
import { button, linkButton } from "../ui/controls.js";
import { MoveList } from "../ui/movelist.js";
import { stepper } from "../ui/stepper.js";
import { Graph, SIGNS } from "./graph.js";
import { kindText, notePanel } from "./note.js";
import { boardPage } from "./parts.js";
import { Retry } from "./retry.js";
import { ask } from "./talk.js";
import { waitForTables } from "./waiting.js";

/** @typedef {import("./talk.js").ReviewedMove} ReviewedMove */
/** @typedef {import("../core/types.js").Line} Line */

/**
 * @typedef {object} GameReview
 * @property {import("./talk.js").Review} review
 * @property {string[]} positions
 * @property {Record<string, string>} written
 * @property {number} captures_to_win
 * @property {Record<string, string[]>} blocked
 * @property {number} kept
 */

/**
 * How a position stands: its value, its count and, in a siege, the goats' room.
 * @param {string} value
 * @param {{forced_captures: number | null, room?: number | null}} figures
 */
function standing(value, { forced_captures: count, room }) {
  return [
    t(`review.value.${value}`),
    count !== null && t("review.forced", { count }),
    room != null && t("review.safe-moves", { count: room }),
  ];
}

class ReviewPage {
  #board = new Board({
    onMove: (move) => this.#retry.play(move).catch(showError),
    onRefused: (move) => this.#retry.refuse(move),
  });
  #list = new MoveList({ onSelect: (ply) => this.go(ply) });
  #headline = h("div", { role: "status" });
  #details = h("div");
  #walk = h("div", { class: "review-walk" });
  #links = h("div", { class: "row" });
  #panel = h("div", { class: "side-panel" });
  #ply = 0;
  #graph;
  #retry;
  #stepper;

  /**
   * @param {Line} line
   * @param {import("../core/types.js").Side | undefined} side The reader's own.
   * @param {GameReview} data
   * @param {AbortSignal} signal
   */
  constructor(line, side, data, signal) {
    const { moves, rules, summary, verdict, mistakes } = data.review;
    this.line = line;
    this.side = side;
    this.data = data;
    this.noted = moves.filter(({ note }) => note);
    const counted = side ? mistakes[side] : [...mistakes.goats, ...mistakes.tigers];
    this.mistakes = moves.filter(({ ply }) => counted.includes(ply));
    this.#graph = new Graph(data.review, (ply, settled) => this.go(ply, settled));
    this.#stepper = stepper((step) => {
      this.go({ first: 0, previous: this.#ply - 1, next: this.#ply + 1, last: Infinity }[step]);
    }, signal);
    fill(this.#walk, this.#stepper.element, this.#nextNoteButton());
    const studying = [
      this.#walk,
      h("div", { class: "card stack tight review-note" }, this.#headline, this.#details),
      this.#retryButton(),
      h("div", { class: "card graph-card" }, this.#graph.element),
      h("div", { class: "card review-moves" }, this.#list.element),
      this.#links,
    ];
    fill(this.#panel, studying);
    this.#retry = new Retry({
      board: this.#board,
      line,
      written: data.written,
      onStart: () => fill(this.#panel, this.#retry.element),
      onEnd: (ply) => {
        fill(this.#panel, studying);
        this.go(ply);
        this.#board.focus();
      },
    });
    const title = h(
      "div",
      { class: "row spread" },
      h("h1", null, t("review.title")),
      h("span", { class: "badge" }, rulesText(rules)),
    );
    const overview = h("p", { class: "muted small review-summary" }, summary, " ", verdict);
    this.element = boardPage(this.#board.element, title, overview, this.#panel);
  }

  #nextNoteButton() {
    const { noted } = this;
    const next = () => this.go((noted.find(({ ply }) => ply > this.#ply) ?? noted[0]).ply);
    const label = noted.every(({ mistake }) => mistake)
      ? "review.next-mistake"
      : "review.next-note";
    return noted.length > 0 && button(t(label), next, { kind: "primary" });
  }

  #retryButton() {
    const { mistakes, side } = this;
    const here = () => mistakes.findIndex(({ ply }) => ply === this.#ply);
    const retry = () => this.#retry.open(mistakes, Math.max(0, here()));
    const label = t(`review.retry.${side ?? "both"}`, { number: mistakes.length });
    return mistakes.length > 0 && button(label, retry, { icon: "repeat" });
  }

  /** Where the reader played one side, its mistakes are kept already. */
  #practise() {
    const look = { icon: "puzzle", kind: "quiet" };
    const href = "/puzzles?motif=own";
    const { kept } = this.data;
    if (this.side) return kept > 0 && linkButton(t("review.kept", { count: kept }), href, look);
    const keep = async () => {
      await ask("/review", { ...this.line, keep: "both" });
      await navigate(href);
    };
    return this.mistakes.length > 0 && button(t("review.keep"), keep, look);
  }

  /** @param {import("./note.js").View} view */
  #display({ shapes, ...scene }) {
    const { captures_to_win, blocked } = this.data;
    this.#board.show({ ...scene, captures_to_win, blocked: blocked[scene.fen] });
    this.#board.setShapes(shapes);
  }

  /**
   * The move at a ply, in a heading and some sentences.
   * @param {ReviewedMove | undefined} move
   */
  #words(move) {
    const { review, written } = this.data;
    if (!move) return [t("review.start"), ...standing(review.value, review)];
    const offset = review.moves[0].side === "tigers" ? 1 : 0;
    const name = t(`review.move.${move.side}`, {
      number: Math.ceil((move.ply + offset) / 2),
      move: written[move.move] ?? move.move,
    });
    if (move.note) return [`${name} · ${kindText(move)}`, move.note.summary];
    const { safe: count, choices } = move;
    const path = count < choices && t("review.path", { count, choices });
    return [name, ...standing(move.after, move), path];
  }

  /** @param {ReviewedMove | undefined} move */
  #notePanel(move) {
    if (!move?.note) return null;
    const { positions, written } = this.data;
    const at = this.mistakes.indexOf(move);
    return notePanel(move.note, {
      before: positions[move.ply - 1],
      written,
      display: (view) => this.#display(view),
      retry: () => (at < 0 ? this.#retry.open([move], 0) : this.#retry.open(this.mistakes, at)),
    });
  }

  /**
   * @param {number} wanted A ply; 0 is the start.
   * @param {boolean} [settled] While the graph is dragged, nothing above it may change height.
   */
  go(wanted, settled = true) {
    if (this.#retry.active) return;
    const { review, positions, written } = this.data;
    const { moves } = review;
    const ply = (this.#ply = Math.max(0, Math.min(wanted, moves.length)));
    const move = moves[ply - 1];
    const note = this.#notePanel(move);
    this.#display(note?.first ?? { fen: positions[ply], last_move: move?.move, shapes: [] });
    const [title, ...sentences] = this.#words(move);
    const text = sentences.filter(Boolean).join(" ");
    const heading = h("h2", { "data-kind": move?.note?.kind }, title);
    this.#graph.show(ply, `${title}. ${text}`);
    if (!settled) return;
    fill(this.#headline, heading, h("p", { class: "small" }, text));
    fill(this.#details, note?.element);
    const marks = this.noted.map((each) => {
      const text = SIGNS[each.note?.kind ?? "mistake"];
      return [each.ply, { text, label: kindText(each), tone: each.mistake ? "bad" : "warn" }];
    });
    this.#list.show(
      moves.map((each) => written[each.move] ?? each.move),
      { current: ply, firstTurn: moves[0]?.side, marks: Object.fromEntries(marks) },
    );
    this.#stepper.allow(ply > 0, ply < moves.length);
    const look = { icon: "search", kind: "quiet" };
    const analyse = linkButton(t("coach.analyse"), analysisHref(this.line, ply), look);
    fill(this.#links, this.#practise(), analyse);
    const place = `${this.side ? `&side=${this.side}` : ""}${ply ? `&ply=${ply}` : ""}`;
    setAddress(`/review?${lineQuery(this.line)}${place}`, { replace: true });
    reveal(this.#walk, move && this.#headline.parentElement);
  }
}

/** @param {import("../core/router.js").Visit} visit */
export async function show({ query, root, signal, setTitle }) {
  setTitle(t("review.title"));
  const line = readLine(query);
  const side = /** @type {const} */ (["goats", "tigers"]).find(
    (name) => name === query.get("side"),
  );
  if (!(await waitForTables(line, root, signal))) return;
  fill(root, h("p", { class: "page narrow muted", role: "status" }, t("review.working")));
  const [data] = await Promise.all([
    ask("/review", { ...line, keep: side }),
    addStyles("coach/review.css"),
  ]);
  if (signal.aborted) return;
  const page = new ReviewPage(line, side, data, signal);
  fill(root, page.element);
  page.go(Math.trunc(Number(query.get("ply"))) || 0);
}
