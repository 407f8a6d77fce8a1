// My games, local and online in one list: /games?shown=48. The address keeps how many are shown.
import { openImport } from "../analysis/import.js";
import { about } from "../core/about.js";
import { del } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { dateTime, sentence, t } from "../core/i18n.js";
import { analysisHref } from "../core/line.js";
import { announce } from "../core/notice.js";
import { setAddress } from "../core/router.js";
import { gameLink, listGames, rescueNotice } from "../game/list.js";
import { exportGame, reviewLink } from "../game/saved.js";
import { transferCard } from "../game/transfer.js";
import { button, linkButton } from "../ui/controls.js";
import { confirmDialog } from "../ui/dialog.js";
import { pieceIcon } from "../ui/icons.js";
import { row } from "../ui/layout.js";

/** @typedef {import("../game/list.js").ListedGame} ListedGame */

const PAGE = 24;

/** @type {import("../core/router.js").Page} */
export async function show({ root, query, signal, setTitle }) {
  setTitle(t("games.title"));
  let shown = Math.max(PAGE, Number.parseInt(query.get("shown") ?? "") || 0);
  const list = h("ul", { class: "card-grid games" });
  const spoilt = h("div", { class: "stack tight damaged" });
  const more = button(t("games.more"), showMore);
  const none = h(
    "div",
    { class: "card stack failure" },
    pieceIcon("goats"),
    h("p", null, t("games.none")),
    linkButton(t("play.new"), "/?new", { kind: "primary", icon: "play" }),
  );

  /** @param {number} index */
  function focusGame(index) {
    const place = list.children[Math.min(index, list.children.length - 1)] ?? none;
    place.querySelector("a")?.focus();
  }

  /** @type {(game: ListedGame, index: number) => Promise<void>} */
  async function remove(game, index) {
    const text = `${sentence(`${game.title}, ${dateTime(game.updated)}`)} ${t("games.delete-text")}`;
    const words = { title: t("games.delete-title"), text, confirm: t("games.delete") };
    if (!(await confirmDialog(words))) return;
    await del(game.path);
    await load(shown);
    focusGame(index);
    announce(t("games.deleted"));
  }

  /** @type {(game: ListedGame, index: number) => HTMLElement} */
  function item(game, index) {
    const look = (/** @type {string} */ icon) => ({ icon, iconOnly: true, kind: "quiet" });
    // A game against somebody far away gets no help from the engine until it is over.
    const helped = game.outcome || !(game.online || game.kind === "message");
    const actions = (!game.online || game.outcome) && [
      helped && linkButton(t("nav.analyse"), analysisHref(game), look("search")),
      button(t("export.title"), () => exportGame(game.path, game, game.position), look("download")),
      !game.online && button(t("games.delete"), () => remove(game, index), look("trash")),
      helped && reviewLink(game, game.side, { ...game, game: game.online ? undefined : game.id }),
    ];
    return h("li", { class: "card stack tight" }, gameLink(game), row(actions));
  }

  /** @param {string} id */
  function damageNotice(id) {
    async function discard() {
      await del(`/games/${encodeURIComponent(id)}`);
      await load(shown);
      focusGame(0);
    }
    const text = h("p", null, t("error.game-damaged"));
    return h("div", { class: "notice row spread" }, text, button(t("games.delete"), discard));
  }

  /** @param {number} count */
  async function load(count) {
    const { games, damaged } = await listGames(count + 1);
    shown = count;
    fill(list, games.slice(0, count).map(item));
    fill(spoilt, damaged.map(damageNotice));
    more.hidden = games.length + damaged.length <= count;
    none.hidden = games.length > 0;
  }

  async function showMore() {
    await load(shown + PAGE);
    if (signal.aborted) return;
    setAddress(`/games?shown=${shown}`, { replace: true });
    focusGame(shown - PAGE);
  }

  await load(shown);
  const transfer = transferCard(() => load(shown));
  const heading = h(
    "div",
    { class: "row spread" },
    h("h1", null, t("games.title")),
    row(
      linkButton(t("message.paste"), "/m", { icon: "link" }),
      button(t("import.title"), () => openImport(about.rules, { save: true }), { icon: "upload" }),
    ),
  );
  fill(
    root,
    h("div", { class: "page stack" }, heading, rescueNotice(), spoilt, list, none, more, transfer),
  );
}
