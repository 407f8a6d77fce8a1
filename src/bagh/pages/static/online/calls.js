// On any page, tell a visitor that their game has begun, and take them to a tournament's board.
import { playSound } from "../board/sounds.js";
import { addStyles, fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { announce } from "../core/notice.js";
import { pref, setPref } from "../core/prefs.js";
import { navigate } from "../core/router.js";
import { currentAddress } from "../core/urls.js";
import { button, linkButton } from "../ui/controls.js";
import { pairs } from "../ui/layout.js";

/**
 * @typedef {{game: string, cause: "challenge" | "rematch" | "duel" | "round",
 *   opponent: string | null, follows: string | null, tournament: string | null}} Call
 */

/** The server pings every 10 s. */
const DEAD_MS = 25_000;
const RETRY_MS = 3000;
const TURNED_AWAY = 1013;
const REMEMBERED = 40;

const banner = h("aside", { class: "online-banner" });
/** @type {Call[] | null} */
let calls = null;

const answered = () => pref("calls-answered", /** @type {string[]} */ ([]));

/** The visitor knows that this game has begun. @param {string} game */
export function answerCall(game) {
  if (!answered().includes(game))
    setPref("calls-answered", [...answered(), game].slice(-REMEMBERED));
}

async function draw() {
  if (calls?.length) await addStyles("online/online.css");
  const { path } = currentAddress();
  const call = calls?.find(({ game }) => !answered().includes(game));
  // The page of the game before leads on by itself.
  const known = [call?.game, call?.follows].some((game) => path === `/online/${game}`);
  if (!call || known || path.endsWith("/screen")) return banner.remove();
  if (banner.isConnected && banner.dataset.game === call.game) return;
  const text = t(`online.call.${call.cause}`);
  const dismiss = () => (answerCall(call.game), draw());
  fill(
    banner,
    h(
      "div",
      { class: "notice stack tight" },
      h("p", null, text, " ", call.opponent && t("online.opponent", { name: call.opponent })),
      pairs(
        linkButton(t("online.to-board"), `/online/${call.game}`, { kind: "primary" }),
        button(t("common.close"), dismiss),
      ),
    ),
  );
  banner.dataset.game = call.game;
  banner.setAttribute("aria-label", text);
  document.body.append(banner);
  announce(text);
  playSound("move");
}

/** @param {Call[]} latest */
function receive(latest) {
  const { path } = currentAddress();
  const round = latest.find(({ cause, game, tournament }) => {
    // On arriving, go only from the tournament's own page: the round may be an old one.
    const fresh = calls
      ? calls.every((call) => call.game !== game)
      : path === `/tournaments/${tournament}` && !answered().includes(game);
    return cause === "round" && fresh;
  });
  calls = latest;
  if (round && !path.endsWith("/screen")) navigate(`/online/${round.game}`);
  else draw();
}

export function start() {
  /** @type {WebSocket | undefined} */
  let socket;
  let timer = 0;

  /** @param {number} milliseconds */
  function connectAfter(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(connect, milliseconds);
  }

  function connect() {
    if (socket) socket.onclose = socket.onmessage = null;
    socket?.close();
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/v1/online/socket`);
    connectAfter(DEAD_MS);
    socket.onclose = ({ code }) =>
      connectAfter(code === TURNED_AWAY ? DEAD_MS : RETRY_MS * (0.5 + Math.random() / 2));
    socket.onmessage = ({ data }) => {
      connectAfter(DEAD_MS);
      const message = JSON.parse(data);
      if (message.type === "calls") receive(message.calls);
    };
  }

  // A phone that wakes may hold a connection that is dead.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  addEventListener("online", connect);
  addEventListener("bagh:page", draw);
  connect();
}
