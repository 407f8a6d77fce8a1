// A tournament for a projector: large, with nothing to press, and turning its own pages.
import { get } from "../core/api.js";
import { h, setText } from "../core/dom.js";
import { number, t } from "../core/i18n.js";
import { nameText } from "../online/name.js";
import { Feed, loadStyles, Region } from "./feed.js";
import { standingsTable } from "./standings.js";
import { progressText, scoreText } from "./words.js";

const PAGE_MS = 10_000;
const STANDINGS_ROWS = 10;
const PAIRING_ROWS = 8;
const NAMES = 40;

/** @type {<T>(items: T[], size: number, turn: number) => T[]} */
function pageOf(items, size, turn) {
  const page = turn % Math.max(1, Math.ceil(items.length / size));
  return items.slice(page * size, (page + 1) * size);
}

/** @param {import("./types.js").Pairing} pairing */
function pairingRow({ board, players: [one, other], scores }) {
  return h(
    "tr",
    null,
    h("td", { class: "rank" }, other && number(board)),
    h("td", { class: "player" }, nameText(one)),
    h("td", { class: "points" }, scores ? scores.map(scoreText).join("–") : "–"),
    h("td", { class: "player" }, other ? nameText(other) : t("tournament.bye")),
  );
}

/** @param {import("../core/router.js").Visit} visit */
export async function show({ params, root, signal, setTitle }) {
  const [first] = await Promise.all([get(`/tournaments/${params.id}`), loadStyles()]);
  if (signal.aborted) return;
  setTitle(first.name);
  const feed = new Feed(first, draw, signal);
  const progress = h("p", { role: "status" });
  const [left, right] = [new Region(), new Region()];
  const began = Date.now();
  const address = [first.link.replace(first.id, ""), h("wbr"), first.id];
  const code = h(
    "figure",
    { class: "join-code" },
    h("img", { src: `/api/v1${feed.path}/qr.svg`, alt: t("online.qr") }),
    h("figcaption", null, t("tournament.scan"), h("br"), h("b", null, address)),
  );

  function draw() {
    const { tournament, lost } = feed;
    const round = tournament.rounds.at(-1);
    const turn = Math.floor((Date.now() - began) / PAGE_MS);
    const lines = pageOf(tournament.standings, round ? STANDINGS_ROWS : NAMES, turn);
    const pairings = pageOf(round?.pairings ?? [], PAIRING_ROWS, turn);
    setText(progress, lost ? t("online.lost") : progressText(tournament));
    left.show([lines, !round], () => {
      if (round) return [h("h2", null, t("tournament.standings")), standingsTable(lines)];
      const names = lines.map(({ name }) => h("li", { class: "name" }, nameText(name)));
      return [h("h2", null, t("tournament.players")), h("ul", { class: "players" }, names)];
    });
    right.show([pairings, round?.number], () => [
      round && h("h2", null, t("tournament.round", { number: round.number })),
      round && h("table", { class: "standings" }, h("tbody", null, pairings.map(pairingRow))),
      code,
    ]);
  }

  draw();
  const title = h("h1", null, h("a", { href: feed.path }, nameText(first.name)));
  const head = h("div", { class: "projector-head" }, title, progress);
  root.append(h("div", { class: "projector" }, head, left.element, right.element));
}
