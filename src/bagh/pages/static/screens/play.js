// A game against the computer, or between two people at one screen.
import { PlayAids } from "../coach/aids.js";
import { about } from "../core/about.js";
import { ApiError, get } from "../core/api.js";
import { fill, h, reveal, setText } from "../core/dom.js";
import { errorText, t } from "../core/i18n.js";
import { analysisHref, lineOf } from "../core/line.js";
import { announce, toast } from "../core/notice.js";
import { pageUrl } from "../core/urls.js";
import { gameTitle, outcomeText, outcomeTitle, rulesText } from "../core/words.js";
import { endCard, settledCard } from "../game/cards.js";
import { GamePanel } from "../game/panel.js";
import { exportGame } from "../game/saved.js";
import { Session } from "../game/session.js";
import { button, enable, linkButton, tool } from "../ui/controls.js";
import { confirmDialog } from "../ui/dialog.js";
import { startGame } from "../ui/game-setup.js";
import { tablesStatus } from "../ui/tables-status.js";

/** @typedef {import("../core/types.js").SavedGame} SavedGame */

/** After "play on", the offer to end a settled game stays away for this many plies. */
const PLAY_ON_PLIES = 40;

class PlayPage {
  #playOnUntil = 0;
  #tools = {
    hint: tool(t("play.hint"), "bulb", () => this.#hint()),
    back: tool(t("play.take-back"), "undo", () => this.#session.change("take-back")),
    draw: tool(t("play.draw"), "draw", () => this.#offerDraw()),
    resign: tool(t("play.resign"), "flag", () => this.#resign()),
  };
  #analyse = linkButton(t("nav.analyse"), "/analysis", { icon: "search", kind: "quiet" });
  #estimating = h("p", { class: "notice small estimating", role: "status" });
  #aids = new PlayAids((shapes) => this.#panel.board.setShapes(shapes));
  #session;
  /** @type {GamePanel} */
  #panel;
  #drawn;

  /**
   * @param {SavedGame} game
   * @param {AbortSignal} signal
   */
  constructor(game, signal) {
    this.#drawn = game;
    this.#session = new Session(game, signal, () => this.#draw());
    const save = tool(t("export.title"), "download", () => this.#export());
    this.#panel = new GamePanel({
      title: gameTitle(game),
      terms: t("game.rules", { rules: rulesText(game.rules) }),
      tools: Object.values(this.#tools),
      belowTools: this.#aids.element,
      belowMoves: h("div", { class: "pairs card-foot" }, this.#analyse, save),
      footer: tablesStatus(game.rules, { signal, onReady: () => this.#session.refresh() }),
      onMove: (move) => this.#play(move),
      onPly: (ply) => this.#followBoard(ply),
      signal,
    });
    this.#aids.answer.after(this.#estimating);
    this.element = this.#panel.element;
    this.#draw();
    this.#session.catchUp();
  }

  get #game() {
    return this.#session.game;
  }

  /** @param {string} move */
  async #play(move) {
    const { revision } = this.#game;
    if (await this.#aids.allows(move)) await this.#session.change("moves", { move, revision });
  }

  async #hint() {
    await this.#panel.goTo(Infinity);
    await this.#aids.hint();
    reveal(this.#tools.hint, this.#aids.answer);
  }

  #export() {
    const game = this.#game;
    const { ply } = this.#panel;
    return exportGame(`/games/${game.id}`, game, game.positions[ply], ply);
  }

  /** @param {number} ply The ply that is on the board. */
  #followBoard(ply) {
    const game = this.#game;
    this.#analyse.href = pageUrl(analysisHref(game, ply));
    const asked = ply === game.moves.length && game.your_move;
    this.#aids.follow(asked ? { line: lineOf(game), state: game.state } : null);
  }

  async #offerDraw() {
    const { side, state } = this.#game;
    const words =
      side === "both"
        ? {
            title: t(`play.draw-by-${state.turn}`),
            confirm: t("play.accept"),
            cancel: t("play.decline"),
          }
        : { title: t("play.draw-question"), text: t("play.draw-text"), confirm: t("play.draw") };
    if (!(await confirmDialog(words))) return;
    if ((await this.#session.change("draw")) && !this.#game.outcome) toast(t("play.declined"));
  }

  async #resign() {
    const { side, state, revision } = this.#game;
    const title = t(`play.resign-${side === "both" ? state.turn : side}`);
    if (!(await confirmDialog({ title, confirm: t("play.resign") }))) return;
    // The computer may have moved while the question was open; another person's move matters.
    await this.#session.change("resign", side === "both" ? { revision } : {});
  }

  #draw() {
    const game = this.#game;
    const myTurn = game.your_move;
    const urgent = Boolean(this.#session.trouble);
    this.#panel.show({ ...game, line: lineOf(game), myTurn, status: this.#status(), urgent });
    if (game.moves.length < this.#drawn.moves.length) announce(t("play.taken-back"));
    else if (this.#drawn.outcome && !game.outcome) announce(t("play.goes-on"));
    this.#drawCards();
    this.#drawn = game;
    enable(this.#tools.hint, myTurn);
    enable(this.#tools.back, game.can_take_back);
    enable(this.#tools.draw, myTurn);
    enable(this.#tools.resign, !game.outcome);
    if (!myTurn && !game.outcome) return; // Only the computer's reply says how it was chosen.
    const estimating = game.reason === "out-of-reach";
    const told = game.level === about.levels.length && !estimating;
    this.#panel.showNote(told ? t(`play.source-${game.source}`) : "");
    const news = estimating && !this.#estimating.textContent;
    setText(this.#estimating, estimating ? t("play.out-of-reach") : "");
    if (news) reveal(this.#estimating);
  }

  #status() {
    const { state, side, outcome } = this.#game;
    const { trouble, computersTurn } = this.#session;
    if (trouble instanceof ApiError && trouble.code === "offline")
      return [t("play.offline"), t("play.offline-text")];
    if (trouble) return [t("play.held"), errorText(trouble)];
    if (outcome) return [];
    if (computersTurn) return [t(`turn.${state.turn}`), t("play.thinking")];
    const placing = state.turn === "goats" && state.in_hand > 0;
    return [
      t(side === "both" ? `turn.${state.turn}` : "play.your-move"),
      t(placing ? "play.place" : `play.move-${state.turn}`),
    ];
  }

  #drawCards() {
    const game = this.#game;
    const { outcome } = game;
    if (outcome) {
      const restart = () => startGame(lineOf(game, 0), game.side, game.level);
      const again = button(t("play.again"), restart, { icon: "repeat", kind: "primary" });
      const card = endCard({ ...game, outcome, line: lineOf(game) }, again, "/");
      if (!this.#panel.showCards(`over ${game.revision}`, () => card) || game === this.#drawn)
        return;
      announce(`${outcomeTitle(outcome)}. ${outcomeText(outcome)}`);
      return card.focus({ preventScroll: true });
    }
    const settled = game.moves.length >= this.#playOnUntil ? game.settled : null;
    const end = async (/** @type {string} */ result) => {
      const words = { title: t("settled.question"), confirm: t(`settled.end-${result}`) };
      if (!(await confirmDialog(words))) return;
      if (result === "draw") await this.#session.change("draw");
      else await this.#session.change("resign", { side: "goats" });
    };
    const playOn = () => {
      this.#playOnUntil = this.#game.moves.length + PLAY_ON_PLIES;
      this.#drawCards();
    };
    const card = () => settled && settledCard(settled, game.draw_accepted, end, playOn);
    if (this.#panel.showCards(settled ? `${settled} ${game.draw_accepted}` : "", card) && settled)
      announce(t(`settled.${settled}.text`));
  }
}

/** @type {import("../core/router.js").Page} */
export async function show({ root, params, signal, setTitle }) {
  const game = await get(`/games/${params.id}`);
  if (signal.aborted) return;
  setTitle(gameTitle(game));
  fill(root, new PlayPage(game, signal).element);
}
