import { defineElement } from "../../web/static/page.js";

// <tg-in-sight>: the list item that holds it has just opened, perhaps below the fold.
defineElement(
  "tg-in-sight",
  class extends HTMLElement {
    connectedCallback() {
      this.closest("li").scrollIntoView({ block: "nearest" });
    }
  },
);

// <tg-lit-in-sight>: scrolls the list that holds it, and never the page, to the rule that a step
// has lit. A dish that is playing lights too many to follow.
defineElement(
  "tg-lit-in-sight",
  class extends HTMLElement {
    #watcher = new MutationObserver(() => this.#follow());

    connectedCallback() {
      this.#watcher.observe(this.parentElement, { subtree: true, attributeFilter: ["data-lit"] });
    }

    disconnectedCallback() {
      this.#watcher.disconnect();
    }

    #follow() {
      const list = this.parentElement;
      const lit = list.querySelector("[data-lit=fired]") ?? list.querySelector("[data-lit]");
      const busy = this.closest(".living").querySelector("[data-state=playing], .lab-open");
      if (!lit || busy) return;
      const lowest = lit.offsetTop + lit.offsetHeight - list.clientHeight;
      list.scrollTop = Math.min(lit.offsetTop, Math.max(lowest, list.scrollTop));
    }
  },
);
