// <tg-give-back seat move>: puts an undone move's fields back in the seat's form that plays it.

import { defineElement } from "../web/static/page.js";

defineElement(
  "tg-give-back",
  class extends HTMLElement {
    static observedAttributes = ["move"];

    attributeChangedCallback() {
      // Once the whole page is patched, and has got back whatever was half typed.
      queueMicrotask(() => this.giveBack(JSON.parse(this.getAttribute("move"))));
    }

    giveBack(move) {
      for (const form of this.closest(".tg")?.querySelectorAll("form[data-action=play]") ?? []) {
        const seat = form.closest("[data-by]")?.dataset.by ?? "facilitator";
        if (seat !== this.getAttribute("seat")) continue;
        if (JSON.parse(form.dataset.fields).type !== move.type) continue;
        for (const control of form.querySelectorAll("input, textarea, select")) {
          const value = control.name.split(".").reduce((holder, key) => holder?.[key], move);
          if (value === undefined || value === null || control.type === "hidden") continue;
          if (control.matches("select") || control.value === control.defaultValue) control.value = value;
        }
        form.closest("details")?.setAttribute("open", "");
      }
    }
  },
);
