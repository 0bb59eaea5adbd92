import { ask, baseUrl, defineElement, recall, recallOwn, remember, rememberOwn } from "../../web/static/page.js";

// <tg-keep name value>: keeps the lab's work in this browser, and hands it to a new kernel.
// Each tab has its own copy, and a new tab starts from the latest.
defineElement(
  "tg-keep",
  class extends HTMLElement {
    static observedAttributes = ["value"];

    get key() {
      return this.getAttribute("name");
    }

    // Version 1 kept work by the server's path, which under a Hub is one user's.
    adopt(storage) {
      const oldKey = `${this.key}.${baseUrl()}`;
      const kept = recallOwn(this.key, storage) ?? recall(oldKey, storage);
      if (rememberOwn(this.key, kept, storage)) remember(oldKey, null, storage);
      return kept;
    }

    async connectedCallback() {
      this.closest(".lab")?.addEventListener("input", this);
      const kept = this.adopt("sessionStorage") ?? this.adopt("localStorage");
      if (!kept || this.offered) return;
      this.offered = true;
      const { refusal } = await ask(this, "restore", kept);
      this.closest(".tg").tablegames.refuse(refusal);
    }

    attributeChangedCallback(_name, before) {
      if (before !== null) this.keep(null);
    }

    // Typing is kept at once, since a dead kernel will never send it back.
    handleEvent({ target }) {
      if (target.matches("[data-keep]")) this.keep(target.value);
    }

    keep(typed) {
      const kept = { saved: this.getAttribute("value"), typed };
      rememberOwn(this.key, kept, "sessionStorage");
      rememberOwn(this.key, kept);
    }
  },
);

// <tg-slider-name>: its text names the slider beside it, whose handle ipywidgets leaves nameless.
defineElement(
  "tg-slider-name",
  class extends HTMLElement {
    connectedCallback() {
      const box = this.closest(".lab-slider");
      const name = () =>
        box.querySelector("[role=slider]")?.setAttribute("aria-label", this.textContent.trim());
      this.watcher = new MutationObserver(name);
      this.watcher.observe(box, { childList: true });
      name();
    }

    disconnectedCallback() {
      this.watcher.disconnect();
    }
  },
);
