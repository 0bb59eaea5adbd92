// The widget manager polls for a widget for 2 s, and does not look again after its last sleep.
// If the state arrives during that sleep, which a busy machine stretches, the widget's renderer
// finds `restoredStatus` true and gives up for good. Told false, it looks again at `restored`.

Object.defineProperty(window, "jupyterapp", {
  configurable: true,
  set(app) {
    Object.defineProperty(window, "jupyterapp", { value: app, writable: true });
    app.widgetManagerPromise.promise.then((manager) => {
      let looksLeft = 10; // A widget that really is missing must still be reported.
      Object.defineProperty(manager, "restoredStatus", {
        get() {
          const restored = Reflect.get(Object.getPrototypeOf(manager), "restoredStatus", manager);
          if (!restored || looksLeft-- <= 0) return restored;
          setTimeout(() => manager.restored.emit());
          return false;
        },
      });
    });
  },
});
