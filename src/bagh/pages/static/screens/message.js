// The link of a game by message: /m/<code> opens it, and /m asks for one.
import { t } from "../core/i18n.js";
import { openLink, pasteForm } from "../game/links.js";
import { showPage, stack } from "../ui/layout.js";

/** @type {import("../core/router.js").Page} */
export async function show(visit) {
  const { code } = visit.params;
  const [answer, paste] = [stack(), stack()];
  showPage(visit, "narrow", t("message.title"), answer, paste);
  if (code) await openLink(`/m/${code}`, answer, { replace: true });
  paste.append(pasteForm({ replace: true }));
}
