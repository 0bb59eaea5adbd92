// <tg-to-top when>: scrolls back up when `when` changes, so that nobody misses the start of a go.

import { defineElement } from "../boards/static/page.js";

defineElement(
  "tg-to-top",
  class extends HTMLElement {
    static observedAttributes = ["when"];

    attributeChangedCallback() {
      window.scrollTo(0, 0);
    }
  },
);
