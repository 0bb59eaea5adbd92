// <tg-dialog>: its parent, or its `autofocus`, takes the focus, closes on Escape, and gives the focus back.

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
      queueMicrotask(() => (dialog.querySelector("[autofocus]") ?? dialog).focus());
    }

    disconnectedCallback() {
      queueMicrotask(() => this.isConnected || this.opener?.focus());
    }
  },
);
