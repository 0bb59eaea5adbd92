// Milliseconds from moving a slider by a step to the frame after `watched` has been redrawn.
(slider, [step, watched]) =>
  new Promise((resolve) => {
    const target = document.querySelector(watched);
    const drawn = { "tg-dish": "dish-drawn", "tg-chart": "tg-drawn" }[target.localName];
    const start = performance.now();
    const done = () =>
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    if (drawn) target.addEventListener(drawn, done, { once: true });
    else new MutationObserver(done).observe(target, { childList: true, subtree: true });

    if (slider.matches("input")) {
      slider.stepUp(step);
      slider.dispatchEvent(new Event("input", { bubbles: true }));
    } else {
      const key = step > 0 ? "ArrowRight" : "ArrowLeft";
      slider.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    }
  })
