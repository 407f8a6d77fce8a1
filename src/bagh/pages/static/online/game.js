// The page of an online game, for its players and its watchers. It offers no engine help.
import { playSound } from "../board/sounds.js";
import { get, post } from "../core/api.js";
import { addStyles, fill, h } from "../core/dom.js";
import { errorText, movesIn, t } from "../core/i18n.js";
import { announce, showError, toast } from "../core/notice.js";
import { navigate, setAddress } from "../core/router.js";
import { outcomeText, outcomeTitle } from "../core/words.js";
import { toBeat } from "../game/duel.js";
import { GamePanel } from "../game/panel.js";
import { exportGame } from "../game/saved.js";
import { enable, linkButton, tool } from "../ui/controls.js";
import { confirmDialog, openDialog } from "../ui/dialog.js";
import { answerCall } from "./calls.js";
import { cards, gameSharing, lineOfGame } from "./cards.js";
import { Connection } from "./connection.js";
import { askName, saveOwnName } from "./name.js";
import { listenForRematch } from "./rematch.js";
import { Seat } from "./seats.js";
import { termsText } from "./words.js";

/** @typedef {import("./types.js").OnlineGame} OnlineGame */

/** Some link previews run scripts. Whatever may be one has to press the button for its seat. */
function openedByPerson() {
  const robot = /bot\b|crawl|spider|preview|headless|facebookexternalhit/i.test(
    navigator.userAgent,
  );
  return !robot && !navigator.webdriver && !document.hidden;
}

/** @param {string} path */
async function open(path) {
  /** @type {OnlineGame} */
  const game = await get(path);
  if (game.status !== "waiting" || game.seat || game.made_at || !openedByPerson()) return game;
  try {
    return /** @type {OnlineGame} */ (await post(`${path}/join`));
  } catch (error) {
    showError(error);
    return /** @type {OnlineGame} */ (await get(path));
  }
}

/**
 * @param {Connection} connection
 * @param {boolean} moving
 */
function statusWords({ game, lost, refusal }, moving) {
  const { status, seat, state, clock, pause } = game;
  if (lost)
    return [refusal ? errorText(refusal) : t(moving ? "online.lost-moving" : "online.lost")];
  if (status !== "playing") return status === "waiting" ? [t("online.waiting")] : [];
  const turn = t(state.turn === seat ? "play.your-move" : `turn.${state.turn}`);
  if (!pause) return clock && !clock.running ? [turn, t("online.clocks-later")] : [turn];
  if (pause.grace === null) return [turn, t("online.clocks-held")];
  // In steps of ten, or a screen reader would never fall silent.
  const seconds = 10 * Math.ceil(pause.grace / 10000);
  const waiting = pause.cause === "outage" ? `online.grace.${pause.side}` : "online.grace-move";
  return [turn, t(waiting, { seconds })];
}

/**
 * Say what the board does not.
 * @param {OnlineGame} before
 * @param {OnlineGame} game
 * @param {import("./types.js").GameEvent} [event]
 */
function announceChange(before, game, event) {
  const theirs = game.seat && event?.side !== game.seat;
  if (before.status === "waiting" && game.status === "playing") {
    announce(t("online.begun"));
    playSound("move");
  } else if (game.seat && game.status === "playing") {
    const opponent = game.seat === "goats" ? "tigers" : "goats";
    const here = game.present.includes(opponent);
    if (here !== before.present.includes(opponent))
      announce(t(here ? "online.opponent-here" : "online.opponent-away"));
  }
  if (theirs && event?.type === "offer") announce(t(`online.asked.${event.offer}`));
  if (theirs && event?.type === "decline") toast(t("online.declined"));
  if (event?.type === "takeback") toast(t("online.taken-back"));
  if (game.outcome && !before.outcome) {
    announce(`${outcomeTitle(game.outcome)}. ${outcomeText(game.outcome)}`);
    if (event?.type === "end") playSound("end");
  }
}

/**
 * @param {Connection} connection
 * @param {() => unknown} onExport
 */
function toolbar(connection, onExport) {
  const takeback = tool(t("online.takeback"), "undo", () =>
    connection.send({ type: "offer", offer: "takeback" }),
  );
  /** @type {(name: string, icon: string, command: Record<string, string>) => HTMLElement} */
  const asking = (name, icon, command) =>
    tool(t(`online.${name}`), icon, async () => {
      const [title, confirm] = [t(`online.${name}-question`), t(`online.${name}`)];
      const sure = await confirmDialog({ title, confirm, cancel: t("online.go-back") });
      if (sure) await connection.send(command);
    });
  const draw = asking("draw", "draw", { type: "offer", offer: "draw" });
  const cancel = asking("cancel", "close", { type: "cancel" });
  const resign = asking("resign", "flag", { type: "resign" });
  const record = tool(t("export.title"), "download", onExport);
  const share = tool(t("online.share"), "link", () =>
    openDialog(t("online.share-title"), gameSharing(connection.game)),
  );
  const name = tool(t("online.your-name"), "users", () => {
    const { names, seat } = connection.game;
    askName(t("online.your-name"), (seat && names[seat]) ?? "", saveOwnName);
  });
  function show() {
    const { seat, status, may_offer, may_cancel, tournament } = connection.game;
    const playing = Boolean(seat) && status === "playing";
    draw.hidden = !playing;
    takeback.hidden = !playing || Boolean(tournament);
    resign.hidden = !playing || may_cancel;
    cancel.hidden = !seat || !may_cancel;
    name.hidden = !seat || status === "over" || Boolean(tournament);
    share.hidden = status === "waiting";
    record.hidden = status !== "over";
    enable(takeback, seat && may_offer[seat].includes("takeback"));
    enable(draw, seat && may_offer[seat].includes("draw"));
  }
  return { buttons: [takeback, draw, cancel, resign, record, share, name], show };
}

/** @param {import("../core/router.js").Visit} visit */
export async function show({ params, root, signal, setTitle }) {
  let [shown] = await Promise.all([
    open(`/online/games/${params.id}`),
    addStyles("online/online.css"),
  ]);
  if (signal.aborted) return;
  // The link may have come with the punctuation after it.
  if (shown.id !== params.id) setAddress(`/online/${shown.id}`, { replace: true });
  const connection = new Connection(shown, draw, signal);
  const seats = [new Seat("goats"), new Seat("tigers")];
  const tools = toolbar(connection, () =>
    exportGame(
      `/online/games/${shown.id}`,
      { ...lineOfGame(shown), outcome: shown.state.outcome },
      panel.fen,
      panel.ply,
    ),
  );
  const target = h("div", { class: "goal" });
  const { tournament } = shown;
  const panel = new GamePanel({
    title: t("online.game"),
    terms: termsText(shown),
    aboveStatus: target,
    tools: tools.buttons,
    belowTools:
      tournament &&
      linkButton(t("online.tournament"), `/tournaments/${tournament}`, { icon: "list" }),
    onMove: play,
    signal,
  });
  let moving = false;

  /** @param {string} move */
  async function play(move) {
    moving = true;
    await connection.send({ type: "move", move }).catch(showError);
    moving = false;
    if (!signal.aborted) draw();
  }

  /** @param {import("./types.js").GameEvent} [event] */
  function draw(event) {
    const { game, lost } = connection;
    const { state, status, watchers } = game;
    const myTurn = status === "playing" && state.turn === game.seat;
    panel.show({
      line: lineOfGame(game),
      state,
      notation: game.moves,
      myTurn,
      status: statusWords(connection, moving),
      urgent: lost,
    });
    const join = () => post(`/online/games/${game.id}/join`);
    panel.showCards(
      JSON.stringify([
        status,
        game.seat,
        game.offers,
        game.rematch,
        game.names,
        game.outcome && game.may_offer,
      ]),
      () => cards(game, (command) => connection.send(command), join),
    );
    const [first] = status === "playing" ? (game.duel_state?.goats ?? []) : [];
    const now = { winner: null, goats_lost: state.captured, moves: movesIn(game.moves.length) };
    fill(target, first && toBeat(first, now, game.seat === "tigers"));
    target.hidden = !first;
    if (game.seat && status === "playing") answerCall(game.id);
    const watched = watchers > 0 && status !== "waiting";
    panel.showNote(watched ? t("online.watchers", { count: watchers }) : "");
    Object.assign(panel.element.dataset, { status, connection: lost ? "lost" : "open" });
    for (const seat of seats) seat.show(connection);
    tools.show();
    setTitle(t(myTurn ? "play.your-move" : "online.game"));
    announceChange(shown, game, event);
    if (game.rematch && !shown.rematch) navigate(`/online/${game.rematch}`);
    shown = game;
  }

  panel.status.setAttribute("role", "status");
  panel.element.classList.add("online-game");
  // In one column the clocks are pinned with the board, so that they never scroll away.
  const seatRow = h("div", { class: "seats" }, seats[0].element, seats[1].element);
  const narrow = matchMedia("(max-width: 1040px) and (orientation: portrait), (max-width: 620px)");
  const placeSeats = () => (narrow.matches ? panel.board.element : panel.element).prepend(seatRow);
  narrow.addEventListener("change", placeSeats, { signal });
  placeSeats();
  root.append(panel.element);
  draw();
  const ticking = setInterval(() => seats.forEach((seat) => seat.show(connection)), 200);
  signal.addEventListener("abort", () => {
    clearInterval(ticking);
    listenForRematch(connection.game);
  });
}
