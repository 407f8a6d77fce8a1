// The five first moves, with plans and traps to step through and to play on from:
// /openings?rules=standard&first=c1&line=2&ply=3
import { Board } from "../board/board.js";
import { about } from "../core/about.js";
import { addStyles, fill, h, reveal } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { analysisHref } from "../core/line.js";
import { render, setAddress } from "../core/router.js";
import { button, choice, linkButton } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { gameSetup } from "../ui/game-setup.js";
import { pieceIcon } from "../ui/icons.js";
import { stepper } from "../ui/stepper.js";
import { boardPage, lineGroup, press } from "./parts.js";
import { read } from "./talk.js";

/**
 * @typedef {object} OpeningLine
 * @property {import("../core/types.js").Side} side Who profits.
 * @property {string} title
 * @property {string} text
 * @property {string[]} moves
 * @property {string[]} notation
 * @property {string[]} positions The start, and the FEN after each move.
 * @property {number} key_ply The ply that the text is about.
 */
/** @typedef {{move: string, summary: string, forced_captures: number, plans: OpeningLine[], traps: OpeningLine[]}} FirstMove */
/** @typedef {{rules: string, intro: string, first_moves: FirstMove[], two_captures: OpeningLine, blocked: Record<string, string[]>}} Openings */

const RULES = ["traditional", "standard"];

class OpeningsPage {
  #board = new Board();
  #text = h("div", { class: "stack tight", role: "status" });
  #moves = h("div", { class: "line-group", role: "group", "aria-label": t("moves.label") });
  #lines = h("div", { class: "stack tight" });
  #onward = h("div", { class: "row coach-controls" });
  #at = 0;
  #ply = 0;
  #first;
  #stepper;

  /**
   * @param {Openings} openings
   * @param {URLSearchParams} query
   * @param {AbortSignal} signal
   */
  constructor(openings, query, signal) {
    this.openings = openings;
    const { first_moves: firsts, rules, intro } = openings;
    this.#first = firsts.find(({ move }) => move === query.get("first")) ?? firsts[0];
    this.#stepper = stepper((step) => {
      this.#go({ first: 0, previous: this.#ply - 1, next: this.#ply + 1, last: Infinity }[step]);
    }, signal);
    const options = firsts.map(({ move }) => ({ value: move, label: move }));
    const firstMove = choice(t("openings.first"), options, this.#first.move, (move) => {
      this.#first = firsts.find((each) => each.move === move) ?? firsts[0];
      this.#listLines();
      this.#open(0);
    });
    const names = RULES.map((value) => ({ value, label: t(`rules.${value}`) }));
    const ruleSet = choice(t("rules.legend"), names, rules, (name) => {
      setAddress(this.#address(name), { replace: true });
      return render();
    });
    this.element = boardPage(
      this.#board.element,
      h("h1", null, t("openings.title")),
      firstMove,
      this.#lines,
      h(
        "div",
        { class: "card stack tight opening" },
        this.#stepper.element,
        this.#text,
        this.#moves,
        this.#onward,
      ),
      h("p", { class: "muted small" }, intro),
      ruleSet,
    );
    this.#listLines();
    const at = Number(query.get("line")) - 1;
    this.#open(at in this.#all ? at : 0, query.has("ply") ? Number(query.get("ply")) : undefined);
  }

  get #all() {
    return [...this.#first.plans, ...this.#first.traps, this.openings.two_captures];
  }

  get #line() {
    return this.#all[this.#at];
  }

  /** @param {string} rules */
  #address(rules) {
    return `/openings?rules=${rules}&first=${this.#first.move}&line=${this.#at + 1}&ply=${this.#ply}`;
  }

  #listLines() {
    const { summary, plans, traps } = this.#first;
    /** @type {(label: string, lines: OpeningLine[]) => HTMLElement | false} */
    const group = (label, lines) => {
      const buttons = lines.map((line) => {
        const choose = () => {
          this.#open(this.#all.indexOf(line));
          reveal(this.#stepper.element, this.#text);
        };
        const element = button(line.title, choose, { kind: "line-move opening-line" });
        element.prepend(pieceIcon(line.side));
        return element;
      });
      return lines.length > 0 && lineGroup(label, buttons);
    };
    fill(
      this.#lines,
      h("p", { class: "small", role: "status" }, summary),
      group(t("openings.plans"), plans),
      group(t("openings.traps"), traps),
      group(t("openings.any"), [this.openings.two_captures]),
    );
  }

  /**
   * @param {number} at The line's place in the list.
   * @param {number} [ply]
   */
  #open(at, ply) {
    this.#at = at;
    const { title, text, notation, key_ply: keyPly } = this.#line;
    press(this.#lines.querySelectorAll("button"), at);
    fill(this.#text, h("h2", null, title), h("p", { class: "small" }, text));
    const moves = notation.map((move, n) =>
      button(move, () => this.#go(n + 1), { kind: `line-move ${n + 1 === keyPly ? "key" : ""}` }),
    );
    fill(this.#moves, moves);
    this.#go(ply ?? keyPly);
  }

  /** @param {number} wanted */
  #go(wanted) {
    const { moves, positions, side } = this.#line;
    const { rules, blocked } = this.openings;
    const ply = (this.#ply = Math.max(0, Math.min(Math.trunc(wanted) || 0, moves.length)));
    const fen = positions[ply];
    this.#board.show({ fen, last_move: moves[ply - 1], blocked: blocked[fen], captures_to_win: 5 });
    this.#stepper.allow(ply > 0, ply < moves.length);
    press(this.#moves.children, ply - 1);
    const line = { rules, start: null, moves };
    const setup = () => gameSetup(() => ({ ...line, moves: moves.slice(0, ply) }), { side });
    fill(
      this.#onward,
      button(t("openings.play"), () => openDialog(t("openings.play"), setup()), {
        icon: "play",
        kind: "primary",
      }),
      linkButton(t("coach.analyse"), analysisHref(line, ply), { icon: "search" }),
    );
    setAddress(this.#address(rules), { replace: true });
  }
}

/** @param {import("../core/router.js").Visit} visit */
export async function show({ query, root, signal, setTitle }) {
  setTitle(t("openings.title"));
  const rules = [query.get("rules"), about.rules].find((name) => RULES.includes(name ?? ""));
  const [openings] = await Promise.all([
    read("/openings", { rules: rules ?? RULES[0] }),
    addStyles("coach/review.css"),
  ]);
  if (!signal.aborted) fill(root, new OpeningsPage(openings, query, signal).element);
}
