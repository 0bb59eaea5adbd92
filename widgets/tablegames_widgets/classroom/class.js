// The class page's own elements.

import { defineElement } from "../boards/static/page.js";

const LONG_WAIT_SECONDS = 120;

// <tg-clock now>: the server's time, which this device's own clock may not agree with.
defineElement(
  "tg-clock",
  class extends HTMLElement {
    static observedAttributes = ["now"];

    attributeChangedCallback(_name, _before, now) {
      this.ahead = now - Date.now() / 1000;
    }
  },
);

// <tg-waited since>: counts up by itself, so that waiting costs no redraws.
defineElement(
  "tg-waited",
  class extends HTMLElement {
    static observedAttributes = ["since"];

    connectedCallback() {
      this.ticker = setInterval(() => this.draw(), 500);
    }

    disconnectedCallback() {
      clearInterval(this.ticker);
    }

    attributeChangedCallback() {
      queueMicrotask(() => this.draw());
    }

    draw() {
      const now = Date.now() / 1000 + (this.closest(".tg")?.querySelector("tg-clock")?.ahead ?? 0);
      const waited = Math.max(0, Math.floor(now - this.getAttribute("since")));
      const clock = `${Math.floor(waited / 60)}:${String(waited % 60).padStart(2, "0")}`;
      const text = waited < 3600 ? clock : "over an hour";
      if (this.textContent !== text) this.textContent = text;
      this.classList.toggle("long", waited >= LONG_WAIT_SECONDS);
    }
  },
);

// <tg-dialog>: its parent takes the focus, closes on Escape, and gives the focus back.
defineElement(
  "tg-dialog",
  class extends HTMLElement {
    connectedCallback() {
      const dialog = this.parentElement;
      this.opener ??= document.activeElement;
      dialog.onkeydown = ({ key }) => key === "Escape" && dialog.querySelector("[data-closes]").click();
      queueMicrotask(() => dialog.focus());
    }

    disconnectedCallback() {
      queueMicrotask(() => this.isConnected || this.opener?.focus());
    }
  },
);
