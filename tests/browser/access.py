"""Using a page as those do who cannot see it well, or cannot point."""

from contextlib import contextmanager
from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT

MOST_TABS = 150

_THRIFT = Path(__file__).with_name("thrifty_axe.js").read_text("utf-8")
_AXE = """async (options) => (await axe.run({ resultTypes: ["violations"], ...options })).violations
  .filter((fault) => ["serious", "critical"].includes(fault.impact))
  .flatMap((fault) => fault.nodes.map((node) => `${fault.id}: ${node.html} ${node.failureSummary}`))
"""
_MOVING = """() => document.getAnimations()
  .filter((motion) => motion.effect.getComputedTiming().endTime > 1)
  .map((motion) => motion.animationName ?? motion.transitionProperty)"""


def faults(page):
    """What axe-core finds serious or critical, light and dark."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
        page.evaluate(_THRIFT)
    with _theme(page, "light"):
        found = page.evaluate(_AXE, {})
    with _theme(page, "dark"):
        return found + [f"dark {f}" for f in page.evaluate(_AXE, {"runOnly": ["color-contrast"]})]


@contextmanager
def _theme(page, theme):
    """With motion off, so that no colour is caught half-way."""
    switch = """(theme) => {
      const before = document.documentElement.dataset.theme;
      document.documentElement.dataset.theme = theme;
      return before;
    }"""
    page.emulate_media(reduced_motion="reduce")
    before = page.evaluate(switch, theme)
    yield
    page.evaluate(switch, before)


def moving(page):
    """The names of whatever is being animated."""
    return page.evaluate(_MOVING)


def announced(page):
    """What a screen reader was last told."""
    return " ".join(page.locator(".tg-announcer").all_text_contents()).strip()


def tab_to(page, control):
    """Reach a control with the Tab key alone, from wherever the focus is."""
    control.wait_for()
    where = """(control) => control === document.activeElement ? "" :
      control.compareDocumentPosition(document.activeElement) & Node.DOCUMENT_POSITION_FOLLOWING
        ? "Shift+Tab" : "Tab" """
    for _ in range(MOST_TABS):
        if not (key := control.evaluate(where)):
            return
        page.keyboard.press(key)
    raise AssertionError(f"Tab never reaches {control}.")


def by_keyboard(page, control, key="Enter"):
    tab_to(page, control)
    page.keyboard.press(key)
