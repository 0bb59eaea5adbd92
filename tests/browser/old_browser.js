// Takes from Chromium what Safari 15.4 or Chrome 105 lacks and our pages would otherwise lean on.

delete AbortSignal.any;
delete AbortSignal.timeout;
delete window.requestIdleCallback;

const supports = CSS.supports;
CSS.supports = (...question) => !question[0].includes("container") && supports(...question);

// Misspelt, a feature is treated just as an unknown one is.
const NEWER = new RegExp(
  [
    /(?<![-\w])container(-type)?(?=:)/,
    /@container/,
    /(?<=\d)(cq[whi]|dvh)/,
    /subgrid|field-sizing|text-wrap|safe(?= center)|(?<=even )of/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

async function age(sheet) {
  const css = sheet.href ? await (await fetch(sheet.href)).text() : sheet.textContent;
  if (sheet.aged || !css.includes("--tg-paper:")) return;
  const aged = Object.assign(document.createElement("style"), { aged: true });
  aged.textContent = css.replace(NEWER, "$&-unknown");
  sheet.after(aged);
  sheet.disabled = true;
  sheet.media = "not all";
  window.dispatchEvent(new Event("resize"));
  document.documentElement.dataset.aged = "";
}

new MutationObserver((changes) => {
  for (const node of changes.flatMap(({ addedNodes }) => [...addedNodes])) {
    if (node.matches?.("style, link[rel=stylesheet]")) age(node);
  }
}).observe(document, { childList: true, subtree: true });
