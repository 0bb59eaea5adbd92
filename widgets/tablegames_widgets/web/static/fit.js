// Shrink the text of each `data-fit` element until nothing in it overflows.

import { measureContainers } from "./containers.js";
import { restoreNames, shortenNames } from "./names.js";

const SMALLEST = 0.4;
const STEP = 0.93;

// Each measurement lays the page out again, so all are measured together and shrink in step. Only
// one whose text has changed starts again from full size.
export function fitText(container, { afresh = false } = {}) {
  restoreNames(container);
  measureContainers();
  const boxes = [...container.querySelectorAll("[data-fit]")];
  for (const box of boxes) {
    if (afresh || box.fitted !== box.textContent) box.style.removeProperty("--fit");
    box.fitted = box.textContent;
  }
  const mustShrink = (box) => fitOf(box) * STEP > SMALLEST && overflows(box);
  for (let pending = boxes.filter(mustShrink); pending.length; pending = pending.filter(mustShrink)) {
    for (const box of pending) box.style.setProperty("--fit", fitOf(box) * STEP);
  }
  shortenNames(container);
}

function fitOf(box) {
  return Number(box.style.getPropertyValue("--fit") || 1);
}

function overflows(element) {
  return (
    element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1
  );
}
