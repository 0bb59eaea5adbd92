// node check.js FILE...
// Prints, as JSON, each feature in the files that a supported browser lacks, and where it is used.

import { readFileSync } from "node:fs";
import { extname } from "node:path";
import { lacking } from "./compat.js";
import { cssFeatures } from "./css.js";
import { htmlFeatures } from "./html.js";
import { jsFeatures } from "./js.js";

const READERS = { ".css": cssFeatures, ".js": jsFeatures, ".html": htmlFeatures, ".j2": htmlFeatures };

const faults = {};
for (const file of process.argv.slice(2)) {
  for (const feature of new Set(READERS[extname(file)](readFileSync(file, "utf-8")))) {
    if (feature.startsWith("unreadable") || lacking(feature).length) {
      (faults[feature] ??= []).push(file);
    }
  }
}
console.log(JSON.stringify(faults));
