// A field never passes off a refused value as the one that the page's results are for.

import { showServed } from "./patch.js";

// Words are somebody's work, so they are marked and left to be corrected.
const WORDS = "textarea, [type=text], [type=search]";

export function markRefused(field) {
  field.refused = true;
  field.setAttribute("aria-invalid", "true");
}

export function unmarkRefused(field) {
  if (field.refused) field.removeAttribute("aria-invalid");
  field.refused = false;
}

// After a live field's latest value has been answered, and again when the field is left.
export function settleField(root, field) {
  const beingTyped = field.matches("[type=number]:focus") && !field.closest("[data-live=change]");
  if (beingTyped || field.matches(WORDS)) return;
  // A number may also have been taken as another: rounded, or brought within its limits.
  if (!field.refused && field.type !== "number") return;
  const group = field.type === "radio" ? root.querySelectorAll("[type=radio]") : [field];
  for (const each of group) if (each.name === field.name) showServed(each);
  unmarkRefused(field);
}
