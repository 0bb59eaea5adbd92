// An ellipsis cuts a name's end, which is where "Year 9 Table 1" differs from "Year 9 Table 2". So a
// name that is cut, and begins like another on the page, loses what they share instead.

const LONGEST_NAME = 40;
const ALIKE_FROM = 2; // Letters in common. Any box has room to tell apart names that share fewer.

// One for all, since every range is kept up to date at each change to the page until it is collected.
const nameRange = new Range();

export function restoreNames(container) {
  for (const name of container.querySelectorAll("bdi[data-short]")) {
    name.removeAttribute("data-short");
    name.removeAttribute("title");
    name.replaceChildren(name.textContent);
  }
}

export function shortenNames(container) {
  const names = [...container.querySelectorAll("bdi")].filter(
    (name) => name.textContent.length <= LONGEST_NAME && !name.childElementCount,
  );
  const alike = new Map();
  const beginning = (name) => name.textContent.slice(0, ALIKE_FROM);
  for (const name of names) {
    alike.set(beginning(name), (alike.get(beginning(name)) ?? new Set()).add(name.textContent));
  }
  const searches = names
    .filter((name) => alike.get(beginning(name)).size > 1 && !name.closest(".unseen"))
    .filter(isCut)
    .map((name) => {
      const forms = shorterForms(name.textContent, alike.get(beginning(name)));
      return { name, forms, low: 0, high: forms.length - 1 };
    });
  // The longest form that fits, by halving. All are measured together, to lay the page out less.
  const middle = ({ low, high }) => (low + high) >> 1;
  const unsettled = ({ low, high }) => low < high;
  for (let pending = searches; pending.length; pending = pending.filter(unsettled)) {
    for (const search of pending) search.name.textContent = search.forms[middle(search)];
    for (const search of pending) {
      if (isCut(search.name)) search.low = middle(search) + 1;
      else search.high = middle(search);
    }
  }
  for (const { name, forms, high } of searches) showAs(name, forms[high], forms[0]);
}

// The whole is still there for a screen reader, and for a pointer.
function showAs(name, short, whole) {
  name.dataset.short = short;
  name.title = whole;
  const unseen = { className: "unseen", textContent: whole };
  name.replaceChildren(Object.assign(document.createElement("span"), unseen));
}

function isCut(name) {
  for (let box = name; !box.matches(".tg"); box = box.parentElement) {
    const style = getComputedStyle(box);
    if (style.textOverflow !== "ellipsis" || style.display === "inline") continue;
    // `scrollWidth` is rounded, and a fraction of a pixel too many brings the ellipsis.
    nameRange.selectNodeContents(box);
    const { right, width } = box.getBoundingClientRect();
    const scale = Math.min(1, width / box.offsetWidth); // It may be growing into view.
    const edge = right + 0.05 - scale * parseFloat(style.paddingRight);
    if (box.scrollWidth <= box.clientWidth && nameRange.getBoundingClientRect().right <= edge) {
      return false;
    }
    return box === name || name.getBoundingClientRect().right > edge - parseFloat(style.fontSize);
  }
  return false;
}

function lettersOf(text) {
  return text.match(/\P{M}\p{M}*/gu) ?? [];
}

// Ever shorter. The letters at which it first differs from each of the others are never dropped.
function shorterForms(text, others) {
  const letters = lettersOf(text);
  const telling = new Set();
  for (const other of [...others].filter((each) => each !== text).map(lettersOf)) {
    const at = letters.findIndex((letter, place) => letter !== other[place]);
    telling.add(at < 0 ? letters.length - 1 : at);
  }
  let spaces = 0;
  const words = letters.map((letter) => (letter === " " ? -++spaces : spaces));
  const tellingWords = new Set([...telling].map((place) => words[place]));
  // Other words go first, then what leads up to a telling letter, then what follows it.
  const worth = (place) => {
    if (!tellingWords.has(words[place])) return 0;
    return [...telling].some((at) => at > place && words[at] === words[place]) ? 1 : 2;
  };
  const spare = [...letters.keys()].filter((place) => !telling.has(place));
  spare.sort((one, other) => worth(one) - worth(other) || other - one);
  const forms = [text];
  for (const place of spare) {
    letters[place] = "…";
    forms.push(letters.join("").replace(/ ?…[… ]*/g, "…"));
  }
  return forms;
}
