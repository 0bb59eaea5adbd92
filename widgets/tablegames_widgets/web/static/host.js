// Show one screen and carry its actions, over a widget's comm or a websocket alike.

import { announcement, refocus } from "./attention.js";
import { Banner } from "./banner.js";
import { listen } from "./controls.js";
import { restoreTyped } from "./fields.js";
import { filesAmong, receiveFile, sendFile } from "./files.js";
import { fitText } from "./fit.js";
import { applyLook, recall, remember } from "./page.js";
import { patch } from "./patch.js";

const PING_EVERY_MS = 2000;
const LOST_AFTER_MS = 4000;
const LOST_WITH_A_FILE_AFTER_MS = 120_000; // A kernel answers nothing while it opens a big one.
const DROPPED = "The connection dropped. Check whether that went through, then try again.";

export class Host {
  #waiting = new Map();
  // Two views of one widget hear each other's replies.
  #nextId = Math.floor(Math.random() * 2 ** 40);
  #unanswered = null;
  #progress;

  constructor(root, post) {
    this.root = root;
    this.post = post;
    this.screen = root.querySelector(".tg-screen");
    this.banner = new Banner(root.querySelector(".tg-banner"));
    this.#progress = root.querySelector(".tg-progress");
    this.#say(".tg-doubts", recall("doubts", "sessionStorage"));
    remember("doubts", null, "sessionStorage");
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

  // Resolves to { reply } or { refusal }, once any files have gone and come.
  async ask(action, fields = {}) {
    const files = filesAmong(fields);
    let carrying = files.length > 0;
    try {
      for (const [holder, key] of files) holder[key] = await sendFile(this, holder[key]);
      const message = await this.exchange(action, fields);
      const { reply, doubts } = message;
      if (doubts || carrying) this.#say(".tg-doubts", doubts);
      if (reply?.type === "download") {
        carrying = true;
        await receiveFile(this, reply);
      } else if (reply?.type === "go") {
        remember("doubts", doubts ?? null, "sessionStorage"); // For the next page to show.
        location.assign(reply.url);
      }
      return message;
    } catch (error) {
      return { refusal: error.message };
    } finally {
      if (carrying) this.showProgress("");
    }
  }

  exchange(action, fields) {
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
    // Replies come in order, and a kernel's connection can drop and return without a word to us.
    this.abandon(message.id);
    resolve(message);
  }

  // No reply is coming to anything asked so far, or to anything asked before that message.
  abandon(before = Infinity) {
    for (const [id, resolve] of this.#waiting) {
      if (id > before) break;
      this.#waiting.delete(id);
      resolve({ refusal: DROPPED });
    }
  }

  refuse(reason) {
    this.#say(".tg-refusal", reason);
  }

  showProgress(words) {
    this.#progress.hidden = !words;
    this.#progress.textContent = words;
  }

  #say(selector, words) {
    const box = this.root.querySelector(selector);
    box.hidden = !words;
    box.firstElementChild.textContent = words ?? "";
  }

  lost(isLost) {
    this.isLost = isLost;
    this.banner.show(isLost);
  }

  #ping() {
    if (this.isLost) this.lost(true); // The server, or the banner that spoke for this one, may have gone.
    const patience = this.#progress.hidden ? LOST_AFTER_MS : LOST_WITH_A_FILE_AFTER_MS;
    this.#unanswered ??= setTimeout(() => this.lost(true), patience);
    this.exchange("ping");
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
