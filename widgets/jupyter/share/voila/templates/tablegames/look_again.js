// The widget manager polls for a widget for 2 s, and does not look again after its last sleep.
// A busy machine oversleeps, the state arrives meanwhile, and the widget is given up for good.

Object.defineProperty(window, "jupyterapp", {
  configurable: true,
  set(app) {
    Object.defineProperty(window, "jupyterapp", { value: app, writable: true });
    app.widgetManagerPromise.promise.then((manager) => {
      const find = manager.get_model.bind(manager);
      manager.get_model = (id) =>
        find(id).catch((error) => (manager.has_model(id) ? find(id) : Promise.reject(error)));
    });
  },
});
