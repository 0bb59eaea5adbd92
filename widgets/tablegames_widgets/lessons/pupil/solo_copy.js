// <tg-solo-copy name revision begun>: keeps a copy of a lesson's work in the browser, and offers it
// to a server on which that lesson has not been begun. See solo.py.

import { ask, defineElement, recallOwn, rememberOwn } from "../../web/static/page.js";

const COPY_AFTER_MS = 700;
const NO_ROOM_FOR_COPY =
  "This browser has no room for a copy of your work. Download your page, under More, before you leave.";

class SoloCopy extends HTMLElement {
  static observedAttributes = ["revision"];
  #soon = null;
  #warned = false;

  async connectedCallback() {
    const saved = recallOwn(this.#key);
    await null; // The host is still drawing the page.
    // Until it has arrived, or her first answer here would replace it.
    while (saved && this.isConnected && !this.hasAttribute("begun")) {
      const { refusal } = await ask(this, "lesson_restore", { saved });
      this.closest(".tg")?.tablegames.refuse(refusal);
      await new Promise((resolve) => setTimeout(resolve, COPY_AFTER_MS));
    }
  }

  attributeChangedCallback() {
    this.#soon ??= setTimeout(() => this.#copy(), COPY_AFTER_MS);
  }

  async #copy() {
    this.#soon = null;
    if (!this.isConnected || !this.hasAttribute("begun")) return;
    const { reply } = await ask(this, "lesson_copy");
    if (!reply || rememberOwn(this.#key, reply.value) || this.#warned) return;
    this.#warned = true;
    this.closest(".tg").tablegames.refuse(NO_ROOM_FOR_COPY);
  }

  get #key() {
    return `lesson.${this.getAttribute("name")}`;
  }
}

defineElement("tg-solo-copy", SoloCopy);
