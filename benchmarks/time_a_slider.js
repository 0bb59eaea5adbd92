// Milliseconds from a key press on a slider to the frame after `watched` has been redrawn.
(handle, [key, watched]) =>
  new Promise((resolve) => {
    const target = document.querySelector(watched);
    const start = performance.now();
    const done = () =>
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    if (target.matches("tg-chart")) target.addEventListener("tg-drawn", done, { once: true });
    else new MutationObserver(done).observe(target, { childList: true, subtree: true });
    handle.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  })
