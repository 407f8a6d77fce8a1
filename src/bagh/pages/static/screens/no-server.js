// What stands in for play by link where no server hosts it.
import { about } from "../core/about.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { linkButton } from "../ui/controls.js";

/** @type {import("../core/router.js").Page} */
export function show({ root, setTitle }) {
  setTitle(t("online.title"));
  const server = about.play_server;
  const look = { icon: "link", kind: "primary" };
  const links = [
    server && linkButton(t("no-server.go", { host: new URL(server).host }), server, look),
    linkButton(t("friend.title"), "/friend", { icon: "users" }),
  ];
  fill(
    root,
    h(
      "div",
      { class: "page narrow stack" },
      h("h1", null, t("online.title")),
      h("p", null, t("no-server.text")),
      h("div", { class: "row" }, links),
    ),
  );
}
