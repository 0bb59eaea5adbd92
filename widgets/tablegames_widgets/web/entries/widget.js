// The host as an anywidget.

import { Host } from "../static/host.js";

export default {
  render({ model, el }) {
    function post(message) {
      try {
        model.send({ ...message, edition: model.get("edition") });
      } catch {
        // The kernel has gone. Its unanswered pings will raise the banner.
      }
    }

    // The widget has brought the stylesheet, and a second copy would slow every patch.
    document.getElementById("tg-loading-theme")?.remove();
    el.innerHTML = model.get("_frame");
    const host = new Host(el.firstElementChild, post);

    // Pages can come faster than a slow computer draws them, so of those waiting it draws the last.
    let due = null;
    function draw() {
      clearTimeout(due);
      due = null;
      host.show(model.get("html"));
    }

    model.on("change:html", () => (due ??= setTimeout(draw)));
    model.on("msg:custom", (message) => {
      if (due) draw(); // A reply follows the page that its action drew.
      host.hear(message);
    });
    draw();
    return () => host.close();
  },
};
