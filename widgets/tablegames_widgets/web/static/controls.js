// Turn clicks, submits and typing into actions.

import { clearerOf, fieldsOf, formOf, keepTyped } from "./fields.js";
import { localActions } from "./page.js";

const TYPING_PAUSE_MS = 120;
const ONCE_ONLY = ["play", "roll", "dice", "again", "start", "sample", "confirm_import"];

export function listen(root, host) {
  const unsent = new Set();

  async function send(element, { clear = false, live = false } = {}) {
    const question = element.getAttribute("data-confirm");
    if (question && !confirm(question)) return;
    const clearForm = clearerOf(clear ? formOf(element) : null);
    const menu = element.closest("[data-live], .stay-open") ? null : element.closest("details.menu");
    let fields;
    try {
      fields = await fieldsOf(element);
    } catch (error) {
      host.refuse(error.message);
      return;
    }
    // Typing that came before a click must not arrive after it, and undo its effect or its refusal.
    if (!live) await Promise.all([...unsent].map(sendLive));
    host.refuse(null);
    const { refusal } = await host.ask(element.getAttribute("data-action"), fields);
    host.refuse(refusal);
    if (refusal) return;
    clearForm();
    if (menu) closeMenu(menu);
  }

  async function sendLive(field) {
    clearTimeout(field.pause);
    unsent.delete(field);
    const turn = (field.turn = (field.turn ?? 0) + 1);
    await send(field.closest("[data-live]"), { live: true });
    if (field.type === "file") field.value = "";
    if (field.turn === turn) field.typing = false;
  }

  root.addEventListener("click", (event) => {
    if (event.isTrusted) closeMenus(root, event.target);
    const button = event.target.closest("button, [role=button]");
    if (!button) return;
    if (button.dataset.local) return localActions[button.dataset.local](button);
    if (button.dataset.fill) return fill(root, button);
    const submits = button.type === "submit" && formOf(button);
    const action = (button.dataset.action ? button : submits || null)?.getAttribute("data-action");
    if (button.dataset.action) event.preventDefault();
    // The page is redrawn between the two halves of a double click.
    const onceOnly = ONCE_ONLY.includes(action) && !button.matches("[data-repeats]");
    if (event.detail > 1 && onceOnly) event.preventDefault();
    else if (button.dataset.action) send(button, { clear: Boolean(submits) });
  });

  root.addEventListener("submit", (event) => {
    event.preventDefault();
    send(event.target, { clear: !event.target.matches("[data-live]") });
  });

  root.addEventListener("input", ({ target: field }) => {
    if (!field.closest("[data-live]")) return keepTyped(field);
    if (field.closest("[data-live=change]")) return;
    clearTimeout(field.pause);
    field.turn = (field.turn ?? 0) + 1;
    field.typing = field.matches("textarea, [type=text], [type=number], [type=search], [type=range]");
    unsent.add(field);
    field.pause = setTimeout(() => sendLive(field), field.typing ? TYPING_PAUSE_MS : 0);
  });

  root.addEventListener("change", ({ target: field }) => {
    if (field.closest("[data-live=change]")) sendLive(field);
  });

  // An open menu would cover whatever Tab goes on to.
  root.addEventListener("keyup", (event) => {
    if (event.key === "Tab") closeMenus(root, event.target);
  });

  root.addEventListener("keydown", (event) => {
    if (event.key === "Escape") {
      closeMenus(root, null);
      host.refuse(null);
    }
    // A notebook would take these keys as its own commands.
    event.stopPropagation();
  });
}

function fill(root, button) {
  const field = root.querySelector(`#${CSS.escape(button.dataset.fill)}`);
  field.value = button.dataset.text ?? button.textContent.trim();
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

function closeMenus(root, except) {
  for (const menu of root.querySelectorAll("details.menu[open]")) {
    if (!holds(menu, except)) closeMenu(menu);
  }
}

// The masthead's tools stand beside their menu, since a wide screen shows them without it.
function holds(menu, element) {
  const tools = menu.matches(".unfold") ? menu.nextElementSibling : null;
  return menu.contains(element) || tools?.contains(element);
}

function closeMenu(menu) {
  if (holds(menu, document.activeElement)) menu.querySelector("summary").focus();
  menu.open = false;
}
