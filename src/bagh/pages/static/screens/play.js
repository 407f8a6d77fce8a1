// A saved game: against the computer, between two people at one screen, or by message.
import { PlayAids } from "../coach/aids.js";
import { about } from "../core/about.js";
import { ApiError, get } from "../core/api.js";
import { fill, h, reveal, setText } from "../core/dom.js";
import { errorText, sentence, t } from "../core/i18n.js";
import { analysisHref, lineOf } from "../core/line.js";
import { announce, toast } from "../core/notice.js";
import { pageUrl } from "../core/urls.js";
import { outcomeText, outcomeTitle, rulesText } from "../core/words.js";
import { settledCard } from "../game/cards.js";
import { ClockFaces } from "../game/clock.js";
import { toBeat } from "../game/duel.js";
import { endingOf } from "../game/ending.js";
import { MessageCards } from "../game/message.js";
import { GamePanel } from "../game/panel.js";
import { exportGame } from "../game/saved.js";
import { Session } from "../game/session.js";
import { gameTitle, playerName } from "../game/words.js";
import { enable, linkButton, tool } from "../ui/controls.js";
import { confirmDialog } from "../ui/dialog.js";
import { tablesStatus } from "../ui/tables-status.js";

/** @typedef {import("../game/types.js").SavedGame} SavedGame */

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
  #goal = h("div", { class: "goal" });
  /** @type {PlayAids | null} A game by message has none. */
  #aids = null;
  /** @type {MessageCards | ClockFaces | null} */
  #top = null;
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
    const byMessage = game.kind === "message";
    const cards = byMessage ? new MessageCards(this.#session) : null;
    this.#top = cards ?? (game.clock && new ClockFaces(this.#session, signal));
    this.#tools.hint.hidden = byMessage;
    if (!byMessage) {
      this.#aids = new PlayAids(
        (shapes) => this.#panel.board.setShapes(shapes),
        () => this.#session.noteHelp(),
      );
    }
    const duel = game.duel && `${t("duel.game", { number: game.duel.game })} · `;
    const onReady = () => this.#session.refresh();
    const save = tool(t("export.title"), "download", () => this.#export());
    this.#panel = new GamePanel({
      title: gameTitle(game),
      terms: (duel ?? "") + t("game.rules", { rules: rulesText(game.rules) }),
      tools: Object.values(this.#tools),
      top: this.#top?.element,
      aboveStatus: this.#goal,
      belowTools: this.#aids?.element ?? cards?.settings,
      belowMoves: h("div", { class: "pairs card-foot" }, this.#analyse, save),
      footer: !byMessage && tablesStatus(game.rules, { signal, onReady }),
      onMove: (move) => this.#play(move),
      onPly: (ply) => this.#followBoard(ply),
      signal,
    });
    this.#aids?.answer.after(this.#estimating);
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
    if (this.#aids && !(await this.#aids.allows(move))) return;
    await this.#session.change("moves", { move, revision });
  }

  async #hint() {
    await this.#panel.goTo(Infinity);
    await this.#aids?.hint();
    reveal(this.#tools.hint, this.#aids?.answer);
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
    this.#analyse.hidden = !this.#aids && !game.outcome;
    const asked = ply === game.moves.length && game.your_move;
    this.#aids?.follow(asked ? { line: lineOf(game), state: game.state } : null);
  }

  async #offerDraw() {
    const { kind, side, state, message } = this.#game;
    if (message?.offer && message.offer !== side) return this.#session.change("draw");
    const text = t(message ? "message.draw-text" : "play.draw-text");
    const words =
      side === "both"
        ? {
            title: t(`play.draw-by-${state.turn}`),
            confirm: t("play.accept"),
            cancel: t("play.decline"),
          }
        : { title: t("play.draw-question"), text, confirm: t("play.draw") };
    if (!(await confirmDialog(words)) || !(await this.#session.change("draw"))) return;
    if (kind === "computer" && !this.#game.outcome) toast(t("play.declined"));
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
    this.#top?.draw();
    if (this.#aids) this.#aids.element.hidden = Boolean(game.outcome);
    this.#drawGoal();
    this.#drawCards();
    const first = game === this.#drawn;
    this.#drawn = game;
    enable(this.#tools.hint, myTurn);
    enable(this.#tools.back, game.can_take_back);
    enable(
      this.#tools.draw,
      game.message ? !game.outcome && game.message.offer !== game.side : myTurn,
    );
    enable(this.#tools.resign, !game.outcome);
    if (!myTurn && !game.outcome && !first) return; // Only a reply says how it was chosen.
    const estimating = game.reason === "out-of-reach" && !game.outcome;
    const told = game.level === about.levels.length && !estimating && !game.outcome;
    this.#panel.showNote(told ? t(`play.source-${game.source}`) : "");
    const news = estimating && !this.#estimating.textContent;
    setText(this.#estimating, estimating ? t("play.out-of-reach") : "");
    if (news) reveal(this.#estimating);
  }

  #status() {
    const { state, side, outcome, message, names, duel, your_move: mine } = this.#game;
    const { trouble, computersTurn } = this.#session;
    if (trouble instanceof ApiError && trouble.code === "offline")
      return [t("play.offline"), t("play.offline-text")];
    if (trouble) return [t("play.held"), errorText(trouble)];
    if (outcome || (message && !mine)) return [];
    if (computersTurn) return [t(`turn.${state.turn}`), t("play.thinking")];
    const placing = state.turn === "goats" && state.in_hand > 0;
    const named = names[state.turn] || duel ? `${playerName(this.#game, state.turn)} · ` : "";
    return [
      side === "both" ? named + t(`turn.${state.turn}`) : t("play.your-move"),
      t(placing ? "play.place" : `play.move-${state.turn}`),
    ];
  }

  /** What there is to beat, and how long the goats have held. */
  #drawGoal() {
    const { duel, goats, held, side, settled, outcome } = this.#game;
    const whose = side === "goats" ? "you" : "goats";
    const holding = side !== "tigers" && held && t(`play.held-${whose}`, { count: held });
    const siege = settled === "siege" && h("strong", null, sentence(t("settled.siege")), " ");
    fill(
      this.#goal,
      !outcome && duel?.to_beat && toBeat(duel.to_beat, goats, side === "tigers"),
      !outcome && !duel?.to_beat && !!holding && h("p", { class: "small held" }, siege, holding),
    );
  }

  /** How the game may be ended here. The goats are never asked to give up. */
  #waysToEnd() {
    const { moves, settled, side, draw_accepted: draw, can_claim: claim } = this.#game;
    if (moves.length < this.#playOnUntil || (settled === "siege" && side === "goats")) return [];
    return [...(draw ? ["draw"] : []), ...(claim ? ["tigers"] : [])];
  }

  #drawCards() {
    const game = this.#game;
    const { outcome } = game;
    if (outcome) {
      const key = JSON.stringify([outcome, game.moves.length, game.side, game.duel]);
      if (!this.#panel.showCards(key, () => endingOf(game)) || game === this.#drawn) return;
      announce(`${sentence(outcomeTitle(outcome))} ${outcomeText(outcome)}`);
      const card = this.#panel.element.querySelector(".ending");
      return card instanceof HTMLElement && card.focus({ preventScroll: true });
    }
    const results = this.#waysToEnd();
    const settled = results.length ? game.settled : null;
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
    const card = () => settled && settledCard(settled, results, end, playOn);
    if (this.#panel.showCards(settled ? `${settled} ${results}` : "", card) && settled)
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
