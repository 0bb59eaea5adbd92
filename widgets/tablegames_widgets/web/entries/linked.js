// All the script that a widget carries when the server has the rest, for the browser to keep.

function addStylesheet(address) {
  // Last in the head, so that it outranks Jupyter's. A Voila page has fetched its own already.
  const href = document.getElementById("tg-loading-theme")?.href ?? address;
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  document.head.append(link);
  return new Promise((resolve) => (link.onload = link.onerror = resolve));
}

export default {
  // Fetched here and not above: anywidget deafens a widget whose module takes 2 s to load.
  async render(view) {
    const { script, stylesheet } = view.model.get("_links");
    window.tablegamesStyled ??= addStylesheet(stylesheet);
    const widget = await import(new URL(script, location.href).href);
    await window.tablegamesStyled;
    return widget.default.render(view);
  },
};
