// Set up any position. The server says whether it is one.
import { acceptPasteAndDrop } from "../analysis/import.js";
import { playOn } from "../analysis/tools.js";
import { followDrag } from "../board/drag.js";
import { countsOf, piecesOf, writeFen } from "../board/points.js";
import { Surface } from "../board/surface.js";
import { about } from "../core/about.js";
import { post } from "../core/api.js";
import { fill, h, reveal } from "../core/dom.js";
import { errorText, t } from "../core/i18n.js";
import { analysisHref, lineQuery, readLine, START } from "../core/line.js";
import { announce } from "../core/notice.js";
import { navigate, setAddress } from "../core/router.js";
import { outcomeText } from "../core/words.js";
import { button, choice, choose, enable, field, numberOptions } from "../ui/controls.js";
import { sideOptions } from "../ui/game-setup.js";
import { icon } from "../ui/icons.js";
import { pairs } from "../ui/layout.js";
import { rulesPicker } from "../ui/rules-picker.js";

/** @typedef {import("../core/types.js").Side} Side */

const GOATS = 20;
const EMPTY = "5/5/5/5/5 g 20 0";

/** @type {import("../core/router.js").Page} */
export async function show({ root, query, signal, setTitle }) {
  setTitle(t("editor.title"));
  const given = await post("/line", { ...readLine(query, about.rules), moves: [] });
  let { rules } = given;
  let pieces = piecesOf(given.start);
  let { turn, captured } = countsOf(given.start);
  let tool = /** @type {Side | "empty"} */ ("goats");
  let checks = 0;

  const surface = new Surface(click, press);
  const fenField = h("input", {
    class: "fen",
    spellcheck: "false",
    autocapitalize: "off",
    oninput: () => check(fenField.value),
  });
  const inHandField = h("select", {
    onchange: () => set({ captured: offBoard() - Number(inHandField.value) }),
  });
  const capturedField = h("select", {
    onchange: () => set({ captured: Number(capturedField.value) }),
  });
  const problem = h("p", { class: "small problem", role: "status" });
  const turnChoice = choice(t("editor.turn"), sideOptions(), turn, (side) => set({ turn: side }));
  const line = () => ({ rules, start: fen(), moves: [] });
  const analyse = button(t("nav.analyse"), () => navigate(analysisHref(line())), {
    icon: "search",
    kind: "primary",
  });
  const play = button(t("analysis.play"), () => playOn(line, turn), { icon: "play" });

  function offBoard() {
    return Math.max(0, GOATS - [...pieces.values()].filter((side) => side === "goats").length);
  }

  function fen() {
    return writeFen(pieces, { turn, inHand: offBoard() - captured, captured });
  }

  /** @param {string} text */
  function adopt(text) {
    pieces = piecesOf(text);
    ({ turn, captured } = countsOf(text));
  }

  /** @param {{turn?: Side, captured?: number}} [changes] */
  function set(changes) {
    turn = changes?.turn ?? turn;
    captured = Math.min(changes?.captured ?? captured, offBoard());
    draw();
    fenField.value = fen();
    check(fen());
  }

  /** @param {string} point */
  function click(point) {
    if (tool === "empty" || pieces.get(point) === tool) pieces.delete(point);
    else pieces.set(point, tool);
    set();
    announce(surface.buttons.get(point)?.getAttribute("aria-label") ?? "");
  }

  /** @type {(point: string, event: PointerEvent) => void} */
  function press(point, event) {
    const side = pieces.get(point);
    if (!side) return;
    followDrag(
      event,
      surface.element,
      () => surface.pieces.at(point),
      (target) => {
        pieces.delete(point);
        if (target) pieces.set(target, side);
        set();
      },
    );
  }

  function draw() {
    surface.element.dataset.fen = fen();
    surface.pieces.show(pieces, []);
    for (const [point, each] of surface.buttons) {
      each.setAttribute("aria-label", `${point}, ${t(`point.${pieces.get(point) ?? "empty"}`)}`);
      each.classList.toggle("own", pieces.has(point));
    }
    for (const each of [inHandField, capturedField]) fill(each, numberOptions(0, offBoard()));
    inHandField.value = String(offBoard() - captured);
    capturedField.value = String(captured);
    choose(turnChoice, turn);
  }

  /** @param {string} text */
  async function check(text) {
    const mine = ++checks;
    for (const each of [analyse, play]) enable(each, false);
    const { state, error } = await post("/setup", { rules, start: text }).catch((error) => ({
      error,
    }));
    if (mine !== checks || signal.aborted) return;
    problem.textContent = error
      ? errorText(error)
      : state.outcome
        ? `${t("error.game-over")} ${outcomeText(state.outcome)}`
        : "";
    if (error) return reveal(problem, next);
    if (state.fen !== fen()) {
      adopt(state.fen);
      draw();
    }
    enable(analyse, true);
    enable(play, !state.outcome);
    setAddress(`/editor?${lineQuery(line())}`, { replace: true });
  }

  /** @param {string} text */
  function reset(text) {
    adopt(text);
    set();
  }

  const eraser = {
    value: /** @type {const} */ ("empty"),
    label: [icon("trash"), t("editor.erase")],
  };
  const picker = rulesPicker(rules, (name) => {
    rules = name;
    set();
  });
  const next = pairs(analyse, play);
  const panel = h(
    "div",
    { class: "side-panel card" },
    h("h1", null, t("editor.title")),
    choice(t("editor.tool"), [...sideOptions(), eraser], tool, (value) => (tool = value)),
    problem,
    next,
    field(t("editor.fen"), fenField),
    pairs(
      button(t("editor.start"), () => reset(START)),
      button(t("editor.clear"), () => reset(EMPTY)),
    ),
    turnChoice,
    pairs(field(t("tally.in-hand"), inHandField), field(t("tally.captured"), capturedField)),
    picker,
  );
  const board = h("div", { class: "board-frame" }, surface.element);
  fill(root, h("div", { class: "game-layout editor" }, board, panel));
  acceptPasteAndDrop(() => rules, signal);
  set();
}
