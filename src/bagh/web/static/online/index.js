// Add online play to the app.
import { addStyles } from "../core/dom.js";
import { hooks } from "../core/hooks.js";
import { addNav, addPage } from "../core/router.js";

export async function install() {
  const styled = () => addStyles("/static/online/online.css");
  addPage("/online", async (visit) =>
    (await Promise.all([import("./lobby.js"), styled()]))[0].show(visit),
  );
  addPage("/online/:id", async (visit) =>
    (await Promise.all([import("./game.js"), styled()]))[0].show(visit),
  );
  addNav({ href: "/online", label: "online.nav", icon: "users", order: 15, also: ["/online/"] });
  hooks.homeCards.push({
    href: "/online",
    title: "online.title",
    text: "online.pitch",
    icon: "users",
    order: 5,
  });
}
