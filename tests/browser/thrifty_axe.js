// Spares axe-core the work whose answer is known, or would be thrown away.
() => {
  const { rules, checks } = axe._audit;
  for (const rule of rules) rule.enabled &&= !["minor", "moderate"].includes(rule.impact);

  // Contrast is most of the work. Text is not measured if text with the same look has passed on
  // this page: the same tags, classes and paint, all the way up. A fault is never remembered.
  const PAINT = ["color", "background-color", "background-image", "opacity", "font-size", "font-weight"];
  const passed = new Set();
  const looks = new WeakMap(); // By axe's own nodes, which it makes anew for each run.

  function lookOf(node) {
    if (!node) return "";
    if (!looks.has(node)) {
      const paint = PAINT.map((property) => node.getComputedStylePropertyValue(property));
      const own = [node.props.nodeName, node.attr("class"), node.attr("style"), ...paint];
      looks.set(node, `${lookOf(node.parent)} > ${own}`);
    }
    return looks.get(node);
  }

  const rule = rules.find(({ id }) => id === "color-contrast");
  const { matches } = rule;
  rule.matches = (element, node) => !passed.has(lookOf(node)) && matches(element, node);

  const check = checks["color-contrast"];
  const { evaluate } = check;
  check.evaluate = function (element, options, node) {
    if (passed.has(lookOf(node))) return true;
    const verdict = evaluate.call(this, element, options, node);
    // Hidden text passes whatever its colour.
    if (verdict && axe.commons.dom.isVisibleOnScreen(node)) passed.add(lookOf(node));
    return verdict;
  };
};
