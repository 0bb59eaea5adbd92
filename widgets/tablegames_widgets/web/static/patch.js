// Bring the page in line with new HTML, keeping focus, open menus and half-typed text.

// One of a long list's items. It holds no element of its own tag, so its end is easily found.
const LISTED = /<(\w+) data-listed id="([\w-]+)"[^]*?<\/\1>/g;

export function patch(container, html) {
  // An item that is as it was is neither parsed nor compared: an empty one stands in for it.
  const [before, items] = [container.listed, (container.listed = new Map())];
  const template = document.createElement("template");
  template.innerHTML = html.replace(LISTED, (item, tag, id) => {
    items.set(id, item);
    return before?.get(id) === item ? `<${tag} data-stand-in id="${id}"></${tag}>` : item;
  });
  patchChildren(container, template.content);
  // These found no item to leave alone, since theirs has moved to another parent.
  for (const empty of container.querySelectorAll("[data-stand-in]")) empty.outerHTML = items.get(empty.id);
}

// Two nodes with one key are the same thing, drawn twice. Text typed for one move or one
// field must never turn up in another's.
function keyOf(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const purpose = node.matches("form") ? node.getAttribute("data-fields") : "";
  const kind = node.matches("details, input") ? [node.className, node.type] : "";
  return [node.nodeName, node.getAttribute("id"), node.getAttribute("name"), purpose, kind].join();
}

function patchChildren(parent, wanted) {
  const spare = new Map();
  for (const node of parent.childNodes) {
    const key = keyOf(node);
    if (!spare.has(key)) spare.set(key, []);
    spare.get(key).push(node);
  }
  const pairs = [...wanted.childNodes].map((next) => [spare.get(keyOf(next))?.shift(), next]);
  for (const nodes of spare.values()) nodes.forEach((node) => node.remove());

  let cursor = parent.firstChild;
  for (const [old, next] of pairs) {
    if (old?.contains(document.activeElement)) {
      // Moving it would drop the focus, so what stands in its way moves instead.
      while (cursor !== old) {
        const obstacle = cursor;
        cursor = cursor.nextSibling;
        parent.append(obstacle);
      }
    }
    if (old && old === cursor) cursor = cursor.nextSibling;
    else parent.insertBefore(old ?? next, cursor);
    if (old) patchNode(old, next);
  }
}

function patchNode(old, next) {
  if (old.isEqualNode(next)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = next.nodeValue;
    return;
  }
  if (next.hasAttribute("data-stand-in")) return;
  const before = servedValue(old);
  patchAttributes(old, next);
  const after = servedValue(next);
  if (!old.localName.startsWith("tg-")) patchChildren(old, next);
  if (after !== undefined) patchValue(old, before, after);
}

function patchAttributes(old, next) {
  const theirs = (name) =>
    (name === "open" && old.localName === "details") ||
    (name === "aria-invalid" && old.refused) ||
    (name === "style" && old.hasAttribute("data-fit") && !next.hasAttribute("style"));
  for (const name of old.getAttributeNames()) {
    if (!next.hasAttribute(name) && !theirs(name)) old.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (old.getAttribute(name) !== value && !theirs(name)) old.setAttribute(name, value);
  }
}

// The value that the server drew, as opposed to the one that has been typed since.
function servedValue(field) {
  if (field.matches("[type=checkbox], [type=radio]")) return field.defaultChecked;
  if (field.matches("input:not([type=file]), textarea")) return field.defaultValue;
  if (field.matches("select")) return field.querySelector("[selected]")?.value ?? null;
  return undefined;
}

export function showServed(field) {
  patchValue(field, undefined, servedValue(field) ?? null);
}

function patchValue(field, before, after) {
  if (before === after || after === null) return;
  if (typeof after === "boolean") field.checked = after;
  else if (!field.typing && field.value !== after) field.value = after;
}
