// The organiser enters or corrects the result of a pairing.
import { del, put } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { form } from "../online/name.js";
import { button, field, numberOptions } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { pairs } from "../ui/layout.js";

/** How one player did with the goats, on a wooden board. @param {string} name */
function woodenGame(name) {
  const endings = ["tigers", "goats", "draw"].map((value) =>
    h("option", { value }, t(`outcome.${value}`)),
  );
  const winner = h("select", null, endings);
  const lost = h("select", null, numberOptions(0, 20));
  const moves = h("input", { type: "number", min: 0, max: 9999, required: true });
  const element = h(
    "fieldset",
    { class: "stack tight wooden-game", hidden: true, disabled: true },
    h("legend", null, t("tournament.goats-of", { name })),
    field(t("tournament.ending"), winner),
    pairs(field(t("tournament.goats-lost"), lost), field(t("tournament.goats-moves"), moves)),
  );
  const value = () => ({
    winner: winner.value === "draw" ? null : winner.value,
    goats_lost: Number(lost.value),
    moves: Number(moves.value),
  });
  return { element, value };
}

/**
 * @param {import("./feed.js").Feed} feed
 * @param {number} round
 * @param {import("./types.js").Pairing} pairing
 */
export function enterResult(feed, round, { board, players, games, scores, entered }) {
  const [one, other] = players;
  const { duels, rounds } = feed.tournament;
  const path = `${feed.path}/rounds/${round}/boards/${board}/result`;
  const wooden = players.map(woodenGame);
  /** @type {[string, object | null][]} Null asks for the duel's two games. */
  const options = [
    [t("tournament.won", { name: one }), { scores: [1, 0] }],
    [t("tournament.won", { name: other }), { scores: [0, 1] }],
    [t("tournament.tie"), { scores: [0.5, 0.5] }],
    [t("tournament.absent", { name: one }), { scores: [0, 1], forfeit: true }],
    [t("tournament.absent", { name: other }), { scores: [1, 0], forfeit: true }],
    [t("tournament.both-absent"), { scores: [0, 0], forfeit: true }],
  ];
  if (duels) options.push([t("tournament.work-it-out"), null]);
  /** @type {object | null} */
  let entry = null;
  const radios = options.map(([label, value]) => {
    function onchange() {
      entry = value;
      for (const { element } of wooden) element.hidden = element.disabled = value !== null;
    }
    const radio = h("input", { type: "radio", name: "result", required: true, onchange });
    return h("label", { class: "check" }, radio, label);
  });
  /** @param {Promise<any>} answer */
  const finish = (answer) => feed.apply(answer).then(() => dialog.close());
  const save = () => finish(put(path, entry ?? { games: wooden.map((game) => game.value()) }));
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(
    t("tournament.result-of", { round, board }),
    form(
      t("tournament.save"),
      save,
      h("div", { class: "stack tight results" }, radios),
      wooden.map((game) => game.element),
      !scores && games.length > 0 && h("p", { class: "notice" }, t("tournament.stops-game")),
      round < rounds.length && h("p", { class: "notice" }, t("tournament.later-rounds")),
    ),
    entered && button(t("tournament.take-back"), () => finish(del(path))),
  );
}
