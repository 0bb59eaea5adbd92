// <tg-clicker>: a clicker's keys press the buttons beside it. One sends arrows, another Page keys.

import { defineElement } from "../../web/static/page.js";

const CLICKER_KEYS = { ArrowLeft: "back", PageUp: "back", ArrowRight: "onward", PageDown: "onward" };

// Arrows belong to a slider, a menu or half-typed words. A count of hands can spare them.
function needsArrows(focused) {
  if (focused.closest(".front-hands")) return focused.type === "text" && focused.value !== "";
  return focused.matches("input, select, textarea, canvas, [role=slider], [role=tab]");
}

defineElement(
  "tg-clicker",
  class extends HTMLElement {
    // A screen stops its keys from bubbling, so these are heard on their way down.
    connectedCallback() {
      if (document.body.matches(".tg-page")) this.listener = document;
      else this.listener = this.closest(".tg");
      this.listener.addEventListener("keydown", this, { capture: true });
    }

    disconnectedCallback() {
      this.listener.removeEventListener("keydown", this, { capture: true });
    }

    handleEvent(event) {
      const way = CLICKER_KEYS[event.key];
      if (!way || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
      if (event.key.startsWith("Arrow") && needsArrows(event.target)) return;
      event.preventDefault();
      if (!event.repeat) this.parentElement.querySelector(`[data-clicker=${way}]`).click();
    }
  },
);
