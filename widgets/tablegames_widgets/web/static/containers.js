// Safari 15 has no container units, so there each container is measured and given `--cqw` and
// `--cqh`. The stylesheet reads those, and marks its containers: see web/containers.py.

const HAS_CONTAINERS = CSS.supports("container-type: size");
const DEEPEST_NESTING = 4;

const containerSizer = new ResizeObserver(() => requestAnimationFrame(measureContainers));
let watchedContainers = new Set();

export function measureContainers() {
  if (HAS_CONTAINERS) return;
  const containers = findContainers();
  for (const [{ style }, type] of containers) if (type === "size") style.contain = "size";
  // An outer one's units may set an inner one's size. Each pass lays the page out once.
  for (let pass = 0; pass < DEEPEST_NESTING; pass++) {
    const stale = [...containers].flatMap(staleUnits);
    if (stale.length === 0) break;
    for (const { style, unit, length } of stale) style.setProperty(unit, length);
  }
  for (const box of watchedContainers) if (!containers.has(box)) containerSizer.unobserve(box);
  for (const box of containers.keys()) if (!watchedContainers.has(box)) containerSizer.observe(box);
  watchedContainers = new Set(containers.keys());
}

// A map from each container on the page to its type.
function findContainers() {
  const ours = (sheet) => !sheet.href || sheet.href.startsWith(`${location.origin}/`);
  const rules = [...document.styleSheets].filter(ours).flatMap((sheet) => [...sheet.cssRules]);
  return new Map(
    rules.flatMap(({ style, selectorText }) => {
      const type = style?.getPropertyValue("--container").trim();
      return type ? [...document.querySelectorAll(selectorText)].map((box) => [box, type]) : [];
    }),
  );
}

function staleUnits([{ style, clientWidth, clientHeight }, type]) {
  const sizes = { "--cqw": clientWidth, ...(type === "size" && { "--cqh": clientHeight }) };
  return Object.entries(sizes)
    .map(([unit, size]) => ({ style, unit, length: `${size / 100}px` }))
    .filter(({ unit, length }) => style.getPropertyValue(unit) !== length);
}
