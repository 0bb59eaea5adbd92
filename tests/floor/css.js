// The features that a stylesheet uses, by MDN's names.

import { generate, parse, walk } from "css-tree";
import { lacking, mdn } from "./compat.js";

const UNITS = [
  [/^cq/, "container_query_length_units"],
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^sv/, "viewport_percentage_units_small"],
  [/^lv/, "viewport_percentage_units_large"],
];
const FUNCTION_FAMILIES = ["", "color.", "gradient.", "image.", "basic-shape.", "easing-function."];

export function cssFeatures(source, context = "stylesheet") {
  const found = [];
  const tree = parse(source, {
    context,
    parseCustomProperty: true,
    onParseError: (error) => found.push(`unreadable: ${error.message}`),
  });
  walk(tree, function (node) {
    if (node.type === "Declaration" && hasFallback(node, this.block)) return walk.skip;
    found.push(...featuresOf(node, this));
  });
  return found;
}

function* featuresOf(node, { rule, declaration }) {
  switch (node.type) {
    case "Atrule":
      yield `css.at-rules.${node.name}`;
      if (rule) yield "css.selectors.nesting";
      break;
    case "Rule":
      if (rule) yield "css.selectors.nesting";
      break;
    case "NestingSelector":
      yield "css.selectors.nesting";
      break;
    case "FeatureRange":
      yield "css.at-rules.media.range_syntax";
      break;
    case "Feature":
      yield `css.at-rules.media.${node.name}`;
      break;
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      yield `css.selectors.${node.name}`;
      break;
    case "Nth":
      if (node.selector) yield "css.selectors.nth-child.of_syntax";
      break;
    case "Declaration":
      yield `css.properties.${node.property}`;
      break;
    case "Identifier":
      if (declaration) yield `css.properties.${declaration.property}.${node.name}`;
      break;
    case "Dimension":
      yield `css.types.length.${UNITS.find(([units]) => units.test(node.unit))?.[1] ?? node.unit}`;
      break;
    case "Function":
      for (const family of FUNCTION_FAMILIES) yield `css.types.${family}${node.name}`;
      if (node.name in mdn.css.types.color && node.children.first?.name === "from") {
        yield `css.types.color.${node.name}.relative_syntax`;
      }
  }
}

// An earlier declaration of the property stands wherever this one is not understood, but a var()
// puts that judgement off until too late. Or a -webkit- twin serves every browser that lacks it.
function hasFallback(declaration, block) {
  const { property, value } = declaration;
  const siblings = block?.children.toArray() ?? [];
  const earlier = siblings.slice(0, siblings.indexOf(declaration)).map((each) => each.property);
  if (earlier.includes(property)) return !`${property} ${generate(value)}`.includes("--");
  const feature = `css.properties.${property}`;
  return (
    earlier.includes(`-webkit-${property}`) &&
    !lacking(feature).some((browser) => lacking(feature, "-webkit-").includes(browser))
  );
}
