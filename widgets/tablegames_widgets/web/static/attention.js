// Where a keyboard and a screen reader are led after the page has changed.

// The innermost `data-focus` is the most particular: a game's own control, before the step round it.
export function refocus(screen) {
  const offers = [...screen.querySelectorAll("[data-focus]:not(:disabled)")];
  const innermost = offers.filter((offer, index) => !offer.contains(offers[index + 1] ?? null));
  for (const offer of [...innermost, ...offers]) {
    offer.focus({ preventScroll: true });
    if (document.activeElement === offer) return;
  }
}

// Each `data-announce` as a sentence, and none twice.
export function announcement(screen) {
  const sentences = [...screen.querySelectorAll("[data-announce]")]
    .filter((part) => !part.closest("[hidden]"))
    .map((part) => part.textContent.replace(/\s+/g, " ").trim())
    .filter(Boolean)
    .map((words) => (/[.!?:…][”’)]?$/.test(words) ? words : `${words}.`));
  return [...new Set(sentences)].join(" ");
}
