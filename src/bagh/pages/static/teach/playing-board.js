// A board to play on with the rules under it, and a page of pieces to cut out.
// /print-board?repetition=ban, ban-both or draw.
import { about } from "../core/about.js";
import { addStyles, fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { navigate } from "../core/router.js";
import { optionText } from "../core/words.js";
import { choice } from "../ui/controls.js";
import { inkDiagram, inkPicture, inkPiece, paperPage, sheet } from "./paper.js";

const EMPTY_BOARD = "5/5/5/5/5";

/** @type {(title: string, ...text: (string | false)[]) => HTMLElement} */
const rule = (title, ...text) =>
  h("p", null, h("strong", null, title), " · ", text.filter(Boolean).join(" "));

function pieces() {
  const discs = Array.from({ length: 24 }, (_, n) => {
    const place = { x: 50 + 94 * (n % 6), y: 50 + 94 * Math.floor(n / 6) };
    return inkPiece(n < 4 ? "tigers" : "goats", place);
  });
  return inkPicture("0 0 570 382", t("paper.pieces"), discs);
}

/** @param {import("../core/router.js").Visit} visit */
export async function show({ query, root, setTitle }) {
  setTitle(t("paper.board"));
  await addStyles("teach/teach.css");
  const usual = about.rule_sets.filter(({ house }) => house.every((each) => each === "repetition"));
  const chosen = usual.find(({ options }) => options.repetition === query.get("repetition"));
  const { repetition, reprieve } = (chosen ?? usual[0]).options;
  const basics = ["place", "step", "jump", "block"].map((name) =>
    rule(t(`learn-rules.${name}`), t(`learn-rules.${name}.text`)),
  );
  const rules = h(
    "div",
    { class: "paper-rules" },
    h("p", null, t("learn-rules.intro")),
    basics,
    rule(t("rules.repetition"), t(`paper.rule.${repetition}`)),
    Boolean(reprieve) && rule(t("learn-rules.reprieve"), t("paper.rule.reprieve")),
  );
  const options = usual.map(({ options: { repetition: value } }) => ({
    value,
    label: optionText("name", "repetition", value),
  }));
  const chooser = choice(t("rules.repetition"), options, repetition, (name) =>
    navigate(`/print-board?repetition=${name}`, { replace: true }),
  );
  const board = sheet(
    h("h1", null, t("app.name")),
    inkDiagram(EMPTY_BOARD, t("paper.board")),
    rules,
  );
  const cutOut = sheet(h("h2", null, t("paper.pieces")), pieces());
  for (const each of [board, cutOut]) each.classList.add("playing");
  fill(root, paperPage([board, cutOut], chooser));
}
