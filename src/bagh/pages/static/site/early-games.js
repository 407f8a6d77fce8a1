// Play the first moves of a new game while Python loads, from answers that Python gave when the
// site was built (bagh/site/first_replies.py). Until Python has saved such a game, its moves are
// kept in localStorage.
import { pref } from "../core/prefs.js";
import { assetUrl } from "../core/urls.js";
import { HOME, site } from "./built.js";

/** @typedef {{game: any, next: Record<string, Node>, duel?: object}} Node */
/** @typedef {{id: string, new: any, moves: string[]}} EarlyGame */
/** @typedef {{status: number, answer: any}} Reply */

/** The number is the version of what is stored. */
const KEY = `${HOME} early game 1 `;

/** @type {Map<string, Promise<Node | null>>} */
const recordings = new Map();
/** The games that are still within their recordings. @type {Map<string, {node: Node, own: object}>} */
const places = new Map();
/** The games that Python has yet to save, from this visit or an earlier one. */
export const unsaved = new Map(storedGames().map((game) => [game.id, game]));

/** @returns {EarlyGame[]} */
function storedGames() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(KEY));
    return keys.map((key) => JSON.parse(localStorage[key]));
  } catch {
    return [];
  }
}

/** @param {string} id @param {EarlyGame | null} game */
function store(id, game) {
  try {
    if (game) localStorage.setItem(KEY + id, JSON.stringify(game));
    else localStorage.removeItem(KEY + id);
  } catch {
    // A browser that stores nothing has a notice of its own.
  }
}

/** @param {EarlyGame} game Python has saved it. */
export function forget(game) {
  if (unsaved.get(game.id) !== game) return;
  unsaved.delete(game.id);
  store(game.id, null);
}

/** @param {string} name @returns {Promise<Node>} */
async function download(name) {
  const { body } = await fetch(assetUrl(`site/replies/${name}.bin`));
  return new Response(body?.pipeThrough(new globalThis.DecompressionStream("gzip"))).json();
}

/** With no arguments, the one that a tap on the first page is likely to need. */
export function recording(side = pref("side", "goats"), level = pref("level", 3)) {
  const name = side === "both" ? side : `${side}-${level}`;
  if (!recordings.has(name) && site.replies.includes(name)) {
    const missing = () => null;
    recordings.set(name, download(name).catch(missing));
  }
  return recordings.get(name);
}

/** @param {string} id @returns {Reply} */
function current(id, status = 200) {
  const { node, own } = places.get(id) ?? {};
  return { status, answer: { ...node?.game, ...own } };
}

/** @type {(game: EarlyGame, node: Node, own: object) => void} */
function arrive(game, node, own) {
  const kept = { ...game, moves: node.game.moves };
  places.set(game.id, { node, own: { ...own, updated: new Date().toISOString() } });
  unsaved.set(game.id, kept);
  store(game.id, kept);
}

/** @param {any} body */
async function create({ side, level, duel, rules = "traditional", moves = [], ...others }) {
  if (rules !== "traditional" || moves.length > 1 || Object.values(others).some(Boolean)) return;
  const root = side && (level || side === "both") && (await recording(side, level));
  const node = moves.length ? root?.game.your_move && root.next[moves[0]] : root;
  if (!node) return;
  const digits = (/** @type {number} */ byte) => byte.toString(16).padStart(2, "0");
  const id = Array.from(crypto.getRandomValues(new Uint8Array(6)), digits).join("");
  const own = { id, created: new Date().toISOString(), ...(duel && root.duel) };
  arrive({ id, new: { side, level, duel }, moves: [] }, node, own);
  return current(id, 201);
}

/** The game that a request is about, if any. @param {string} path */
export const gameIn = (path) => /^\/games\/([^/?]+)/.exec(path)?.[1] ?? "";

/**
 * The answer that Python would give, if it was recorded.
 * @param {string} method
 * @param {string} path
 * @param {Blob | string} [text] The body.
 * @returns {Promise<Reply | undefined>}
 */
export async function recordedReply(method, path, text = "{}") {
  if (typeof text !== "string") return;
  if (method === "POST" && path === "/games") return create(JSON.parse(text));
  const id = gameIn(path);
  const [place, game] = [places.get(id), unsaved.get(id)];
  if (!place || !game) return;
  if (method === "GET") return path === `/games/${id}` ? current(id) : undefined;

  const { game: view, next } = place.node;
  const { move, revision } = JSON.parse(text);
  const moving = path.endsWith("/moves") && view.your_move && revision === view.revision;
  const replying = path.endsWith("/reply") && !view.your_move;
  const [, node] = Object.entries(next).find(([key]) => replying || (moving && key === move)) ?? [];
  if (node) {
    arrive(game, node, place.own);
    return current(id);
  }
  places.delete(id);
  // This move has to wait for Python. Should the page be closed meanwhile, it is not lost.
  if (moving) store(id, { ...game, moves: [...game.moves, move] });
}
