// What the teacher's page for a lesson does without a button.

import { ask, defineElement } from "../../web/static/page.js";

const REFRESH_EVERY_SECONDS = 15;

// <tg-refresh soon>: asks for the page again, within a second if it is known to be behind.
defineElement(
  "tg-refresh",
  class extends HTMLElement {
    connectedCallback() {
      this.waited = 0;
      this.ticker = setInterval(() => this.tick(), 1000);
    }

    disconnectedCallback() {
      clearInterval(this.ticker);
    }

    tick() {
      if (++this.waited < REFRESH_EVERY_SECONDS && !this.hasAttribute("soon")) return;
      this.waited = 0;
      if (!this.closest(".tg").tablegames.isLost) ask(this, "teach_refresh");
    }
  },
);

// <tg-cells>: a cell of its parent's grid opens that pupil at that step. A button in each would
// triple the page. The keyboard gets there by the pupil's name.
defineElement(
  "tg-cells",
  class extends HTMLElement {
    connectedCallback() {
      this.parentElement.onclick = ({ target }) => {
        const cell = target.closest("td");
        if (!cell) return;
        const { pupil } = JSON.parse(cell.parentElement.querySelector("button").dataset.fields);
        const { step } = cell.closest("table").rows[0].cells[cell.cellIndex].dataset;
        ask(this, "teach_look", { pupil, step });
      };
    }
  },
);

// <tg-marking>: a mark moves the focus on to the next answer, which a number key then marks.
defineElement(
  "tg-marking",
  class extends HTMLElement {
    connectedCallback() {
      const list = this.parentElement;
      list.onclick = ({ target, detail }) => {
        const unmarked = target.matches(".teach-marks [aria-pressed=false]");
        // A pointer's next press must find the list where it was.
        if (unmarked) this.moveOn(target, { preventScroll: detail > 0 });
      };
      list.onkeydown = ({ target, key, repeat, ctrlKey, metaKey, altKey }) => {
        if (repeat || ctrlKey || metaKey || altKey || target.matches("input") || !/^\d$/.test(key)) return;
        const mark = target.closest(".teach-script")?.querySelectorAll(".teach-marks button")[key];
        if (mark?.matches("[aria-pressed=true]")) this.moveOn(mark);
        else mark?.click();
      };
    }

    moveOn(from, options) {
      let next = from.closest(".teach-script").nextElementSibling;
      while (next?.matches(".is-blank")) next = next.nextElementSibling;
      next?.focus(options);
    }
  },
);
