// What a game by message adds to the play page: news of a link, an offer, and the link to send.
import { fill, h, reveal, setText } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { isOnlyHere, shareUrl } from "../core/urls.js";
import { button, enable, field } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { copy } from "../ui/files.js";
import { note, pairs, stack } from "../ui/layout.js";
import { pasteForm } from "./links.js";
import { opponent } from "./words.js";

/** The longest name that a link holds. */
export const NAME_LENGTH = 40;

function pasteButton() {
  const open = () => openDialog(t("message.paste"), pasteForm({ replace: true }));
  return button(t("message.paste"), open, { icon: "download" });
}

export class MessageCards {
  #news = h("div", { class: "notice small message-news", role: "status" });
  #offer = h("div", { class: "notice row spread offer" });
  #title = h("h2");
  #field = h("input", { readonly: true, "aria-label": t("message.link") });
  #status = h("p", { class: "small", role: "status" });
  #share = button(t("message.share"), () => this.#send(), { icon: "upload" });
  #copy = button(t("export.copy-link"), () => this.#copyLink(), { icon: "link" });
  #paste = pasteButton();
  #sending = h("section", { class: "card stack tight sending" });
  #name = h("input", { maxlength: NAME_LENGTH, autocomplete: "nickname", dir: "auto" });
  #swap = button(t("message.swap"), () => this.#changeSides(), { icon: "repeat" });
  element = h("div", { class: "stack tight message" }, this.#news, this.#offer, this.#sending);
  settings = h(
    "details",
    { class: "seat-settings" },
    h("summary", null, t("message.settings")),
    stack(
      field(t("friend.your-name"), this.#name),
      note(t("message.swap-text")),
      this.#swap,
      pasteButton(),
    ),
  );
  /** @type {Promise<unknown> | null} Copying by the button may also raise the field's event. */
  #noting = null;
  #session;

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.#session = session;
    this.#share.hidden = !("share" in navigator);
    this.#field.addEventListener("focus", () => this.#field.select());
    this.#field.addEventListener("copy", () => this.#noteSent());
    this.#name.addEventListener("change", () => {
      session.change("seat", { side: session.game.side, name: this.#name.value });
    });
    const onlyHere = isOnlyHere(shareUrl("/"));
    fill(
      this.#sending,
      this.#title,
      pairs(this.#share, this.#copy, this.#paste),
      this.#field,
      this.#status,
      onlyHere && note(t("message.only-here")),
    );
    const accept = button(t("play.accept"), () => session.change("draw"));
    fill(this.#offer, h("p", { class: "small" }, t("message.offered")), accept);
  }

  async #send() {
    try {
      await navigator.share({ text: t("message.invitation"), url: this.#field.value });
    } catch (error) {
      // Closing the list of apps sends nothing. A browser that will not show it can still copy.
      return /** @type {Error} */ (error).name === "AbortError" || this.#copyLink();
    }
    return this.#noteSent();
  }

  async #copyLink() {
    await copy(this.#field, this.#status);
    await this.#noteSent();
  }

  async #noteSent() {
    if (!this.#session.game.unsent) return;
    await (this.#noting ??= this.#session.change("sent"));
    this.#noting = null;
  }

  #changeSides() {
    return this.#session.change("seat", { side: opponent(this.#session.game.side) });
  }

  #drawNews() {
    const { revision, side, notation } = this.#session.game;
    const news = history.state?.revision === revision && history.state.news;
    this.#news.hidden = !news || news === "moved" || news === "same";
    if (this.#news.hidden || this.#news.hasChildNodes()) return;
    const text = news === "new" ? t(`message.you-${side}`) : t(`message.news.${news}`);
    const doubt = ["elsewhere", "own"].includes(news) || (news === "new" && notation.length > 0);
    const swap = button(t("message.not-my-side"), () => this.#changeSides(), { kind: "quiet" });
    fill(this.#news, h("p", null, text), doubt && swap);
  }

  draw() {
    const { message, side, names, outcome, unsent, your_move: mine } = this.#session.game;
    if (!message) return;
    this.#drawNews();
    this.#offer.hidden = Boolean(outcome) || message.offer !== opponent(side);
    const url = shareUrl(`/m/${message.code}`);
    const fresh = url !== this.#field.value;
    if (fresh) setText(this.#status, "");
    this.#field.value = url;
    // After a result, the link stays at hand in case the message was lost.
    this.#sending.hidden = mine;
    this.element.hidden = this.#news.hidden && this.#offer.hidden && mine;
    this.element.classList.toggle("done", Boolean(outcome) && !unsent);
    const due = outcome ? "result" : message.offer === side ? "offer" : "move";
    const name = names[opponent(side)] || t("message.your-friend");
    const waiting = t(outcome ? "message.finished" : "message.waiting", { name });
    setText(this.#title, unsent ? t(`message.send-${due}`) : waiting);
    this.#sending.toggleAttribute("data-first", unsent);
    this.#paste.hidden = unsent || Boolean(outcome);
    (this.#share.hidden ? this.#copy : this.#share).classList.toggle("primary", unsent);
    if (side !== "both" && document.activeElement !== this.#name)
      this.#name.value = names[side] ?? "";
    enable(this.#swap, !unsent);
    if (fresh && unsent) queueMicrotask(() => reveal(this.#sending));
  }
}
