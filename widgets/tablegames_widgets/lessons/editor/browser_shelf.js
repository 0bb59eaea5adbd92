// <tg-lesson-shelf at>: keeps this browser's copies of her lessons in step with the server's, and
// says whether they all fit. See browser_shelf.py.

import { ask, defineElement, recallOwn, rememberOwn } from "../../web/static/page.js";

const SHELF_DELAY_MS = 300;
// A browser allows about 5 million for the whole site, and the classes' backups need most of them.
const SHELF_CHARACTERS = 1_500_000;

function shelvedLessons() {
  return recallOwn("lessons") ?? {};
}

// Each is tried alone, so that one with many pictures does not cost the others their place.
function shelveLesson(name, copy) {
  const { [name]: _older, ...others } = shelvedLessons();
  const all = copy ? { ...others, [name]: copy } : others;
  return JSON.stringify(all).length <= SHELF_CHARACTERS && rememberOwn("lessons", all);
}

defineElement(
  "tg-lesson-shelf",
  class extends HTMLElement {
    static observedAttributes = ["at"];

    attributeChangedCallback() {
      clearTimeout(this.delay);
      this.delay = setTimeout(() => this.isConnected && this.compare(), SHELF_DELAY_MS);
    }

    async compare() {
      const host = this.closest(".tg").tablegames;
      const copies = shelvedLessons();
      const held = Object.fromEntries(Object.entries(copies).map(([name, copy]) => [name, copy.changed]));
      const { reply } = await ask(this, "shelf_compare", { held });
      if (!reply) return this.attributeChangedCallback();
      const { newer, deleted, wanted } = reply.value;
      for (const name of deleted) shelveLesson(name, null);
      const kept = Object.entries(newer).map(([name, copy]) => shelveLesson(name, copy));
      this.firstElementChild.dataset.kept = kept.every(Boolean) ? "yes" : "no";
      for (const name of wanted) {
        const { refusal } = await host.ask("shelf_restore", { name, text: copies[name].text });
        if (refusal) host.refuse(refusal);
      }
    }
  },
);
