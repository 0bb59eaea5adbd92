// MDN's compatibility data, asked about the oldest browsers that we support.

import { createRequire } from "node:module";

export const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");

const FLOOR = {
  safari: 15.4,
  safari_ios: 15.4,
  chrome: 105,
  chrome_android: 105,
  firefox: 121,
};

const version = (text) => parseFloat(String(text).replace("≤", ""));

// The browsers that lack a feature, such as "css.selectors.has". None, if MDN has no such entry.
export function lacking(feature, prefix = undefined) {
  const support = feature.split(".").reduce((entry, key) => entry?.[key], mdn)?.__compat?.support;
  if (!support) return [];
  const holds = (span, oldest) =>
    !span.flags &&
    !span.alternative_name &&
    span.prefix === prefix &&
    version(span.version_added) <= oldest &&
    !(version(span.version_removed) <= oldest);
  return Object.keys(FLOOR).filter(
    (browser) => ![support[browser] ?? []].flat().some((span) => holds(span, FLOOR[browser])),
  );
}
