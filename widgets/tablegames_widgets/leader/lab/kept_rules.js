import { ask, baseUrl, defineElement, recall, recallOwn, rememberOwn } from "../../web/static/page.js";

// <tg-kept-rules name edition>: hands the lab what this browser has besides its tries. That is
// typing which never reached the kernel, and work from the first release, which had no tries.
defineElement(
  "tg-kept-rules",
  class extends HTMLElement {
    static observedAttributes = ["edition"];

    connectedCallback() {
      if (this.key) return;
      this.key = this.getAttribute("name");
      this.closest(".living").addEventListener("input", this);
      const typed = recallOwn(`${this.key}.typed`, "sessionStorage");
      setTimeout(() => this.offer(typed)); // After the frame has offered the tries.
    }

    async offer(typed) {
      const earlier = this.earlierWork("sessionStorage") ?? this.earlierWork("localStorage");
      if (earlier && !recallOwn(`${this.key}.opened`)) {
        const { id, refusal } = await ask(this, "earlier_work", earlier);
        if (id) rememberOwn(`${this.key}.opened`, true); // Without one, it never arrived.
        this.closest(".tg").tablegames.refuse(refusal);
      }
      if (typed !== null) await ask(this, "write", { text: typed });
    }

    // At first it was kept by the server's path, which under a Hub is one user's.
    earlierWork(storage) {
      return recallOwn(this.key, storage) ?? recall(`${this.key}.${baseUrl()}`, storage);
    }

    handleEvent({ target }) {
      if (target.matches("[data-keep]")) this.keep(target.value);
    }

    attributeChangedCallback(_name, before) {
      if (before !== null) this.keep(null);
    }

    keep(typed) {
      rememberOwn(`${this.key}.typed`, typed, "sessionStorage");
    }
  },
);
