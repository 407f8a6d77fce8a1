// The review of a game, at the address that review-link.js writes.
import { Board } from "../board/board.js";
import { addStyles, fill, h, reveal } from "../core/dom.js";
import { movesIn, t } from "../core/i18n.js";
import { analysisHref, readLine } from "../core/line.js";
import { showError } from "../core/notice.js";
import { navigate, setAddress } from "../core/router.js";
import { button, linkButton } from "../ui/controls.js";
import { MoveList } from "../ui/movelist.js";
import { stepper } from "../ui/stepper.js";
import { Graph } from "./graph.js";
import { kindText, notePanel } from "./note.js";
import { numbered, overview } from "./overview.js";
import { boardPage } from "./parts.js";
import { Retry } from "./retry.js";
import { readAbout, reviewHref } from "./review-link.js";
import { ask } from "./talk.js";
import { whenReviewable } from "./waiting.js";

/** @typedef {import("./talk.js").ReviewedMove} ReviewedMove */
/** @typedef {import("../core/types.js").Line} Line */

/** @typedef {import("./talk.js").GameReview} GameReview */

/**
 * Who wins a position with best play, how soon, and with how many goats.
 * @param {string | null} value
 * @param {{forced_captures: number | null, room?: number | null, within?: number | null}} figures
 */
function standing(value, { forced_captures: count, room, within }) {
  return [
    within != null
      ? t("review.within", { count: Math.max(1, movesIn(within)) })
      : t(`review.value.${value ?? "estimated"}`),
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
   * @param {ReturnType<typeof readAbout>} about
   * @param {GameReview} data
   * @param {AbortSignal} signal
   */
  constructor(line, about, data, signal) {
    const { moves, mistakes } = data.review;
    const { side } = about;
    this.line = line;
    this.about = about;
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
    this.element = boardPage(this.#board.element, overview(data, about), this.#panel);
  }

  #nextNoteButton() {
    const { noted } = this;
    const next = () => this.go((noted.find(({ ply }) => ply > this.#ply) ?? noted[0]).ply);
    const label = noted.every(({ note }) => note?.grade)
      ? "review.next-mistake"
      : "review.next-note";
    return noted.length > 0 && button(t(label), next, { kind: "primary" });
  }

  #retryButton() {
    const { mistakes, about } = this;
    const here = () => mistakes.findIndex(({ ply }) => ply === this.#ply);
    const retry = () => this.#retry.open(mistakes, Math.max(0, here()));
    const label = t(`review.retry.${about.side ?? "both"}`, { number: mistakes.length });
    return mistakes.length > 0 && button(label, retry, { icon: "repeat" });
  }

  /** Only the reader's own mistakes are kept unasked. */
  #practise() {
    const look = { icon: "puzzle", kind: "quiet" };
    const href = "/puzzles?motif=own";
    const { kept, own } = this.data;
    if (own) return kept > 0 && linkButton(t("review.kept", { count: kept }), href, look);
    const keep = async () => {
      await ask("/review", { ...this.line, keep: this.about.side ?? "both" });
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
    const { review } = this.data;
    if (!move) return [t("review.start"), ...standing(review.value, review)];
    const name = t(`review.move.${move.side}`, numbered(this.data, move.ply));
    if (move.note) return [`${name} · ${kindText(move)}`, move.note.summary];
    const { safe: count, choices } = move;
    const path = count !== null && count < choices && t("review.path", { count, choices });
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
    const heading = h("h2", { "data-grade": move?.note && (move.note.grade ?? "remark") }, title);
    this.#graph.show(ply, `${title}. ${text}`);
    if (!settled) return;
    fill(this.#headline, heading, h("p", { class: "small" }, text));
    fill(this.#details, note?.element);
    const marks = this.noted.map((each) => {
      const tone = each.note?.grade === "blunder" ? "bad" : "warn";
      return [each.ply, { text: each.note?.mark, label: kindText(each), tone }];
    });
    this.#list.show(
      moves.map((each) => written[each.move] ?? each.move),
      { current: ply, firstTurn: moves[0]?.side, marks: Object.fromEntries(marks) },
    );
    this.#stepper.allow(ply > 0, ply < moves.length);
    const look = { icon: "search", kind: "quiet" };
    const analyse = linkButton(t("coach.analyse"), analysisHref(this.line, ply), look);
    fill(this.#links, this.#practise(), analyse);
    setAddress(reviewHref(this.line, this.about, ply), { replace: true });
    reveal(this.#walk, move && this.#headline.parentElement);
  }
}

/** @param {import("../core/router.js").Visit} visit */
export async function show({ query, root, signal, setTitle }) {
  setTitle(t("review.title"));
  const line = readLine(query);
  const about = readAbout(query);

  async function open() {
    fill(root, h("p", { class: "page narrow muted", role: "status" }, t("review.working")));
    const [data] = await Promise.all([
      ask("/review", { ...line, game: about.game, outcome: about.outcome }),
      addStyles("coach/review.css"),
    ]);
    if (signal.aborted) return;
    const page = new ReviewPage(line, about, data, signal);
    fill(root, page.element);
    page.go(Math.trunc(Number(query.get("ply"))) || 0);
  }

  await whenReviewable(line, root, signal, open);
}
