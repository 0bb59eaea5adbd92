// The host as an anywidget. Its pages are numbered: see web/editions.py.

import { editedLines } from "../static/edits.js";
import { Host } from "../static/host.js";

const REPORT_EVERY_EDITIONS = 4;

export default {
  render({ model, el }) {
    let lines = [];
    let edition = 0; // Whenever it is 0, a message from here brings a whole page.
    let reported = null;
    let shown = null;
    let due = null;

    function post(message) {
      reported = edition;
      try {
        model.send({ ...message, edition });
      } catch {
        // The kernel has gone. Its unanswered pings will raise the banner.
      }
    }

    // The widget has brought the stylesheet, and a second copy would slow every patch.
    document.getElementById("tg-loading-theme")?.remove();
    el.innerHTML = model.get("_frame");
    const host = new Host(el.firstElementChild, post);

    // Pages can come faster than a slow computer draws them, so of those waiting it draws the last.
    function take() {
      const [number, page] = model.get("_page");
      if (typeof page === "string" || (edition && number === edition + 1)) {
        [edition, lines] = [number, editedLines(lines, page)];
        due ??= setTimeout(draw);
      } else if (edition || reported === null) {
        edition = 0;
        post({});
      }
    }

    function draw() {
      clearTimeout(due);
      due = null;
      const html = lines.join("\n");
      if (html !== shown) host.show((shown = html));
      if (edition - reported >= REPORT_EVERY_EDITIONS) post({});
    }

    model.on("change:_page", take);
    model.on("msg:custom", (message) => {
      if (due) draw(); // A reply follows the page that its action drew.
      host.hear(message);
    });
    take();
    if (due) draw();
    return () => host.close();
  },
};
