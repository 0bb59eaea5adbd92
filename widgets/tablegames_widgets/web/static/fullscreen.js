// Safari before 16.4 has full screen only under its own names.

if (!document.exitFullscreen && document.webkitExitFullscreen) {
  Element.prototype.requestFullscreen = Element.prototype.webkitRequestFullscreen;
  document.exitFullscreen = document.webkitExitFullscreen;
  Object.defineProperty(document, "fullscreenElement", {
    get: () => document.webkitFullscreenElement,
  });
}
