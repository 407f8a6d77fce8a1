// One saved game, kept in step with the server, with other tabs, and through an outage.
import { ApiError, get, post } from "../core/api.js";
import { lessMotion, pause } from "../core/dom.js";
import { showError } from "../core/notice.js";

/** @typedef {import("./types.js").SavedGame} SavedGame */

/** The computer's move waits until the person's piece has landed. */
const LANDING_MS = 300;
const RETRY_MS = 1000;
const CHANNEL = "bagh-games";

/** Say that a game has changed. @param {string} id */
export function tellOtherTabs(id) {
  const tabs = new BroadcastChannel(CHANNEL);
  tabs.postMessage(id);
  tabs.close();
}

/**
 * Whether trying again later may help: the server is away, busy or out of room.
 * @param {unknown} error
 */
function isTemporary(error) {
  return (
    error instanceof ApiError &&
    error.code !== "game-damaged" &&
    (error.code === "offline" || [409, 429, 503, 507].includes(error.status))
  );
}

export class Session {
  /** @type {unknown} Why the game cannot go on just now, if it cannot. */
  trouble = null;
  /** When the game, with its clock, was last fetched. */
  heardAt = Date.now();
  /** The latest revision heard of, which may not be on show yet. */
  #revision = 0;
  #catchingUp = false;
  #tabs = new BroadcastChannel(CHANNEL);
  #signal;
  #onChange;

  /**
   * @param {SavedGame} game
   * @param {AbortSignal} signal
   * @param {() => void} onChange
   */
  constructor(game, signal, onChange) {
    this.game = game;
    this.#signal = signal;
    this.#onChange = onChange;
    this.#tabs.onmessage = ({ data }) => data === game.id && this.refresh();
    signal.addEventListener("abort", () => this.#tabs.close());
    document.addEventListener("visibilitychange", () => document.hidden || this.refresh(), {
      signal,
    });
  }

  get computersTurn() {
    return this.game.kind === "computer" && !this.game.outcome && !this.game.your_move;
  }

  /** Fetch the game again. */
  async refresh() {
    try {
      this.#accept(await get(`/games/${this.game.id}`));
    } catch (error) {
      this.#fail(error);
    }
    this.catchUp();
  }

  /**
   * Ask for a change. If it is refused, the person is told and the game is fetched again.
   * @param {string} action
   * @param {object} [details]
   * @returns {Promise<boolean>} Whether it was answered.
   */
  async change(action, details) {
    const { id } = this.game;
    const revision = Math.max(this.game.revision, this.#revision);
    try {
      this.#accept(await post(`/games/${id}/${action}`, { revision, ...details }), true);
    } catch (error) {
      showError(error);
      await this.refresh();
      return false;
    }
    this.catchUp();
    return true;
  }

  /** Mark the game as one in which the coach has helped. */
  async noteHelp() {
    await post(`/games/${this.game.id}/helped`).catch(showError);
  }

  /** Get the computer's move if it is due, and keep trying while the server is away. */
  async catchUp() {
    if (this.#catchingUp) return;
    this.#catchingUp = true;
    while (!this.#signal.aborted && (this.trouble || this.computersTurn)) {
      try {
        const landing = pause(lessMotion() ? 0 : LANDING_MS);
        const game = await post(`/games/${this.game.id}/reply`);
        this.#revision = game.revision;
        await landing;
        this.#accept(game, true);
      } catch (error) {
        this.#fail(error);
        if (!isTemporary(error)) break;
        await pause(RETRY_MS);
      }
    }
    this.#catchingUp = false;
  }

  /**
   * @param {SavedGame} game
   * @param {boolean} [mine] Whether this tab made the change.
   */
  #accept(game, mine = false) {
    if (this.#signal.aborted || game.revision < this.game.revision) return;
    if (mine && game.revision > this.game.revision) this.#tabs.postMessage(game.id);
    this.game = game;
    this.heardAt = Date.now();
    this.trouble = null;
    this.#onChange();
  }

  /** @param {unknown} error */
  #fail(error) {
    if (this.#signal.aborted) return;
    if (!this.trouble) showError(error);
    this.trouble = error;
    this.#onChange();
  }
}
