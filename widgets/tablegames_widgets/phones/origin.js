// <tg-origin>: tells the screen at what address the teacher's browser has reached the server.

import { ask, defineElement } from "../web/static/page.js";

defineElement(
  "tg-origin",
  class extends HTMLElement {
    connectedCallback() {
      setTimeout(() => this.isConnected && ask(this, "origin", { origin: location.origin }));
    }
  },
);
