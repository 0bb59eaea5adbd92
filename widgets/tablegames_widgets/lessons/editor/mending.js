// <tg-line-finder>: makes the `data-line` buttons beside it select that line of the text box.

import { defineElement } from "../../web/static/page.js";

function selectLine(box, number) {
  const lines = box.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
  box.focus();
  box.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
  const lineHeight = parseFloat(getComputedStyle(box).lineHeight);
  box.scrollTo(0, (number - 1) * lineHeight - box.clientHeight / 3);
}

defineElement(
  "tg-line-finder",
  class extends HTMLElement {
    connectedCallback() {
      const sheet = this.parentElement;
      const goTo = (button) => button && selectLine(sheet.querySelector("textarea"), Number(button.dataset.line));
      sheet.onclick = ({ target }) => goTo(target.closest("[data-line]"));
      requestAnimationFrame(() => goTo(sheet.querySelector("[data-line]")));
    }
  },
);
