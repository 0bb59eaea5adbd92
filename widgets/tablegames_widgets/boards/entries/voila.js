// Runs on a Voila page before its widgets arrive.

import { applyLook, baseUrl } from "../static/page.js";

applyLook();

// Voila ends a closing page's kernel with a request that the server refuses unless this cookie
// is set, and none of Voila's own routes sets it.
if (!/\b_xsrf=/.test(document.cookie)) {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const token = [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  document.cookie = `_xsrf=${token}; path=${baseUrl()}; SameSite=Lax`;
}
