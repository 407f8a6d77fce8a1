// The link of a game by message: /m/<code> opens it, and /m asks for one.
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { openLink, pasteForm } from "../game/links.js";

/** @type {import("../core/router.js").Page} */
export async function show({ root, params, setTitle }) {
  setTitle(t("message.title"));
  const answer = h("div", { class: "stack tight" });
  const page = h("div", { class: "page narrow stack" }, h("h1", null, t("message.title")), answer);
  fill(root, page);
  if (params.code) await openLink(`/m/${params.code}`, answer, { replace: true });
  page.append(pasteForm({ replace: true }));
}
