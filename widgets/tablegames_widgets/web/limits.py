"""Limits on what a device without a token may do. A class never meets them in honest use."""

import sys
import time

MAX_MESSAGE_BYTES = 64_000
MAX_UPLOAD_BYTES = 45_000
"""In base64, such a file fits one message."""
# Jupyter's event loop on Windows fails outright past 512 sockets, the kernels' included.
MAX_SOCKETS = 350 if sys.platform == "win32" else 2000
MAX_SOCKETS_A_DEVICE = 8


class Allowance:
    """So many at once, and then so many a second."""

    def __init__(self, at_once: int, a_second: float) -> None:
        self._at_once = at_once
        self._a_second = a_second
        self._left = float(at_once)
        self._then = time.monotonic()

    @property
    def spent(self) -> bool:
        now = time.monotonic()
        self._left = min(self._at_once, self._left + (now - self._then) * self._a_second)
        self._then = now
        return self._left < 1

    def take(self) -> bool:
        if self.spent:
            return False
        self._left -= 1
        return True


class Allowances:
    """One for each key. The longest unused are forgotten, so that memory is bounded."""

    def __init__(self, at_once: int, a_second: float) -> None:
        self._rate = (at_once, a_second)
        self._each: dict[str, Allowance] = {}

    def __getitem__(self, key: str) -> Allowance:
        allowance = self._each.pop(key) if key in self._each else Allowance(*self._rate)
        self._each[key] = allowance
        if len(self._each) > 10_000:
            del self._each[next(iter(self._each))]
        return allowance


MESSAGES = Allowances(at_once=100, a_second=20)
"""For each device. Typing into a live form sends at most 8 a second."""
WRONG_CODES_A_DEVICE = Allowances(at_once=15, a_second=0.1)
WRONG_CODES_AN_ADDRESS = Allowances(at_once=600, a_second=1)
"""A whole school can stand behind one address."""
