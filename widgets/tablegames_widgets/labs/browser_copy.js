// Keep a lab's tries in the browser, and offer them to the next page. See browser_copy.py.

import { ask, defineElement, recallOwn, rememberOwn } from "../web/static/page.js";

// A browser allows about 5 million for the whole site, and the games' backups need most of them.
const MOST_CHARACTERS = 300_000;

class BrowserCopy extends HTMLElement {
  static observedAttributes = ["latest"];
  #offered = false;
  #dropped = false;

  async connectedCallback() {
    const kept = recallOwn(this.#key);
    if (kept && !this.#offered) {
      await null; // The host is still drawing the page.
      const { refusal } = await ask(this, "restore", { saved: kept });
      this.closest(".tg").tablegames.refuse(refusal);
    }
    this.#offered = true;
    this.attributeChangedCallback();
  }

  attributeChangedCallback() {
    if (!this.#offered) return;
    const latest = JSON.parse(this.getAttribute("latest"));
    const tries = new Map([...this.#keptTries(), ...latest.tries].map((each) => [each.began, each]));
    const needed = (each) => [latest.current, latest.pinned].includes(each.began);
    let room = MOST_CHARACTERS;
    const fits = (each) => (room -= JSON.stringify(each).length) >= 0 || needed(each);
    latest.tries = [...tries.values()].reverse().filter(fits).reverse();
    const kept = rememberOwn(this.#key, JSON.stringify(latest));
    this.#dropped ||= latest.tries.length < tries.size;
    const warning = kept ? this.#dropped && "too-many" : "no-room";
    for (const each of this.children) each.hidden = each.dataset.warning !== warning;
  }

  #keptTries() {
    try {
      return [...JSON.parse(recallOwn(this.#key)).tries];
    } catch {
      return [];
    }
  }

  get #key() {
    return `bench.${this.getAttribute("name")}`;
  }
}

defineElement("tg-browser-copy", BrowserCopy);
