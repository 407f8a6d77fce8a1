// Stay in touch with a finished game from its review or analysis, so that a rematch offer is seen.
import { h } from "../core/dom.js";
import { announce } from "../core/notice.js";
import { t } from "../core/i18n.js";
import { navigate } from "../core/router.js";
import { currentAddress } from "../core/urls.js";
import { offerCard } from "./cards.js";
import { Connection } from "./connection.js";

const PAGES = ["/review", "/analysis"];

/**
 * Call it on leaving the game's page. It ends when the person goes anywhere but those pages.
 * @param {import("./types.js").OnlineGame} game
 */
export function listenForRematch(game) {
  const studying = () => PAGES.includes(currentAddress().path);
  if (game.status !== "over" || !game.seat || game.rematch || game.tournament) return;
  if (!studying()) return;
  const listening = new AbortController();
  const { signal } = listening;
  const banner = h("aside", { class: "online-banner", "aria-label": t("online.rematch") });
  const connection = new Connection(game, show, signal);

  function show() {
    const { offers, seat, rematch } = connection.game;
    if (rematch) return void navigate(`/online/${rematch}`);
    if (!offers.rematch || offers.rematch === seat) return banner.remove();
    if (banner.isConnected) return;
    banner.replaceChildren(offerCard("rematch", (command) => connection.send(command)));
    document.body.append(banner);
    announce(t("online.asked.rematch"));
  }

  addEventListener("bagh:page", () => studying() || listening.abort(), { signal });
  signal.addEventListener("abort", () => banner.remove());
}
