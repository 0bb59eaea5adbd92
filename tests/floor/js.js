// The features that a script uses, by MDN's names.

import { parse } from "acorn";
import { full } from "acorn-walk";
import { lacking, mdn } from "./compat.js";

const CLASSES = Object.entries({ api: mdn.api, "javascript.builtins": mdn.javascript.builtins })
  .flatMap(([family, classes]) => Object.entries(classes).map((entry) => [family, ...entry]));
const GLOBALS = { window: "Window", document: "Document", navigator: "Navigator", crypto: "Crypto" };

// A script does not say what `x` is in `x.toSorted()`. So a method counts when the classes that
// the oldest browsers do have all lack it.
const OWNERS = new Map();
for (const [family, name, members] of CLASSES) {
  if (name === "Symbol" || lacking(`${family}.${name}`).length) continue;
  for (const member of Object.keys(members)) {
    OWNERS.set(member, [...(OWNERS.get(member) ?? []), `${family}.${name}.${member}`]);
  }
}

export function* jsFeatures(source) {
  let tree;
  try {
    // Of this edition's syntax, the oldest browsers lack only what `featuresOf` looks for.
    tree = parse(source, { ecmaVersion: 2022, allowImportExportEverywhere: true });
  } catch (error) {
    yield `unreadable: ${error.message}`;
    return;
  }
  const found = new Set();
  full(tree, (node) => {
    for (const feature of featuresOf(node)) found.add(feature);
  });
  yield* found;
}

function* featuresOf(node) {
  if (node.type === "StaticBlock") yield "javascript.classes.static.initialization_blocks";
  if (/\(\?<[=!]/.test(node.regex?.pattern ?? "")) {
    yield "javascript.regular_expressions.lookbehind_assertion";
  }
  if (node.type === "MemberExpression" && node.object.type === "Identifier" && !node.computed) {
    const [owner, member] = [node.object.name, node.property.name];
    yield `api.${owner}.${member}_static`;
    yield `javascript.builtins.${owner}.${member}`;
    if (Object.hasOwn(GLOBALS, owner)) yield `api.${GLOBALS[owner]}.${member}`;
  }
  if (node.type !== "CallExpression" && node.type !== "NewExpression") return;
  const { name, object, property, computed } = node.callee;
  if (name) yield* [`api.${name}`, `api.Window.${name}`, `javascript.builtins.${name}`];
  if (/^[A-Z]/.test(object?.name ?? "")) return; // A class's own method, seen above.
  const owners = (!computed && OWNERS.get(property?.name)) || [];
  if (owners.length && owners.every((owner) => lacking(owner).length)) yield owners[0];
}
