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

const MOST_RELOADS = 2;
const CALL_EVERY_MS = 3000;
const SLOW_AFTER_MS = 15_000;

function sayWhileLoading(words) {
  const status = document.querySelector(".tg-loading");
  if (status && status.textContent !== words) status.textContent = words;
}

// The server ends a kernel whose page is silent, and on slow Wi-Fi a page takes minutes to come.
async function kernelHasGone() {
  const { kernelId } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  const answer = await fetch(`${baseUrl()}tablegames/loading/${kernelId}`).catch(() => null);
  return answer?.status === 410;
}

// Voila never asks again for a script that the Wi-Fi dropped.
let scriptWasLost = false;
window.addEventListener("error", ({ target }) => (scriptWasLost ||= !!target.src), true);

async function loadingFailed() {
  const gone = await kernelHasGone();
  return gone || scriptWasLost || document.body.innerText.includes("Error displaying widget");
}

async function watchLoading() {
  const reloads = recall("reloads", "sessionStorage") ?? 0;
  if (reloads) sayWhileLoading("That did not load. Trying again…");
  while (!document.querySelector(".tg-screen")) {
    if (await loadingFailed()) {
      if (document.querySelector(".tg-screen")) break;
      const retry = reloads < MOST_RELOADS;
      remember("reloads", retry ? reloads + 1 : null, "sessionStorage");
      if (retry) location.reload();
      else sayWhileLoading("This page did not load. Check the Wi-Fi, then reload it.");
      return;
    }
    const slow = performance.now() > SLOW_AFTER_MS;
    if (slow) sayWhileLoading("The connection is slow. Still loading…");
    await new Promise((resolve) => setTimeout(resolve, CALL_EVERY_MS));
  }
  remember("reloads", null, "sessionStorage");
}

watchLoading();
