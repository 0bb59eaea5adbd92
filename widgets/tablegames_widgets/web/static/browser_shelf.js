// <tg-shelf of actions at>: keeps this browser's copies of some documents in step with the
// server's, and says whether they all fit. See web/browser_shelf.py.

import { ask, defineElement, recallOwn, rememberOwn } from "./page.js";

const SHELF_DELAY_MS = 300;
// A browser allows about 5 million for the whole site, and the classes' backups need most of them.
const SHELF_CHARACTERS = 1_500_000;

function shelved(shelf) {
  return recallOwn(shelf) ?? {};
}

// Each is tried alone, so that one with many pictures does not cost the others their place.
function shelve(shelf, name, copy) {
  const { [name]: _older, ...others } = shelved(shelf);
  const all = copy ? { ...others, [name]: copy } : others;
  return JSON.stringify(all).length <= SHELF_CHARACTERS && rememberOwn(shelf, all);
}

defineElement(
  "tg-shelf",
  class extends HTMLElement {
    static observedAttributes = ["at"];

    attributeChangedCallback() {
      clearTimeout(this.delay);
      this.delay = setTimeout(() => this.isConnected && this.compare(), SHELF_DELAY_MS);
    }

    async compare() {
      const host = this.closest(".tg").tablegames;
      const [shelf, actions] = [this.getAttribute("of"), this.getAttribute("actions")];
      const copies = shelved(shelf);
      const held = Object.fromEntries(Object.entries(copies).map(([name, copy]) => [name, copy.changed]));
      const { reply } = await ask(this, `${actions}_compare`, { held });
      if (!reply) return this.attributeChangedCallback();
      const { newer, deleted, wanted } = reply.value;
      for (const name of deleted) shelve(shelf, name, null);
      const kept = Object.entries(newer).map(([name, copy]) => shelve(shelf, name, copy));
      this.firstElementChild.dataset.kept = kept.every(Boolean) ? "yes" : "no";
      for (const name of wanted) {
        const { refusal } = await host.ask(`${actions}_restore`, { name, text: copies[name].text });
        if (refusal) host.refuse(refusal);
      }
    }
  },
);
