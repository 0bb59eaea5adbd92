// <tg-to-top when>: scrolls back up when `when` changes, so that nobody misses the start of a step.
// With `of-parent`, it goes no further than the top of the element that it is in.

import { defineElement } from "./page.js";

defineElement(
  "tg-to-top",
  class extends HTMLElement {
    static observedAttributes = ["when"];

    attributeChangedCallback() {
      // Not at once, which would lay out a page that is half patched.
      requestAnimationFrame(() => {
        const parent = this.hasAttribute("of-parent") && this.parentElement;
        if (parent) window.scrollBy(0, Math.min(0, parent.getBoundingClientRect().top));
        else window.scrollTo(0, 0);
      });
    }
  },
);
