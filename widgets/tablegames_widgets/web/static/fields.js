// Read what a button or a form is about to send, and keep half-typed text through a refresh.

import { baseUrl, recallOwn, rememberOwn } from "./page.js";

const TYPED = "input[type=text][id]:not([data-live]), textarea[id]:not([data-live])";

export function formOf(element) {
  return element.closest("form");
}

// What was told on the way to a seat's decision goes with whichever move it makes.
function toldBefore(element) {
  const led = element?.matches("[data-action=play]") && element.closest("[data-led-up]");
  return led ? led.parentElement.querySelectorAll("[name^='told.']") : [];
}

// `at` and `by` say where in the log the page was drawn, and for which seat.
export function fieldsOf(element) {
  const fields = {
    at: element.closest("[data-at]")?.dataset.at,
    by: element.closest("[data-by]")?.dataset.by,
  };
  for (const control of [...toldBefore(element), ...(formOf(element)?.elements ?? [element])]) {
    if (control.name && !control.disabled && !control.matches("button")) {
      addField(fields, control);
    }
  }
  return { ...fields, ...JSON.parse(element.getAttribute("data-fields") ?? "{}") };
}

// A name nests with dots (`setup.gentle`), and one that ends in `[]` gathers a list.
function addField(fields, control) {
  const path = control.name.replace(/\[\]$/, "").split(".");
  const key = path.pop();
  const holder = path.reduce((outer, part) => (outer[part] ??= {}), fields);
  const value = valueOf(control);
  if (control.name.endsWith("[]")) (holder[key] ??= []).push(...(value === undefined ? [] : [value]));
  else if (value !== undefined) holder[key] = value;
}

function valueOf(control) {
  if (control.type === "file") return control.files[0]; // The host sends it on ahead.
  if (control.type === "checkbox" && !control.hasAttribute("value")) return control.checked;
  if (control.matches("[type=checkbox], [type=radio]") && !control.checked) return undefined;
  if (control.type === "number" && control.value === "") return undefined;
  return control.value;
}

function typedKey(field) {
  const page = location.pathname.slice(baseUrl().length);
  const scope = field.closest("[data-scope]")?.dataset.scope ?? page;
  return `typed.${scope}.${field.id}`;
}

export function keepTyped(field) {
  if (field.matches(TYPED)) rememberOwn(typedKey(field), field.value || null, "sessionStorage");
}

export function restoreTyped(container) {
  for (const field of container.querySelectorAll(TYPED)) {
    if (field.restored) continue;
    field.restored = true;
    field.value = recallOwn(typedKey(field), "sessionStorage") ?? field.value;
  }
}

// Returns what empties the form once its action has landed, by when it may have left the page.
export function clearerOf(form) {
  // What a seat typed for the move that it did not make goes too.
  const moved = form?.getAttribute("data-action") === "play" && form.closest("[data-by]");
  const keys = [...toldBefore(form), ...((moved || form)?.querySelectorAll(TYPED) ?? [])].map(typedKey);
  const root = form?.closest(".tg");
  return () => {
    keys.forEach((key) => rememberOwn(key, null, "sessionStorage"));
    // The next go is drawn before the answer comes, so its fields may have been given these words.
    for (const field of root?.querySelectorAll(TYPED) ?? []) {
      if (keys.includes(typedKey(field))) field.value = field.defaultValue;
    }
    form?.reset();
  };
}
