// A person's games, local and online, as one list.
import { diagram } from "../board/diagram.js";
import { countsOf } from "../board/points.js";
import { about } from "../core/about.js";
import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { dateTime, t } from "../core/i18n.js";
import { gameTitle, outcomeTitle, rulesText } from "../core/words.js";
import { termsText } from "../online/words.js";

/**
 * @typedef {import("../core/types.js").Line & {
 *   online: boolean,
 *   href: string,
 *   path: string,
 *   title: string,
 *   terms: string,
 *   side: import("../core/types.js").Seat,
 *   status?: string,
 *   position: string,
 *   plies: number,
 *   outcome: import("../core/types.js").Outcome | null,
 *   your_move: boolean,
 *   updated: string,
 * }} ListedGame `href` is its page, and `path` its place in the API.
 */

const MOST_PER_REQUEST = 100;

/** @returns {Promise<ListedGame[]>} */
export async function localGames(query = {}) {
  /** @type {{games: import("../core/types.js").GameSummary[]}} */
  const { games } = await get("/games", query);
  return games.map((game) => ({
    ...game,
    online: false,
    href: `/play/${game.id}`,
    path: `/games/${game.id}`,
    title: gameTitle(game),
    terms: rulesText(game.rules),
    plies: game.moves.length,
  }));
}

/** @returns {Promise<ListedGame[]>} */
export async function onlineGames(query = {}) {
  /** @type {any[]} */
  const games = about.hosted ? await get("/online/games", query) : [];
  return games.map((game) => ({
    ...game,
    online: true,
    href: `/online/${game.id}`,
    path: `/online/games/${game.id}`,
    title: t(`game.online-${game.seat}`),
    terms: termsText(game),
    side: game.seat,
  }));
}

/**
 * The first so many of each kind. Unfinished online games come first, since somebody is waiting,
 * and then the last played.
 * @param {number} count
 */
export async function listGames(count) {
  /** @param {typeof localGames} source */
  async function first(source) {
    const games = [];
    for (let offset = 0; games.length === offset && offset < count; offset += MOST_PER_REQUEST)
      games.push(...(await source({ offset, limit: Math.min(MOST_PER_REQUEST, count - offset) })));
    return games;
  }
  const urgency = (/** @type {ListedGame} */ game) =>
    game.online && !game.outcome ? 1 + Number(game.your_move) : 0;
  const games = (await Promise.all([localGames, onlineGames].map(first))).flat();
  return games.sort(
    (a, b) => urgency(b) - urgency(a) || Date.parse(b.updated) - Date.parse(a.updated),
  );
}

/** Says that some games may be missing, if the server found their file damaged. */
export function rescueNotice() {
  return about.rescued && h("p", { class: "notice" }, t("games.rescued", { file: about.rescued }));
}

/** @param {ListedGame} game */
function standing({ outcome, status, your_move: yours, side, position }) {
  if (outcome) return outcomeTitle(outcome);
  if (status === "waiting") return t("games.waiting");
  if (yours && side !== "both") return h("span", { class: "badge yours" }, t("play.your-move"));
  return t(`turn.${countsOf(position).turn}`);
}

/**
 * A link to the game, with its position and how it stands.
 * @param {ListedGame} game
 */
export function gameLink(game) {
  const length = t("game.length", { count: Math.ceil(game.plies / 2) });
  return h(
    "a",
    { class: "game-link", href: game.href },
    diagram(game.position),
    h(
      "span",
      null,
      h("strong", null, game.title),
      h("span", null, standing(game), ` · ${length}`),
      h("span", { class: "muted small" }, game.terms),
      h("span", { class: "muted small" }, dateTime(game.updated)),
    ),
  );
}
