// Add the coach to the app: its pages, the review button and the aids during play.
import { addStyles } from "../core/dom.js";
import { hooks } from "../core/hooks.js";
import { t } from "../core/i18n.js";
import { lineQuery } from "../core/line.js";
import { addNav, addPage } from "../core/router.js";
import { linkButton } from "../ui/controls.js";
import { playAid } from "./aids.js";

/** @type {Record<string, () => Promise<{show: import("../core/router.js").Page}>>} */
const PAGES = {
  "/review": () => import("./review.js"),
  "/puzzles": () => import("./puzzles.js"),
  "/puzzles/:id": () => import("./puzzles.js"),
  "/lessons": () => import("./course.js"),
  "/lessons/:id": () => import("./lesson.js"),
};

export async function install() {
  await addStyles("/static/coach/coach.css");
  for (const [path, load] of Object.entries(PAGES)) {
    addPage(path, async (visit) => (await load()).show(visit));
  }
  for (const [name, icon, order] of /** @type {const} */ ([
    ["lessons", "cap", 30],
    ["puzzles", "puzzle", 40],
  ])) {
    const href = `/${name}`;
    addNav({ href, label: `${name}.title`, icon, order, also: [`${href}/`] });
    hooks.homeCards.push({
      href,
      title: `${name}.title`,
      text: `${name}.card`,
      icon,
      order,
    });
  }
  hooks.afterGame.push(({ line, side }) => {
    const href = `/review?${lineQuery(line)}${side ? `&side=${side}` : ""}`;
    return line.moves.length ? linkButton(t("review.button"), href, { icon: "chart" }) : null;
  });
  hooks.playAids.push(playAid);
}
