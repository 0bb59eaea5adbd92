// A double click, a double tap or a held key presses once, unless the control has `data-repeats`.

const CONTROLS = "button, [role=button], summary, a[href], label.tick, [type=checkbox]";
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 24;

export function repeats(control) {
  return Boolean(control?.matches("[data-repeats]"));
}

export function ignoreDoubleClicks(root) {
  let tap = null;
  let first = null;

  // A mouse's clicks are counted in `detail`, but each tap on an iPad is a first click.
  root.addEventListener("pointerup", ({ pointerType, timeStamp, clientX: x, clientY: y }) => {
    const second = isRecent(tap, timeStamp) && Math.hypot(x - tap.x, y - tap.y) < DOUBLE_TAP_PX;
    tap = pointerType === "mouse" ? null : { timeStamp, x, y, second };
  });

  // The page is redrawn between the two halves, so the second may land on anything at all.
  function judge(event) {
    if (!event.detail) return; // From a key or a script.
    const control = event.target.closest(CONTROLS);
    const second = event.detail > 1 || (isRecent(tap, event.timeStamp) && tap.second);
    if (!second) {
      first = control && { repeats: repeats(control) };
    } else if (first ? !(first.repeats && repeats(control)) : control) {
      event.preventDefault();
      event.stopPropagation();
    }
  }
  root.addEventListener("click", judge, { capture: true });

  root.addEventListener("keydown", (event) => {
    const held = event.repeat && event.key === "Enter";
    if (held && !event.target.matches("textarea, [data-repeats]")) event.preventDefault();
  });
}

function isRecent(tap, now) {
  return tap !== null && now - tap.timeStamp < DOUBLE_TAP_MS;
}
