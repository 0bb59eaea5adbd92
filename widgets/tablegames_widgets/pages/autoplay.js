// <tg-autoplay>: while the box beside it is ticked, presses the button beside it at reading pace,
// or `every` so many milliseconds.

import { defineElement } from "../web/static/page.js";

const AUTOPLAY_STEP_MS = 2500;

defineElement(
  "tg-autoplay",
  class extends HTMLElement {
    connectedCallback() {
      this.ticker = setInterval(() => this.step(), Number(this.getAttribute("every") ?? AUTOPLAY_STEP_MS));
    }

    disconnectedCallback() {
      clearInterval(this.ticker);
    }

    step() {
      const row = this.parentElement;
      if (row.querySelector(":checked")) row.querySelector("button").click();
    }
  },
);
