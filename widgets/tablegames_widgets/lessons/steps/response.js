// <tg-response to>: when `to` changes, brings what stands before it into view. On a phone, the
// hint for a try would otherwise arrive below the foot of the screen.

import { defineElement } from "../../web/static/page.js";

defineElement(
  "tg-response",
  class extends HTMLElement {
    static observedAttributes = ["to"];

    attributeChangedCallback(_name, before) {
      if (before === null) return;
      requestAnimationFrame(() => this.previousElementSibling?.scrollIntoView({ block: "nearest" }));
    }
  },
);
