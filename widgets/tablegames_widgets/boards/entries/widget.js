// The host as an anywidget.

import { Host } from "../static/host.js";

export default {
  render({ model, el }) {
    el.innerHTML = model.get("_frame");
    const host = new Host(el.firstElementChild, (message) => model.send(message));
    model.on("change:html", () => host.show(model.get("html")));
    model.on("msg:custom", (message) => host.hear(message));
    host.show(model.get("html"));
    return () => host.close();
  },
};
