// The page of a private link. It waits for a press, so that a link preview cannot use the link up.
import { get, post } from "../core/api.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { navigate } from "../core/router.js";
import { form } from "../online/name.js";
import { showPage } from "../ui/layout.js";
import { ownPlace } from "./room.js";

/** @param {import("../core/router.js").Visit} visit */
export async function show(visit) {
  const path = `/tournaments/${visit.params.id}`;
  const key = /^#([\w.-]*[\w-])/.exec(location.hash)?.[1] ?? "";
  const { name } = await get(path);
  async function claim() {
    const game = ownPlace(await post(`${path}/claims`, { key }))?.game;
    await navigate(game ? `/online/${game}` : path, { replace: true });
  }
  const text = h("p", null, t("tournament.claim-text"));
  showPage(visit, "narrow", name, form(t("tournament.claim"), claim, text));
}
