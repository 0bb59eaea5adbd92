// <tg-timer seconds="90" paused>: counts down by this device's clock, which may not be the server's.

import { defineElement } from "./page.js";

defineElement(
  "tg-timer",
  class extends HTMLElement {
    static observedAttributes = ["seconds", "ends", "paused"];

    connectedCallback() {
      this.ticker = setInterval(() => this.draw(), 250);
    }

    disconnectedCallback() {
      clearInterval(this.ticker);
    }

    attributeChangedCallback() {
      this.since = performance.now();
      this.draw();
    }

    draw() {
      const passed = this.hasAttribute("paused") ? 0 : (performance.now() - this.since) / 1000;
      const left = Math.max(0, Math.ceil(this.getAttribute("seconds") - passed));
      const clock = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
      const text = left ? clock : "Time!";
      if (this.textContent !== text) this.textContent = text;
      this.classList.toggle("up", left === 0);
    }
  },
);
