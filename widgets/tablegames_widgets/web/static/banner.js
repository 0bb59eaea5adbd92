// The banner of a page that has lost touch. It asks after the server, so as to say what is true.

import { bytesOf, saveFile } from "./files.js";
import { baseUrl } from "./page.js";

const PROBE_PATIENCE_MS = 5000;
const GATEWAY_TROUBLE = [502, 504];

// A Hub, and so Binder, answers for a stopped server: with a redirect to itself, or an error.
async function probeServer() {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PROBE_PATIENCE_MS);
  try {
    const options = { cache: "no-store", redirect: "manual", signal: patience.signal };
    const { ok, status } = await fetch(`${baseUrl()}api`, options);
    if (ok) return "running";
    return GATEWAY_TROUBLE.includes(status) ? "silent" : "stopped";
  } catch {
    return "silent";
  }
}

export class Banner {
  // The page's latest backup, which can be downloaded with no server.
  copy = null;
  #server = "unknown";
  #probe = null;

  constructor(box) {
    this.box = box;
    box.querySelector("button[data-for=copy]").onclick = () =>
      saveFile(this.copy.name, [bytesOf(this.copy.data)]);
    // Reloading with no server would swap this page, and its backup, for an error.
    box.querySelector("[data-resume]").onclick = async () => {
      if ((await this.#askAfterServer()) === "running") location.reload();
    };
  }

  // The widgets of one page lose touch together, and one banner speaks for them all.
  show(isLost) {
    const showing = (other) => other !== this.box && other.getClientRects().length > 0;
    this.box.hidden = !isLost || [...document.querySelectorAll(".tg-banner")].some(showing);
    if (this.box.hidden) {
      this.#server = "unknown";
    } else {
      this.#draw();
      this.#askAfterServer();
    }
  }

  async #askAfterServer() {
    this.#server = await (this.#probe ??= probeServer());
    this.#probe = null;
    this.#draw();
    return this.#server;
  }

  #draw() {
    const teacher = Boolean(document.getElementById("jupyter-config-data"));
    const fits = { teacher, room: !teacher, copy: this.copy, all: true };
    for (const part of this.box.querySelectorAll("[data-when]")) {
      part.hidden = !(part.dataset.when.includes(this.#server) && fits[part.dataset.for ?? "all"]);
    }
    // Writing the same time again would have the alert read out again.
    const when = this.box.querySelector("tg-when");
    if (this.copy && when.getAttribute("time") !== String(this.copy.time)) {
      when.setAttribute("time", this.copy.time);
    }
  }
}
