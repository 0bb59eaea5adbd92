// Elements that tell the time by themselves, so that its passing costs no redraws.

import { defineElement } from "./page.js";

const LONG_WAIT_SECONDS = 120;

function minutesAndSeconds(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

class TickingElement extends HTMLElement {
  connectedCallback() {
    this.ticker = setInterval(() => this.draw(), 250);
  }

  disconnectedCallback() {
    clearInterval(this.ticker);
  }

  get serverNow() {
    return Date.now() / 1000 + (this.closest(".tg")?.querySelector("tg-clock")?.ahead ?? 0);
  }

  write(text) {
    if (this.textContent !== text) this.textContent = text;
  }
}

// <tg-timer seconds="90" paused>: counts down by this device's clock, which may not be the server's.
defineElement(
  "tg-timer",
  class extends TickingElement {
    static observedAttributes = ["seconds", "ends", "paused"];

    attributeChangedCallback() {
      this.since = performance.now();
      this.draw();
    }

    draw() {
      const passed = this.hasAttribute("paused") ? 0 : (performance.now() - this.since) / 1000;
      const left = Math.max(0, Math.ceil(this.getAttribute("seconds") - passed));
      this.write(left ? minutesAndSeconds(left) : "Time!");
      this.classList.toggle("up", left === 0);
    }
  },
);

// <tg-clock now>: the server's time, which this device's own clock may not agree with.
defineElement(
  "tg-clock",
  class extends HTMLElement {
    static observedAttributes = ["now"];

    attributeChangedCallback(_name, _before, now) {
      this.ahead = now - Date.now() / 1000;
    }
  },
);

// <tg-waited since>: counts up from a moment on the page's `tg-clock`.
defineElement(
  "tg-waited",
  class extends TickingElement {
    static observedAttributes = ["since"];

    attributeChangedCallback() {
      queueMicrotask(() => this.draw());
    }

    draw() {
      const waited = Math.max(0, Math.floor(this.serverNow - this.getAttribute("since")));
      this.write(waited < 3600 ? minutesAndSeconds(waited) : "over an hour");
      this.classList.toggle("long", waited >= LONG_WAIT_SECONDS);
    }
  },
);

// <tg-pace due slack stops>: a table is behind once the `tg-clock` is `slack` seconds past `due`.
defineElement(
  "tg-pace",
  class extends TickingElement {
    static observedAttributes = ["due", "stops"];

    attributeChangedCallback() {
      queueMicrotask(() => this.draw());
    }

    draw() {
      const late = this.serverNow - this.getAttribute("due");
      const running = this.serverNow < this.getAttribute("stops");
      const behind = running && late >= this.getAttribute("slack");
      this.write(behind ? `${Math.floor(late / 60)} min behind` : running ? "✓ On time" : "Clock stopped");
      this.classList.toggle("behind", behind);
      this.classList.toggle("on-time", running && !behind);
    }
  },
);

// <tg-when time>: a moment in this device's own time zone.
defineElement(
  "tg-when",
  class extends HTMLElement {
    static observedAttributes = ["time"];

    attributeChangedCallback(_name, _before, seconds) {
      const style = { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit" };
      const moment = new Date(seconds * 1000);
      if (moment.getFullYear() !== new Date().getFullYear()) style.year = "numeric";
      this.textContent = moment.toLocaleString(undefined, style);
    }
  },
);
