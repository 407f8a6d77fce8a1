// The page of an online game, for its players and its watchers. It offers no engine help.
import { playSound } from "../board/sounds.js";
import { get, post } from "../core/api.js";
import { addStyles, h } from "../core/dom.js";
import { errorText, t } from "../core/i18n.js";
import { announce, showError, toast } from "../core/notice.js";
import { navigate } from "../core/router.js";
import { outcomeText, outcomeTitle } from "../core/words.js";
import { GamePanel } from "../game/panel.js";
import { enable, tool } from "../ui/controls.js";
import { confirmDialog, openDialog } from "../ui/dialog.js";
import { cards, lineOfGame, sharing } from "./cards.js";
import { Connection } from "./connection.js";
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
  if (game.status !== "waiting" || game.seat || !openedByPerson()) return game;
  try {
    return /** @type {OnlineGame} */ (await post(`${path}/join`));
  } catch (error) {
    showError(error);
    return game;
  }
}

/**
 * @param {Connection} connection
 * @param {boolean} moving
 */
function statusWords({ game, lost, refusal }, moving) {
  const { status, seat, state, clock, moves } = game;
  if (lost)
    return [refusal ? errorText(refusal) : t(moving ? "online.lost-moving" : "online.lost")];
  if (status !== "playing") return status === "waiting" && seat ? [t("online.waiting")] : [];
  const turn = t(state.turn === seat ? "play.your-move" : `turn.${state.turn}`);
  if (!clock || clock.running) return [turn];
  return [turn, t(moves.length < 2 ? "online.clocks-later" : "online.clocks-held")];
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
  if (theirs && event?.type === "offer") {
    const card = document.querySelector(`[data-offer="${event.offer}"]`);
    const inView = card && card.getBoundingClientRect().bottom < innerHeight;
    (inView ? announce : toast)(t(`online.asked.${event.offer}`));
  }
  if (theirs && event?.type === "decline") toast(t("online.declined"));
  if (event?.type === "takeback") toast(t("online.taken-back"));
  if (game.outcome && !before.outcome) {
    announce(`${outcomeTitle(game.outcome)}. ${outcomeText(game.outcome)}`);
    if (event?.type === "end") playSound("end");
  }
}

/** @param {Connection} connection */
function toolbar(connection) {
  const takeback = tool(t("online.takeback"), "undo", () =>
    connection.send({ type: "offer", offer: "takeback" }),
  );
  const draw = tool(t("online.draw"), "draw", () =>
    connection.send({ type: "offer", offer: "draw" }),
  );
  const cancel = tool(t("online.cancel"), "close", () => connection.send({ type: "cancel" }));
  const resign = tool(t("online.resign"), "flag", async () => {
    const sure = await confirmDialog({
      title: t("online.resign-question"),
      confirm: t("online.resign"),
    });
    if (sure) await connection.send({ type: "resign" });
  });
  const share = tool(t("online.share"), "link", () =>
    openDialog(t("online.share-title"), sharing(connection.game)),
  );
  function show() {
    const { seat, status, moves, offers } = connection.game;
    const playing = Boolean(seat) && status === "playing";
    takeback.hidden = draw.hidden = !playing;
    resign.hidden = !playing || moves.length < 2;
    cancel.hidden = !seat || status === "over" || moves.length >= 2;
    share.hidden = status === "waiting";
    enable(takeback, !offers.takeback && moves.length > (seat === "goats" ? 0 : 1));
    enable(draw, !offers.draw);
  }
  return { buttons: [takeback, draw, cancel, resign, share], show };
}

/** @param {import("../core/router.js").Visit} visit */
export async function show({ params, root, signal, setTitle }) {
  const path = `/online/games/${encodeURIComponent(params.id)}`;
  let [shown] = await Promise.all([open(path), addStyles("online/online.css")]);
  if (signal.aborted) return;
  const connection = new Connection(shown, draw, signal);
  const seats = [new Seat("goats"), new Seat("tigers")];
  const tools = toolbar(connection);
  const panel = new GamePanel({
    title: t("online.game"),
    terms: termsText(shown),
    tools: tools.buttons,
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
    const join = () => post(`${path}/join`);
    panel.showCards(JSON.stringify([status, game.seat, game.offers, game.rematch]), () =>
      cards(game, (command) => connection.send(command), join),
    );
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
  panel.element.prepend(h("div", { class: "seats" }, seats[0].element, seats[1].element));
  root.append(panel.element);
  draw();
  const ticking = setInterval(() => seats.forEach((seat) => seat.show(connection)), 200);
  signal.addEventListener("abort", () => clearInterval(ticking));
}
