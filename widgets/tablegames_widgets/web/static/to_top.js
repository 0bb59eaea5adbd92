// <tg-to-top when>: scrolls back up when `when` changes, so that nobody misses the start of a step.

import { defineElement } from "./page.js";

defineElement(
  "tg-to-top",
  class extends HTMLElement {
    static observedAttributes = ["when"];

    attributeChangedCallback() {
      // Not at once, which would lay out a page that is half patched.
      requestAnimationFrame(() => window.scrollTo(0, 0));
    }
  },
);
