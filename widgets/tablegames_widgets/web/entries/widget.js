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
    model.on("change:html", () => host.show(model.get("html")));
    model.on("msg:custom", (message) => host.hear(message));
    host.show(model.get("html"));
    return () => host.close();
  },
};
