// Shrink the text of each `data-fit` element until nothing in it overflows.

const SMALLEST = 0.4;
const STEP = 0.93;

// Each measurement lays the page out again, so all elements shrink in step, and one that is as it
// was keeps its size.
export function fitText(container, { afresh = false } = {}) {
  let pending = [...container.querySelectorAll("[data-fit]")];
  if (!afresh) pending = pending.filter((box) => box.fitted !== box.textContent || overflows(box));
  for (const box of pending) box.fitted = box.textContent;
  for (let fit = 1; pending.length && fit > SMALLEST; fit *= STEP) {
    for (const box of pending) box.style.setProperty("--fit", fit);
    pending = pending.filter(overflows);
  }
}

function overflows(element) {
  return (
    element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1
  );
}
