// When each cell's words first stood in the teacher's grid, by the machine's clock.
() => {
  window.reached = {};
  const note = (cell) => {
    const words = cell.title?.split(": ").pop();
    if (words) window.reached[words] ??= Date.now() / 1000;
  };
  new MutationObserver((changes) => {
    for (const { target, addedNodes } of changes) {
      note(target);
      for (const node of addedNodes) [node, ...(node.querySelectorAll?.("td") ?? [])].forEach(note);
    }
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["title"] });
}
