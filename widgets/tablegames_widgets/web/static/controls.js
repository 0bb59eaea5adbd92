// Turn clicks, submits and typing into actions.

import { ignoreDoubleClicks, repeats } from "./double_clicks.js";
import { clearerOf, fieldsOf, formOf, keepTyped } from "./fields.js";
import { localActions } from "./page.js";
import { markRefused, settleField, unmarkRefused } from "./refused.js";

const TYPING_PAUSE_MS = 120;

export function listen(root, host) {
  const unsent = new Set();
  const unanswered = new Set();
  ignoreDoubleClicks(root);

  // Resolves to the refusal, if there is one.
  async function send(element, { clear = false, live = false } = {}) {
    const question = element.getAttribute("data-confirm");
    if (question && !confirm(question)) return;
    const clearForm = clearerOf(clear ? formOf(element) : null);
    const menu = element.closest("[data-live], .stay-open") ? null : element.closest("details.menu");
    const fields = fieldsOf(element);
    // Typing that came before a click must not arrive after it, and undo its effect or its refusal.
    if (!live) await Promise.all([...unsent].map(sendLive));
    host.refuse(null);
    const action = element.getAttribute("data-action");
    // On a slow network, people press again.
    const press = JSON.stringify([action, fields]);
    if (unanswered.has(press)) return;
    if (!live && !repeats(element)) unanswered.add(press);
    const { refusal, field } = await host.ask(action, fields);
    unanswered.delete(press);
    host.refuse(refusal);
    for (const each of formOf(element)?.elements ?? [element]) {
      if (!refusal) unmarkRefused(each);
      else if (field && each.name === field) markRefused(each);
    }
    if (refusal) return refusal;
    clearForm();
    if (menu) closeMenu(menu);
  }

  async function sendLive(field) {
    clearTimeout(field.pause);
    unsent.delete(field);
    const turn = (field.turn = (field.turn ?? 0) + 1);
    const refusal = await send(field.closest("[data-live]"), { live: true });
    if (field.type === "file") field.value = "";
    if (field.turn !== turn) return;
    field.typing = false;
    field.answered = true;
    if (refusal) markRefused(field);
    settleField(root, field);
  }

  // One value is on its way at a time, and only the latest follows it.
  async function drag(slider) {
    if (slider.dragging) return;
    slider.dragging = true;
    while (unsent.has(slider) && slider.isConnected) await sendLive(slider);
    unsent.delete(slider);
    slider.dragging = false;
  }

  root.addEventListener("click", (event) => {
    if (event.isTrusted) closeMenus(root, event.target);
    const button = event.target.closest("button, [role=button]");
    if (!button) return;
    if (button.dataset.local) return localActions[button.dataset.local](button);
    if (button.dataset.fill) return fill(root, button);
    if (!button.dataset.action) return;
    event.preventDefault();
    send(button, { clear: button.type === "submit" && Boolean(formOf(button)) });
  });

  root.addEventListener("submit", (event) => {
    event.preventDefault();
    send(event.target, { clear: !event.target.matches("[data-live]") });
  });

  root.addEventListener("input", ({ target: field }) => {
    unmarkRefused(field);
    field.answered = false;
    if (!field.closest("[data-live]")) return keepTyped(field);
    if (field.closest("[data-live=change]")) {
      // On an iPad, pressing a button does not leave the field.
      if (field.type === "number") unsent.add(field);
      return;
    }
    clearTimeout(field.pause);
    field.turn = (field.turn ?? 0) + 1;
    field.typing = field.matches("textarea, [type=text], [type=number], [type=search], [type=range]");
    unsent.add(field);
    if (field.closest("[data-live=drag]")) return drag(field);
    field.pause = setTimeout(() => sendLive(field), field.typing ? TYPING_PAUSE_MS : 0);
  });

  root.addEventListener("change", ({ target: field }) => {
    if (field.closest("[data-live=change]")) sendLive(field);
  });

  root.addEventListener("focusout", ({ target: field }) => {
    if (field.answered) settleField(root, field);
  });

  // What was typed in a menu and not sent would otherwise pass for the truth when it next opens.
  function forgetEdits({ target: menu }) {
    if (!menu.matches("details.menu:not([open])")) return;
    for (const form of menu.querySelectorAll("form")) {
      clearerOf(form)();
      [...form.elements].forEach(unmarkRefused);
    }
  }
  root.addEventListener("toggle", forgetEdits, { capture: true });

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
