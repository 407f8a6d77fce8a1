// Keep a copy of an online game up to date, through dropped connections, restarts and sleep.
import { ApiError } from "../core/api.js";

/** @typedef {import("./types.js").OnlineGame} OnlineGame */
/** @typedef {import("./types.js").GameEvent} GameEvent */
/** @typedef {{text: string, sent: number, done: () => void, fail: (error: Error) => void}} Command */

/** The server pings after 3 s of quiet, so this is two pings missed. */
const DEAD_MS = 7000;
const SLEPT_MS = 4000;
const LONGEST_WAIT_MS = 3000;
const TURNED_AWAY_WAIT_MS = 10000;
const TURNED_AWAY = [1008, 1013, 4404];

export class Connection {
  /** Whether the connection has been lost and is not back yet. */
  lost = false;
  /** @type {ApiError | null} Why the server turned the connection away. */
  refusal = null;
  /** When `game.clock` was true. Unlike `performance.now`, `Date.now` runs on during sleep. */
  clockAt = Date.now();
  /** @type {WebSocket | null} */
  #socket = null;
  #caughtUp = false;
  /** @type {Map<string, Command>} */
  #unanswered = new Map();
  #heard = 0;
  #checked = Date.now();
  #failures = 0;
  #retry = 0;
  #onChange;

  /**
   * @param {OnlineGame} game
   * @param {(event?: GameEvent) => void} onChange
   * @param {AbortSignal} signal Ends the connection for good.
   */
  constructor(game, onChange, signal) {
    this.game = game;
    this.#onChange = onChange;
    const watchdog = setInterval(() => this.#check(), 500);
    document.addEventListener("visibilitychange", () => this.#check(), { signal });
    addEventListener("online", () => this.#connect(), { signal });
    signal.addEventListener("abort", () => {
      clearInterval(watchdog);
      this.#hangUp();
    });
    this.#connect();
  }

  /**
   * Send a command, again after each reconnection, until the server has stored or refused it.
   * @param {Record<string, string>} command
   * @returns {Promise<void>}
   */
  send(command) {
    const id = [...crypto.getRandomValues(new Uint32Array(2))].map((n) => n.toString(36)).join("");
    const text = JSON.stringify({ ...command, id, seen: this.game.n });
    return new Promise((done, fail) => {
      this.#unanswered.set(id, { text, sent: Date.now(), done, fail });
      if (this.#caughtUp) this.#socket?.send(text);
    });
  }

  #connect() {
    this.#hangUp();
    const url = `${location.origin.replace("http", "ws")}/api/v1/online/games/${this.game.id}/socket`;
    this.#heard = Date.now();
    this.#socket = new WebSocket(url);
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = ({ code }) => this.#giveUp(TURNED_AWAY.includes(code));
  }

  #hangUp() {
    clearTimeout(this.#retry);
    if (this.#socket) this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket?.close();
    this.#socket = null;
    this.#caughtUp = false;
  }

  /** @param {boolean} turnedAway */
  #giveUp(turnedAway) {
    this.#hangUp();
    const wait = turnedAway
      ? TURNED_AWAY_WAIT_MS
      : Math.min(LONGEST_WAIT_MS, 250 * 2 ** this.#failures++);
    // At random, so that a restarted server does not get everybody at once.
    this.#retry = setTimeout(() => this.#connect(), wait * (0.5 + Math.random() / 2));
    this.lost = true;
    this.#onChange();
  }

  #check() {
    const now = Date.now();
    if (!document.hidden) {
      const slept = now - this.#checked > SLEPT_MS;
      this.#checked = now;
      // What arrived during sleep carries clocks that are no longer true.
      if (slept) return this.#connect();
    }
    const waits = this.#caughtUp ? [...this.#unanswered.values()].map(({ sent }) => sent) : [];
    if (this.#socket && now - Math.min(this.#heard, ...waits) > DEAD_MS) this.#giveUp(false);
  }

  /** @param {any} message */
  #receive({ type, event, ...fields }) {
    this.#heard = Date.now();
    if (type === "done" || type === "refused")
      return this.#answer(fields.id, fields.code && fields);
    if (type === "ping") this.#socket?.send('{"type":"pong"}');
    if (event && event.n <= this.game.n) return;
    if (event && event.n > this.game.n + 1) return this.#connect();
    this.game = { ...this.game, ...fields };
    this.clockAt = this.#heard;
    if (type === "game") this.#catchUp();
    if (event) {
      const { moves, seat } = this.game;
      if (event.type === "move") this.game.moves = [...moves, event.move];
      if (event.type === "takeback") this.game.moves = moves.slice(0, -event.plies);
      this.game.n = event.n;
      if (event.side === seat && event.id) this.#answer(event.id);
    }
    this.#onChange(event);
  }

  #catchUp() {
    this.#caughtUp = true;
    this.lost = false;
    this.refusal = null;
    this.#failures = 0;
    for (const command of this.#unanswered.values()) {
      command.sent = Date.now();
      this.#socket?.send(command.text);
    }
  }

  /**
   * @param {string | null} id
   * @param {import("../core/types.js").Cause} [cause]
   */
  #answer(id, cause) {
    const refusal = cause ? new ApiError(409, cause) : null;
    if (id === null) {
      this.refusal = refusal;
      return;
    }
    const command = this.#unanswered.get(id);
    this.#unanswered.delete(id);
    if (refusal) command?.fail(refusal);
    else command?.done();
  }
}
