// Shrink the text of each `data-fit` element until nothing in it overflows.

export function fitText(container) {
  for (const element of container.querySelectorAll("[data-fit]")) {
    let fit = 1;
    element.style.setProperty("--fit", fit);
    while (fit > 0.4 && overflows(element)) element.style.setProperty("--fit", (fit *= 0.93));
  }
}

function overflows(element) {
  return (
    element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1
  );
}
