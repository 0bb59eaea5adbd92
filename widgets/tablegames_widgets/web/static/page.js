// What belongs to the whole page: its address, its look, and what the browser remembers.

export function baseUrl() {
  const ours = document.body.dataset.tablegames;
  if (ours) return ours.replace(/tablegames\/$/, "");
  const config = document.getElementById("jupyter-config-data");
  return config ? JSON.parse(config.textContent).baseUrl : "/";
}

// Storage can be full or forbidden, and no page should fail for that.
export function recall(key, storage = "localStorage") {
  try {
    return JSON.parse(window[storage].getItem(`tablegames.${key}`));
  } catch {
    return null;
  }
}

export function remember(key, value, storage = "localStorage") {
  try {
    if (value === null) window[storage].removeItem(`tablegames.${key}`);
    else window[storage].setItem(`tablegames.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

// One origin may serve many teachers, and Binder gives each launch a new path. So work is kept
// under its owner, whom the server names. Version 1's keys had no owner.
const KEPT_VERSION = 2;

function ownKey(key) {
  return `v${KEPT_VERSION}.${document.documentElement.dataset.tgOwner}.${key}`;
}

export function recallOwn(key, storage) {
  return recall(ownKey(key), storage);
}

export function rememberOwn(key, value, storage) {
  return remember(ownKey(key), value, storage);
}

// Several widgets on one page each run this script.
export function defineElement(name, element) {
  if (!customElements.get(name)) customElements.define(name, element);
}

// Do something on the screen that holds `element`. Resolves to { reply } or { refusal }.
export function ask(element, action, fields = {}) {
  return element.closest(".tg").tablegames.ask(action, fields);
}

function defaultTheme() {
  const inLab = !document.body.classList.contains("tg-page");
  const dark = inLab
    ? document.body.dataset.jpThemeLight === "false"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  return dark ? "dark" : "light";
}

// The look is kept per window, since a projector wants larger text than the laptop beside it.
let look = recall("look", "sessionStorage") ?? recall("look") ?? {};

export function applyLook(changes = {}) {
  look = { ...look, ...recall("look", "sessionStorage"), ...changes };
  const page = document.documentElement;
  page.dataset.theme = look.theme ?? defaultTheme();
  page.style.setProperty("--tg-scale", look.scale ?? 1);
  if (Object.keys(changes).length === 0) return;
  remember("look", look, "sessionStorage");
  remember("look", { theme: look.theme });
  window.dispatchEvent(new Event("resize"));
}

function scaleText(step) {
  const now = Number(document.documentElement.style.getPropertyValue("--tg-scale"));
  applyLook({ scale: Math.min(1.6, Math.max(0.7, Math.round((now + step) * 10) / 10)) });
}

// The field beside the button. Plain HTTP has no `navigator.clipboard`.
function copyField(button) {
  const field = button.parentElement.querySelector("input");
  field.focus();
  field.setSelectionRange(0, field.value.length);
  if (!document.execCommand("copy")) return; // It is left selected, to copy by hand.
  button.focus();
  const label = (button.label ??= button.textContent);
  button.textContent = "✓ Copied";
  setTimeout(() => (button.textContent = label), 3000);
}

// Buttons with `data-local`, which need no server.
export const localActions = {
  smaller: () => scaleText(-0.1),
  larger: () => scaleText(0.1),
  theme: () =>
    applyLook({ theme: document.documentElement.dataset.theme === "dark" ? "light" : "dark" }),
  fullscreen: () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen(),
  print: () => window.print(),
  copy: copyField,
  dismiss: (button) => (button.parentElement.hidden = true),
};
