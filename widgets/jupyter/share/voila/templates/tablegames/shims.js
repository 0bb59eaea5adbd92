// What Voila's and anywidget's scripts call, and the oldest browsers that we support lack.

AbortSignal.any ??= (signals) => {
  const any = new AbortController();
  for (const signal of signals) {
    if (signal.aborted) any.abort(signal.reason);
    else signal.addEventListener("abort", () => any.abort(signal.reason), { signal: any.signal });
  }
  return any.signal;
};

AbortSignal.timeout ??= (milliseconds) => {
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(new DOMException("Timed out", "TimeoutError")), milliseconds);
  return timeout.signal;
};
