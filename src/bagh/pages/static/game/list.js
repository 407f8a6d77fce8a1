// A person's games, local and online, as one list.
import { diagram } from "../board/diagram.js";
import { countsOf } from "../board/points.js";
import { about } from "../core/about.js";
import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { dateTime, movesText, t } from "../core/i18n.js";
import { outcomeTitle, rulesText } from "../core/words.js";
import { termsText } from "../online/words.js";
import { gameTitle, marksText, opponent } from "./words.js";

/**
 * @typedef {import("../core/types.js").Line & {
 *   id: string,
 *   online: boolean,
 *   href: string,
 *   path: string,
 *   title: string,
 *   terms: string,
 *   side: import("../core/types.js").Seat,
 *   names?: import("./types.js").Names,
 *   kind?: string,
 *   status?: string,
 *   verdict?: string,
 *   position: string,
 *   plies: number,
 *   outcome: import("../core/types.js").Outcome | null,
 *   your_move: boolean,
 *   updated: string,
 * }} ListedGame `href` is its page, and `path` its place in the API.
 */

/** @typedef {import("./types.js").Summary} Summary */

const MOST_PER_REQUEST = 100;

/** What to say of a game in place of its result or its turn. @param {Summary} game */
function verdictOf({ kind, side, duel, outcome, unsent, your_move: yours }) {
  if (unsent) return t("games.unsent");
  if (kind === "message" && !outcome && !yours) return t("games.their-move");
  if (duel?.score === 0.5) return t("duel.tied");
  if (duel?.score == null || side === "both") return "";
  return t((duel.score === 1) === (side === "goats") ? "duel.won" : "duel.lost");
}

/**
 * @param {Record<string, number | boolean>} [query]
 * @param {string[]} [damaged] Gains the ids of the games that cannot be read.
 * @returns {Promise<ListedGame[]>}
 */
export async function localGames(query = {}, damaged = []) {
  /** @type {{games: Summary[], damaged: string[]}} */
  const page = await get("/games", query);
  damaged.push(...page.damaged);
  return page.games.map((game) => {
    const duel = game.duel && t("duel.game", { number: game.duel.game });
    return {
      ...game,
      online: false,
      href: `/play/${game.id}`,
      path: `/games/${game.id}`,
      title: gameTitle(game),
      terms: [duel, rulesText(game.rules), marksText(game)].filter(Boolean).join(" · "),
      verdict: verdictOf(game),
      plies: game.moves.length,
    };
  });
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
    title: game.names?.[opponent(game.seat)]
      ? t(`game.as-${game.seat}`, { level: game.names[opponent(game.seat)] })
      : t(`game.online-${game.seat}`),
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
  /** @type {string[]} */
  const damaged = [];
  /** @type {(source: typeof localGames, unread: string[]) => Promise<ListedGame[]>} */
  async function first(source, unread) {
    const games = [];
    for (let offset = 0; games.length + unread.length === offset && offset < count;) {
      const limit = Math.min(MOST_PER_REQUEST, count - offset);
      games.push(...(await source({ offset, limit }, unread)));
      offset += limit;
    }
    return games;
  }
  const urgency = (/** @type {ListedGame} */ game) =>
    game.online && !game.outcome ? 1 + Number(game.your_move) : 0;
  const games = (await Promise.all([first(localGames, damaged), first(onlineGames, [])])).flat();
  games.sort((a, b) => urgency(b) - urgency(a) || Date.parse(b.updated) - Date.parse(a.updated));
  return { games, damaged };
}

/** Says that some games may be missing, if the server found their file damaged. */
export function rescueNotice() {
  return about.rescued && h("p", { class: "notice" }, t("games.rescued", { file: about.rescued }));
}

/** @param {ListedGame} game */
function standing({ verdict, outcome, status, your_move: yours, side, position }) {
  if (verdict) return verdict;
  if (outcome) return outcome.winner === side ? t("credit.won") : outcomeTitle(outcome);
  if (status === "waiting") return t("games.waiting");
  if (yours && side !== "both") return h("span", { class: "badge yours" }, t("play.your-move"));
  return t(`turn.${countsOf(position).turn}`);
}

/**
 * A link to the game, with its position and how it stands.
 * @param {ListedGame} game
 */
export function gameLink(game) {
  return h(
    "a",
    { class: "game-link", href: game.href },
    diagram(game.position),
    h(
      "span",
      null,
      h("strong", null, game.title),
      h("span", null, standing(game), ` · ${movesText(game.plies)}`),
      h("span", { class: "muted small" }, game.terms),
      h("span", { class: "muted small" }, dateTime(game.updated)),
    ),
  );
}
