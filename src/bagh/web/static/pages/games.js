// My games: reopen, analyse, export, delete.
import { del, get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { dateTime, t } from "../core/i18n.js";
import { analysisHref } from "../core/line.js";
import { announce } from "../core/notice.js";
import { gameTitle } from "../core/words.js";
import { exportGame, gameLink, reviewLink } from "../game/saved.js";
import { button, linkButton } from "../ui/controls.js";
import { confirmDialog } from "../ui/dialog.js";
import { pieceIcon } from "../ui/icons.js";

/** @typedef {import("../core/types.js").GameSummary} GameSummary */

/** @type {import("../core/router.js").Page} */
export async function show({ root, setTitle }) {
  setTitle(t("games.title"));
  /** @type {Set<string>} */
  const listed = new Set();
  const list = h("ul", { class: "card-grid games" });
  const heading = h("h1", { tabindex: -1 }, t("games.title"));
  const more = button(t("games.more"), load);
  const none = h(
    "div",
    { class: "card stack failure" },
    pieceIcon("goats"),
    h("p", null, t("games.none")),
    linkButton(t("play.new"), "/", { kind: "primary", icon: "play" }),
  );

  /** @param {GameSummary} game */
  function card(game) {
    async function remove() {
      const text = `${gameTitle(game)}, ${dateTime(game.updated)}. ${t("games.delete-text")}`;
      if (
        !(await confirmDialog({ title: t("games.delete-title"), text, confirm: t("games.delete") }))
      )
        return;
      await del(`/games/${game.id}`);
      item.remove();
      listed.delete(game.id);
      none.hidden = listed.size > 0 || !more.hidden;
      heading.focus();
      announce(t("games.deleted"));
    }
    const actions = h(
      "div",
      { class: "row" },
      linkButton(t("nav.analyse"), analysisHref(game), {
        icon: "search",
        iconOnly: true,
        kind: "quiet",
      }),
      button(t("export.title"), () => exportGame(game), {
        icon: "download",
        iconOnly: true,
        kind: "quiet",
      }),
      button(t("games.delete"), remove, { icon: "trash", iconOnly: true, kind: "quiet" }),
      game.outcome && reviewLink(game, game.side),
    );
    const item = h("li", { class: "card stack tight" }, gameLink(game), actions);
    return item;
  }

  async function load() {
    /** @type {{games: GameSummary[], total: number}} */
    const { games, total } = await get("/games", { offset: listed.size });
    more.hidden = listed.size + games.length >= total;
    for (const game of games.filter(({ id }) => !listed.has(id))) {
      listed.add(game.id);
      list.append(card(game));
    }
    none.hidden = total > 0;
  }

  await load();
  fill(root, h("div", { class: "page stack" }, heading, list, none, more));
}
