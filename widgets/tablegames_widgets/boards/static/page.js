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
  resume: () => location.reload(),
  dismiss: (button) => (button.parentElement.hidden = true),
};
