// A page with nothing to play: only the buttons that need no server.

import { applyLook, localActions } from "../static/page.js";

applyLook();
document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-local]");
  if (button) localActions[button.dataset.local](button);
});
