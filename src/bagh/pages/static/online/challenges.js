// The open challenges: games that their creators have listed for anybody on this server.
import { get, post } from "../core/api.js";
import { fill, h, setText } from "../core/dom.js";
import { errorText, t } from "../core/i18n.js";
import { navigate } from "../core/router.js";
import { button, linkButton } from "../ui/controls.js";
import { pieceIcon } from "../ui/icons.js";
import { stack } from "../ui/layout.js";
import { answerCall } from "./calls.js";
import { nameText } from "./name.js";
import { termsText } from "./words.js";

/** @typedef {import("./types.js").Challenge} Challenge */

const REFRESH_MS = 4000;
const GONE = ["online-seats-taken", "online-over"];

/**
 * @param {AbortSignal} signal
 * @param {() => Promise<unknown>} nameSaved
 */
export async function openChallenges(signal, nameSaved) {
  const list = h("ul", { class: "stack tight online-list" });
  const problem = h("p", { class: "problem", role: "alert" });
  const none = h("p", { class: "muted" }, t("online.no-challenges"));
  /** @type {Map<string, HTMLElement>} A row that closes keeps its place, so the others never move. */
  const rows = new Map();

  /** @param {Challenge} challenge */
  async function take({ id }) {
    try {
      await nameSaved();
      await post(`/online/games/${id}/join`);
    } catch (/** @type {any} */ error) {
      setText(problem, GONE.includes(error.code) ? t("online.taken") : errorText(error));
      return refresh();
    }
    answerCall(id);
    return navigate(`/online/${id}`);
  }

  /** @param {Challenge} challenge */
  function contents(challenge) {
    const { id, open_seat, yours, present, names } = challenge;
    const name = names.goats ?? names.tigers;
    const whose = yours ? "online.yours" : present ? "online.creator-here" : "online.creator-away";
    return [
      pieceIcon(open_seat),
      h(
        "span",
        { class: "who" },
        name && h("strong", null, nameText(name)),
        termsText(challenge),
        h("span", { class: "muted small" }, t(whose)),
      ),
      yours
        ? linkButton(t("online.open"), `/online/${id}`)
        : button(t(`online.join.${open_seat}`), () => take(challenge), { kind: "primary" }),
    ];
  }

  async function refresh() {
    /** @type {Challenge[]} */
    const challenges = await get("/online/challenges");
    const open = new Map(challenges.map((challenge) => [challenge.id, challenge]));
    for (const id of [...open.keys()].filter((id) => !rows.has(id))) {
      const [old, row] = [...rows].find(([, row]) => row.dataset.key === "null") ?? [];
      if (old) rows.delete(old);
      rows.set(id, row ?? list.appendChild(h("li", { class: "card" })));
    }
    for (const [id, row] of rows) {
      const challenge = open.get(id);
      const key = JSON.stringify(challenge ?? null);
      if (row.dataset.key === key) continue;
      row.dataset.key = key;
      if (challenge) fill(row, contents(challenge));
      else {
        row.style.minHeight = `${row.offsetHeight}px`;
        fill(row, h("span", { class: "muted" }, t("online.gone")));
      }
    }
    none.hidden = rows.size > 0;
  }

  await refresh();
  // The list that is on show stays good enough while the server is away.
  const timer = setInterval(() => document.hidden || refresh().catch(() => {}), REFRESH_MS);
  if (signal.aborted) clearInterval(timer);
  signal.addEventListener("abort", () => clearInterval(timer));
  return stack(h("h2", null, t("online.challenges")), problem, none, list);
}
