// Milliseconds from a click to the frame after the page has changed.
(control) =>
  new Promise((resolve) => {
    const page = control.closest(".panel") ?? control;
    const drawn = () => page.dataset.at ?? page.textContent;
    const before = drawn();
    const start = performance.now();
    const observer = new MutationObserver(() => {
      if (drawn() === before) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    });
    observer.observe(page, { attributes: true, childList: true, subtree: true });
    control.click();
  })
