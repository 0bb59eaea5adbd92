// The features that a template's tags use, by MDN's names.

import { cssFeatures } from "./css.js";

const JINJA = /\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}/gs;
const TAG = /<([a-z][\w-]*)((?:"[^"]*"|[^">])*)>/gi;
const ATTRIBUTE = /([a-z][\w-]*)(?:="([^"]*)")?/gi;

export function* htmlFeatures(template) {
  const html = template.replace(JINJA, (code) => (code.startsWith("{{") ? "0" : " "));
  for (const [, tag, attributes] of html.matchAll(TAG)) {
    yield `html.elements.${tag}`;
    for (const [, name, value = ""] of attributes.matchAll(ATTRIBUTE)) {
      yield `html.global_attributes.${name}`;
      yield `html.elements.${tag}.${name}`;
      yield `html.elements.${tag}.${name}_${value}`;
      if (name !== "style") continue;
      // With its Jinja taken out, a style need not be whole.
      for (const feature of cssFeatures(value, "declarationList")) {
        if (feature.startsWith("css.")) yield feature;
      }
    }
  }
}
