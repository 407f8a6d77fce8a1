// What only the organiser can do: start rounds, look after the players, and hand the role on.
import { del, post, put } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { askName, form, nameText } from "../online/name.js";
import { sharing } from "../online/sharing.js";
import { button, enable, field } from "../ui/controls.js";
import { confirmDialog, openDialog } from "../ui/dialog.js";
import { card, note, pairs, stack } from "../ui/layout.js";

/** @typedef {import("./feed.js").Feed} Feed */

/** @param {number} value */
export const roundsInput = (value) => h("input", { type: "number", min: 1, required: true, value });

/** @type {(path: string, title: string, text: string) => Promise<void>} */
async function showPrivateLink(path, title, text) {
  const { link, qr } = await post(`${path}/link`);
  openDialog(title, h("p", null, text), sharing(link, qr, t("tournament.private-link")));
}

/** @param {Feed} feed */
function changeRounds(feed) {
  const rounds = roundsInput(feed.tournament.planned_rounds);
  const save = () =>
    feed.apply(put(feed.path, { rounds: Number(rounds.value) })).then(() => dialog.close());
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(
    t("tournament.change-rounds"),
    h("p", null, t("tournament.change-rounds-text")),
    form(t("common.ok"), save, field(t("tournament.rounds"), rounds)),
  );
}

/** @param {import("./types.js").Tournament} tournament */
function whyWait({ rounds, players }) {
  const open = rounds.find((round) => !round.finished);
  const count = open?.pairings.filter((pairing) => !pairing.scores).length;
  if (open) return t("tournament.undecided", { count, number: open.number });
  const playing = players.filter((player) => player.status === "playing");
  return playing.length < 2 && t("error.online-few-players");
}

/** @param {Feed} feed */
export function organiserCard(feed) {
  const { tournament, path } = feed;
  const number = tournament.rounds.length + 1;
  const why = whyWait(tournament);
  const start = button(
    t("tournament.start", { number }),
    () => feed.apply(post(`${path}/rounds`)),
    { icon: "play", kind: why ? "" : "primary" },
  );
  enable(start, !why);
  const more = number <= tournament.planned_rounds;
  const [add, move] = [t("tournament.add"), t("tournament.move-role")];
  /** @param {string} name */
  const addPlayer = (name) => feed.apply(post(`${path}/players`, { name, wooden: true }));
  const waiting = tournament.players.filter((player) => more && player.status === "waiting");
  return card(
    t("tournament.organiser"),
    waiting.map((player) =>
      h(
        "div",
        { class: "notice row spread" },
        h("p", null, t("tournament.asks", { name: player.name })),
        admitButton(feed, player),
      ),
    ),
    more && start,
    why && note(why),
    pairs(
      more && button(add, () => askName(add, "", addPlayer, t("tournament.add-text"))),
      button(t("tournament.change-rounds"), () => changeRounds(feed)),
      button(move, () =>
        showPrivateLink(`${path}/organiser`, move, t("tournament.move-role-text")),
      ),
    ),
  );
}

/** @type {(feed: Feed, player: import("./types.js").Player) => HTMLElement} */
function admitButton(feed, { id }) {
  const admit = () => feed.apply(put(`${feed.path}/players/${id}`, { admit: true }));
  return button(t("tournament.admit"), admit, { kind: "primary" });
}

/**
 * @param {Feed} feed
 * @param {import("./types.js").Player} player
 */
function managePlayer(feed, player) {
  const { id, name, status } = player;
  const path = `${feed.path}/players/${id}`;
  async function remove() {
    const words = {
      title: t("tournament.remove-question", { name }),
      confirm: t("tournament.remove"),
    };
    if (await confirmDialog({ ...words, text: t("tournament.remove-text") }))
      await feed.apply(del(path));
  }
  const [rename, seat] = [t("tournament.rename"), t("tournament.give-seat")];
  const actions = stack(
    status !== "playing" && admitButton(feed, player),
    button(rename, () => askName(rename, name, (name) => feed.apply(put(path, { name })))),
    button(seat, () => showPrivateLink(path, seat, t("tournament.give-seat-text", { name }))),
    status !== "withdrawn" && button(t("tournament.remove"), remove),
  );
  const dialog = openDialog(name, actions);
  for (const action of actions.children)
    action.addEventListener("click", () => dialog.close(), { capture: true });
}

/** Everybody who has joined. The organiser taps one to act on them. @param {Feed} feed */
export function playerList(feed) {
  const { players, organiser } = feed.tournament;
  const items = players.map((player) => {
    const notes = [
      player.status === "waiting" && t("tournament.waiting"),
      player.status === "withdrawn" && t("tournament.left"),
      player.wooden && t("tournament.no-device"),
    ];
    const label = [
      nameText(player.name),
      notes.map((text) => text && h("span", { class: "muted small" }, ` ${text}`)),
    ];
    const onclick = () => managePlayer(feed, player);
    if (!organiser) return h("li", { class: "name" }, label);
    return h("li", null, h("button", { class: "button", onclick }, label));
  });
  return stack(
    h("h2", null, t("tournament.players")),
    organiser && note(t("tournament.players-text")),
    h("ul", { class: "players" }, items),
  );
}
