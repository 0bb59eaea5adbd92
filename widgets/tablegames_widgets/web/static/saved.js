// <tg-saved outbox action>: sends what is typed in each `form[data-keeps]` of the `[data-saves]`
// around it, and says whether it has arrived. Until it has, the browser holds it, through a refresh
// and whatever step comes next.

import { ask, defineElement, recallOwn, rememberOwn } from "./page.js";
import { showServed } from "./patch.js";

const SEND_TYPING_AFTER_MS = 350;
const SEND_AGAIN_EVERY_MS = 1000;
const SAVED_WORDS = {
  saved: "Saved",
  sending: "Saving…",
  held: "Not saved yet",
  refused: "Not saved",
  lost: "Offline",
};

function keptStepOf(form) {
  return JSON.parse(form.dataset.fields).step;
}

// The first is what the box held. Any of the rest may have arrived, and lost only its reply.
function withSent(over, value) {
  const all = [...new Set([...over, value])];
  return all.length > 4 ? [...all.slice(0, 2), ...all.slice(-2)] : all;
}

class Saved extends HTMLElement {
  static observedAttributes = ["outbox"];
  // By step: { value, over }, where `over` is what this device may have left on the server.
  #unsent = new Map();
  #busy = false;
  #failed = false;
  #wasLost = false;
  #soon = null;

  connectedCallback() {
    this.around = this.closest("[data-saves]");
    this.host = this.closest(".tg").tablegames;
    this.listening = new AbortController();
    const until = { signal: this.listening.signal };
    const listen = (type, hear) => {
      const inForm = (event) => {
        const form = event.target.closest("form[data-keeps]");
        if (form) hear(form, event);
      };
      this.around.addEventListener(type, inForm, until);
    };
    listen("input", (form, { target }) => this.#typed(form, target));
    listen("click", (form, { target }) => target.closest("button") && this.#pressed(form));
    // The host empties a form once it has been sent, by when more may have been typed.
    listen("reset", (_form, event) => event.preventDefault());
    // This hears Next before the host does, so the last letters go first.
    this.closest("nav")?.addEventListener("click", () => this.#send(), until);
    this.redraws = new MutationObserver(() => this.#refill());
    this.redraws.observe(this.around, { childList: true, subtree: true, attributeFilter: ["checked"] });
    this.ticker = setInterval(() => this.#tick(), SEND_AGAIN_EVERY_MS);
    this.attributeChangedCallback();
  }

  disconnectedCallback() {
    this.listening.abort();
    this.redraws.disconnect();
    clearInterval(this.ticker);
  }

  attributeChangedCallback() {
    if (!this.around) return;
    this.#unsent = new Map(recallOwn(this.#key) ?? []);
    this.#say();
  }

  get #key() {
    return `outbox.${this.getAttribute("outbox")}`;
  }

  #typed(form, field) {
    const step = keptStepOf(form);
    const entry = this.#unsent.get(step) ?? { over: [field.defaultValue] };
    this.#unsent.set(step, Object.assign(entry, { value: field.value }));
    field.typing = true;
    this.#note();
    this.#soon ??= setTimeout(() => this.#send(), SEND_TYPING_AFTER_MS);
  }

  // The form's own button sends its value too. So does Enter, which clicks it.
  #pressed(form) {
    const entry = this.#unsent.get(keptStepOf(form));
    if (entry) entry.over = withSent(entry.over, entry.value);
  }

  #tick() {
    // A lab's or a card's field sends itself, and is marked if that failed.
    if (this.#wasLost && !this.host.isLost) {
      for (const field of this.#refusedFields) field.dispatchEvent(new Event("input", { bubbles: true }));
    }
    this.#wasLost = this.host.isLost;
    if (!this.#soon) this.#send();
    this.#say();
  }

  async #send() {
    this.#soon = null;
    if (this.#busy || !this.isConnected) return;
    this.#busy = true;
    const [outbox, unsent] = [this.getAttribute("outbox"), this.#unsent];
    for (const [step, entry] of [...unsent]) {
      const { value, over } = entry;
      entry.over = withSent(over, value);
      this.#note();
      const { refusal } = await ask(this, this.getAttribute("action"), { outbox, step, value, over });
      // By now the page may be another lesson's, or another pupil's.
      if (!this.isConnected || unsent !== this.#unsent) break;
      this.#failed = Boolean(refusal);
      if (!refusal && entry.value === value) this.#arrived(step);
      this.#note();
    }
    this.#busy = false;
  }

  #arrived(step) {
    this.#unsent.delete(step);
    for (const field of this.#fieldsAt(step)) {
      field.typing = false;
      showServed(field);
    }
  }

  #refill() {
    for (const [step, { value }] of this.#unsent) {
      for (const field of this.#fieldsAt(step)) {
        field.typing = true;
        if (field.type === "radio") field.checked = field.value === value;
        else if (field.value !== value) field.value = value;
      }
    }
  }

  #fieldsAt(step) {
    const fields = this.around.querySelectorAll("form[data-keeps] [name=value]");
    return [...fields].filter((field) => keptStepOf(field.form) === step);
  }

  get #refusedFields() {
    const refused = this.around.querySelectorAll(":is(textarea, [type=text])[aria-invalid=true]");
    return [...refused].filter((field) => field.closest("[data-live]"));
  }

  #note() {
    rememberOwn(this.#key, this.#unsent.size ? [...this.#unsent] : null);
    this.#say();
  }

  get #state() {
    if (this.#unsent.size) return this.#failed || this.host.isLost ? "held" : "sending";
    if (this.#refusedFields.length) return "refused";
    return this.host.isLost ? "lost" : "saved";
  }

  #say() {
    const state = this.#state;
    if (this.textContent === SAVED_WORDS[state]) return;
    this.textContent = SAVED_WORDS[state];
    // On a child, since a redraw takes off the attributes that the server did not give.
    const sign = Object.assign(document.createElement("i"), { className: state });
    this.prepend(sign);
  }
}

defineElement("tg-saved", Saved);
