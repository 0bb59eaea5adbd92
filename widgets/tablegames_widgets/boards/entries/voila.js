// Runs on a Voila page before its widgets arrive.

import { applyLook, baseUrl, recall, remember } from "../static/page.js";

applyLook();

// Voila ends a closing page's kernel with a request that the server refuses unless this cookie
// is set, and none of Voila's own routes sets it.
if (!/\b_xsrf=/.test(document.cookie)) {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const token = [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  document.cookie = `_xsrf=${token}; path=${baseUrl()}; SameSite=Lax`;
}

// On a very busy computer, Voila can give up on fetching a widget's state and never ask again.
const MOST_RELOADS = 2;
const watchdog = setInterval(() => {
  const reloads = recall("reloads", "sessionStorage") ?? 0;
  const drawn = document.querySelector(".tg");
  const failed = !drawn && document.body.innerText.includes("Error displaying widget");
  if (!drawn && !failed) return;
  clearInterval(watchdog);
  const retry = failed && reloads < MOST_RELOADS;
  remember("reloads", retry ? reloads + 1 : null, "sessionStorage");
  if (retry) location.reload();
}, 500);
