// A tournament's page, for its players, its organiser and anybody who has the link.
import { ART } from "../board/diagram.js";
import { get, post } from "../core/api.js";
import { h, setText } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { setAddress } from "../core/router.js";
import { form, nameInput, nameText, ownName } from "../online/name.js";
import { sharing } from "../online/sharing.js";
import { button, field, linkButton } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { card, row, stack } from "../ui/layout.js";
import { Boards } from "./boards.js";
import { Feed, loadStyles, Region } from "./feed.js";
import { organiserCard, playerList } from "./organiser.js";
import { standingsTable } from "./standings.js";
import { formatText, progressText } from "./words.js";

/** @typedef {import("./types.js").Tournament} Tournament */

/**
 * What the reader should do or wait for, and the game to go to. Null if they do not play.
 * @param {Tournament} tournament
 */
export function ownPlace({ players, you, rounds, status, planned_rounds }) {
  const player = players.find(({ id }) => id === you);
  if (!player || status === "over") return null;
  const { name } = player;
  const pairing = rounds.at(-1)?.pairings.find(({ player_ids }) => player_ids.includes(player.id));
  if (pairing && !pairing.scores) {
    const opponent = pairing.players[1 - pairing.player_ids.indexOf(player.id)];
    const game = pairing.games.at(-1);
    const key = game ? "tournament.you.board" : "tournament.you.wood";
    return { name, game, text: t(key, { number: pairing.board, name: opponent }) };
  }
  const next = rounds.length < planned_rounds ? "next" : "done";
  const wait = player.status === "playing" ? next : player.status;
  const bye = pairing?.players.length === 1 ? `${t("tournament.you.bye")} ` : "";
  return { name, text: bye + t(`tournament.you.${wait}`) };
}

/** @param {NonNullable<ReturnType<typeof ownPlace>>} place */
function placeCard({ name, text, game }) {
  return card(
    name,
    h("p", null, text),
    game && linkButton(t("online.to-board"), `/online/${game}`, { icon: "play", kind: "primary" }),
  );
}

/** @type {(feed: Feed, name: string) => HTMLElement} */
function joinCard(feed, name) {
  const input = nameInput(name);
  const join = () => feed.apply(post(`${feed.path}/players`, { name: input.value }));
  const fields = form(t("tournament.join"), join, field(t("online.your-name"), input));
  if (!feed.tournament.organiser) return h("section", { class: "card" }, fields);
  return h("details", { class: "card" }, h("summary", null, t("tournament.play-too")), fields);
}

/** @param {Feed} feed */
function invitation({ tournament, path }) {
  return sharing(tournament.link, `/api/v1${path}/qr.svg`, t("tournament.link"));
}

/** @param {Feed} feed */
function projectorLink({ path }) {
  return Object.assign(linkButton(t("tournament.projector"), `${path}/screen`), {
    target: "_blank",
  });
}

/** @param {Feed} feed */
function tools(feed) {
  /** @type {(label: string, file: string) => HTMLElement} */
  function download(label, file) {
    const link = linkButton(label, `/api/v1${feed.path}/${file}`, { icon: "download" });
    link.toggleAttribute("download", true);
    return link;
  }
  const share = () => openDialog(t("tournament.invite"), invitation(feed));
  return row(
    button(t("online.share"), share, { icon: "link" }),
    projectorLink(feed),
    feed.tournament.rounds.length > 0 && [
      button(t("tournament.print"), () => print()),
      download(t("tournament.all-games"), "record"),
      download(t("tournament.csv"), "standings.csv"),
    ],
  );
}

/** @param {import("../core/router.js").Visit} visit */
export async function show({ params, root, signal, setTitle }) {
  const [first, name] = await Promise.all([
    get(`/tournaments/${params.id}`),
    ownName(),
    loadStyles(),
  ]);
  if (signal.aborted) return;
  // The link may have come with the punctuation after it.
  if (first.id !== params.id) setAddress(`/tournaments/${first.id}`, { replace: true });
  setTitle(first.name);
  const feed = new Feed(first, draw, signal);
  const format = h("p", { class: "muted" });
  const progress = h("p", { class: "lead", role: "status" });
  const [organiser, own, invite, players, toolRow] = [1, 2, 3, 4, 5].map(
    () => new Region("no-print"),
  );
  const [roundHead, standings, boards] = [new Region(), new Region(), new Boards()];
  const roundPart = h("section", { class: "stack round" }, roundHead.element, boards.element);
  const columns = h("div", { class: "tournament-columns" }, roundPart, standings.element);
  /** @type {number | null} The round on show; null follows the latest. */
  let chosen = null;

  /** @param {number} shown */
  function roundChooser(shown) {
    const { rounds } = feed.tournament;
    const options = rounds.map(({ number }) =>
      h("option", { value: number, selected: number === shown }, t("tournament.round", { number })),
    );
    function onchange() {
      chosen = Number(select.value) < rounds.length ? Number(select.value) : null;
      draw();
    }
    const attributes = { class: "no-print", "aria-label": t("tournament.show-round"), onchange };
    /** @type {HTMLSelectElement} */
    const select = h("select", attributes, options);
    const title = h("h2", null, t("tournament.round", { number: shown }));
    return h("div", { class: "row spread" }, title, rounds.length > 1 && select);
  }

  function draw() {
    const { tournament, lost } = feed;
    const { rounds, you } = tournament;
    const open = !rounds.length;
    const place = ownPlace(tournament);
    const mayJoin = you === null && rounds.length < tournament.planned_rounds;
    const round = rounds[(chosen ?? rounds.length) - 1];
    setText(format, formatText(tournament));
    setText(progress, lost ? t("online.lost") : progressText(tournament));
    organiser.show(tournament.revision, () => tournament.organiser && organiserCard(feed));
    own.show([place, mayJoin, tournament.organiser], () =>
      place ? placeCard(place) : mayJoin && joinCard(feed, name),
    );
    const inviting = open && tournament.organiser;
    invite.show(
      inviting,
      () => inviting && card(t("tournament.invite"), invitation(feed), projectorLink(feed)),
    );
    toolRow.show([open, inviting], () => !inviting && tools(feed));
    roundHead.show([round?.number, rounds.length], () => round && roundChooser(round.number));
    boards.show(feed, round);
    columns.classList.toggle("between-rounds", Boolean(rounds.at(-1)?.finished));
    standings.show([open, tournament.standings, you], () => {
      const title = h("h2", null, t("tournament.standings"));
      return !open && [title, standingsTable(tournament.standings, you)];
    });
    players.show([open, tournament.players, tournament.organiser], () => {
      const wanted = tournament.players.length > 0 && (open || tournament.organiser);
      return wanted && playerList(feed);
    });
  }

  draw();
  // A whole room goes to its boards at once, and must not queue for that page's files then.
  import("../online/game.js").catch(() => {});
  for (const src of Object.values(ART)) h("img", { src });
  root.append(
    h(
      "div",
      { class: "page stack tournament" },
      stack(h("h1", null, nameText(first.name)), format, progress),
      h("div", { class: "tournament-cards" }, organiser.element, own.element, invite.element),
      columns,
      players.element,
      toolRow.element,
    ),
  );
}
