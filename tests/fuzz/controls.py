"""What a page's buttons and forms would send, as `web/static/fields.js` gathers it."""

import json
from html.parser import HTMLParser

from tests.fuzz.mutations import sometimes


class Controls(HTMLParser):
    """The messages that a page could send, with its forms filled in at random."""

    def __init__(self, rng, html):
        super().__init__()
        self._rng, self._offers, self._form, self._select, self.at = rng, [], {}, "", ""
        self.feed(html)

    def messages(self):
        return [(action, {"at": self.at} | form | own) for action, form, own in self._offers]

    def handle_starttag(self, tag, attributes):
        given = {name: value or "" for name, value in attributes}
        self.at = given.get("data-at", self.at)
        if tag == "form":
            self._form = {}
        if "data-action" in given:
            own = json.loads(given.get("data-fields", "{}"))
            self._offers.append((given["data-action"], self._form, own))
        if tag == "select":
            self._select = given.get("name", "")
        elif tag == "option":
            self._fill(self._select, given.get("value", ""))
        elif tag in ("input", "textarea") and "name" in given:
            self._fill(given["name"], self._typed(given))

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = {}

    def _typed(self, given):
        if given.get("type") == "checkbox" and "value" not in given:
            return sometimes(self._rng, 0.5)
        usual = "1" if given.get("type") == "number" else "3 5 <blink>"
        return given.get("value") or usual

    def _fill(self, name, value):
        *path, key = name.removesuffix("[]").split(".")
        holder = self._form
        for part in path:
            holder = holder.setdefault(part, {})
        if name.endswith("[]"):
            holder.setdefault(key, []).extend([value] * sometimes(self._rng, 0.7))
        elif key not in holder or sometimes(self._rng, 0.4):
            holder[key] = value
