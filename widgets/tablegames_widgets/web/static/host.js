// Show one screen and carry its actions, over a widget's comm or a websocket alike.

import { announcement, refocus } from "./attention.js";
import { Banner } from "./banner.js";
import { listen } from "./controls.js";
import { restoreTyped } from "./fields.js";
import { fitText } from "./fit.js";
import { applyLook, download } from "./page.js";
import { patch } from "./patch.js";

const PING_EVERY_MS = 2000;
const LOST_AFTER_MS = 4000;

export class Host {
  #waiting = new Map();
  // Two views of one widget hear each other's replies.
  #nextId = Math.floor(Math.random() * 2 ** 40);
  #unanswered = null;

  constructor(root, post) {
    this.root = root;
    this.post = post;
    this.screen = root.querySelector(".tg-screen");
    this.banner = new Banner(root.querySelector(".tg-banner"));
    root.tablegames = this;
    document.documentElement.dataset.tgOwner = root.dataset.owner;
    document.querySelector(".tg-loading")?.remove();
    applyLook();
    listen(root, this);
    // The pings also tell a hosted server that the lesson is still going on.
    this.pinger = setInterval(() => this.#ping(), PING_EVERY_MS);
    this.fit = () => fitText(this.screen, { afresh: true });
    window.addEventListener("resize", this.fit);
    this.sizer = new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width !== this.width) this.fit();
      this.width = contentRect.width;
    });
    this.sizer.observe(root);
  }

  close() {
    clearInterval(this.pinger);
    this.sizer.disconnect();
    window.removeEventListener("resize", this.fit);
  }

  show(html) {
    const focused = this.root.contains(document.activeElement) && document.activeElement;
    patch(this.screen, html);
    restoreTyped(this.screen);
    this.#announce();
    this.#keepAddress();
    // These two lay the page out, so they come after every change.
    fitText(this.screen);
    if (focused && (!focused.isConnected || focused.disabled)) refocus(this.screen);
  }

  ask(action, fields = {}) {
    return new Promise((resolve) => {
      const id = this.#nextId++;
      this.#waiting.set(id, resolve);
      this.post({ id, action, fields });
    });
  }

  hear(message) {
    clearTimeout(this.#unanswered);
    this.#unanswered = null;
    this.lost(false);
    const resolve = this.#waiting.get(message.id);
    if (!resolve) return;
    this.#waiting.delete(message.id);
    if (message.reply?.type === "download") download(message.reply);
    if (message.reply?.type === "go") location.assign(message.reply.url);
    resolve(message);
  }

  // The connection has gone, so no reply is coming to anything asked so far.
  abandon(refusal) {
    for (const resolve of this.#waiting.values()) resolve({ refusal });
    this.#waiting.clear();
  }

  refuse(reason) {
    const box = this.root.querySelector(".tg-refusal");
    box.hidden = !reason;
    box.firstElementChild.textContent = reason ?? "";
  }

  lost(isLost) {
    this.isLost = isLost;
    this.banner.show(isLost);
  }

  #ping() {
    if (this.isLost) this.lost(true); // The server, or the banner that spoke for this one, may have gone.
    this.#unanswered ??= setTimeout(() => this.lost(true), LOST_AFTER_MS);
    this.post({ id: 0, action: "ping" });
  }

  #announce() {
    const text = announcement(this.screen);
    const announcer = this.root.querySelector(".tg-announcer");
    if (announcer.textContent !== text) announcer.textContent = text;
  }

  // A refresh comes back to the same table because the address names it.
  #keepAddress() {
    const query = this.screen.querySelector("[data-address]")?.dataset.address;
    if (query === undefined || !document.body.classList.contains("tg-page")) return;
    const address = location.pathname + (query && `?${query}`);
    if (address !== location.pathname + location.search) history.replaceState(null, "", address);
  }
}
