"""A phone without a browser: the same screen and messages, and all that it was ever sent."""

import re
import secrets

import msgspec

from tablegames_widgets.phones.phone_screen import PhoneScreen
from tablegames_widgets.web.visit import Visit


class Phone:
    def __init__(self, code="", name="", device=None, address=None):
        self.device = device or secrets.token_hex(8)
        self.received = []
        screen = PhoneScreen(self.device, address or self.device, code)
        self.visit = Visit(screen, self.received.append)
        self.visit.redraw()
        if name:
            assert self.do("join", name=name) is None

    @property
    def page(self):
        self.visit.redraw()
        return self.received[-1]

    @property
    def pupil(self):
        self.visit.redraw()
        return self.visit.screen.found[1]

    def do(self, action, **fields):
        """Returns the refusal, if there is one."""
        at = re.search(r'data-at="(.*?)"', self.page)
        message = {"id": 1, "action": action, "fields": ({"at": at[1]} if at else {}) | fields}
        return self.visit.receive(message).get("refusal")

    def play(self, move, **fields):
        return self.do("play", **msgspec.to_builtins(move), **fields)


def add_partner(phone, name):
    """Returns the refusal, if there is one."""
    phone.do("pairing", on=True)
    return phone.do("pair", name=name)
