// <tg-dialog>: its parent, or a `data-opens-on` in it, takes the focus. Escape closes it,
// and it gives the focus back.

import { defineElement } from "../web/static/page.js";

defineElement(
  "tg-dialog",
  class extends HTMLElement {
    connectedCallback() {
      const dialog = this.parentElement;
      this.opener ??= document.activeElement;
      dialog.onkeydown = ({ key }) => {
        if (key === "Escape") dialog.querySelector("[data-closes]").click();
      };
      queueMicrotask(() => (dialog.querySelector("[data-opens-on]") ?? dialog).focus());
    }

    disconnectedCallback() {
      queueMicrotask(() => this.isConnected || this.opener?.focus());
    }
  },
);
