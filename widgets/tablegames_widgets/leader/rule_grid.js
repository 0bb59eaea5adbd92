import { defineElement } from "../web/static/page.js";

// <tg-meeting-in-sight>: a pair's editor may open below the fold, where nobody would notice it.
defineElement(
  "tg-meeting-in-sight",
  class extends HTMLElement {
    connectedCallback() {
      const picked = this.closest(".rule-grid").querySelector(".pair:is(:focus, :hover)");
      if (picked) this.closest(".meeting").scrollIntoView({ block: "nearest" });
    }
  },
);
