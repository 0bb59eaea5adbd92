// Read what a button or a form is about to send, and keep half-typed text through a refresh.

import { baseUrl, recallOwn, rememberOwn } from "./page.js";

const MAX_UPLOAD_BYTES = 6_000_000;
const TYPED = "input[type=text][id]:not([data-live]), textarea[id]:not([data-live])";

export function formOf(element) {
  return element.closest("form");
}

// `at` and `by` say where in the log the page was drawn, and for which seat.
export async function fieldsOf(element) {
  const fields = {
    at: element.closest("[data-at]")?.dataset.at,
    by: element.closest("[data-by]")?.dataset.by,
  };
  for (const control of formOf(element)?.elements ?? [element]) {
    if (control.name && !control.disabled && !control.matches("button")) {
      await addField(fields, control);
    }
  }
  return { ...fields, ...JSON.parse(element.getAttribute("data-fields") ?? "{}") };
}

// A name nests with dots (`setup.gentle`), and one that ends in `[]` gathers a list.
async function addField(fields, control) {
  const path = control.name.replace(/\[\]$/, "").split(".");
  const key = path.pop();
  const holder = path.reduce((outer, part) => (outer[part] ??= {}), fields);
  const value = await valueOf(control);
  if (control.name.endsWith("[]")) (holder[key] ??= []).push(...(value === undefined ? [] : [value]));
  else if (value !== undefined) holder[key] = value;
}

async function valueOf(control) {
  if (control.type === "file") return control.files[0] && readUpload(control.files[0]);
  if (control.type === "checkbox" && !control.hasAttribute("value")) return control.checked;
  if (control.matches("[type=checkbox], [type=radio]") && !control.checked) return undefined;
  if (control.type === "number" && control.value === "") return undefined;
  return control.value;
}

function readUpload(file) {
  return new Promise((resolve, reject) => {
    if (file.size > MAX_UPLOAD_BYTES) {
      reject(new Error(`${file.name} is too big: the limit is ${MAX_UPLOAD_BYTES / 1e6} MB.`));
      return;
    }
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, data: reader.result.split(",")[1] ?? "" });
    reader.onerror = () => reject(new Error(`${file.name} could not be read.`));
    reader.readAsDataURL(file);
  });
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
  const keys = [...((moved || form)?.querySelectorAll(TYPED) ?? [])].map(typedKey);
  return () => {
    keys.forEach((key) => rememberOwn(key, null, "sessionStorage"));
    form?.reset();
  };
}
