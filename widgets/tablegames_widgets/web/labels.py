"""Refusing a field by the label that the page gave it, and not by its name in the code."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from html.parser import HTMLParser

from tablegames.engine.values import ANY_KEY, MISSING, FieldRefusal

_LACKING = {"number": "a number is needed", "radio": "a choice is needed", "file": "choose a file"}
_NOT_OF_A_LABEL = ("small", "select", "textarea")


def as_labelled(
    refusal: FieldRefusal, html: str, action: str, fields: Mapping[str, object]
) -> dict[str, str]:
    """A reply's `refusal` and the `field` to mark. Empty unless an input on this page sent it."""
    inputs = [each for each in _Inputs(html, action, fields).sent if each.holds(refusal.path)]
    if not inputs:
        return {}
    first, problem = inputs[0], refusal.problem
    if problem == MISSING:
        problem = _LACKING.get(first.kind, MISSING)
    # The path may fit several, such as every seat's bid, or each button of a radio group.
    if len(inputs) > 1 or not first.label:
        return {"refusal": f"{problem[0].upper()}{problem[1:]}."}
    return {"refusal": f"For “{first.label}”, {problem}.", "field": first.name}


@dataclass
class _Input:
    name: str
    kind: str
    words: list[str]

    @property
    def label(self) -> str:
        return " ".join("".join(self.words).split()).removesuffix(" (optional)").rstrip(":")

    def holds(self, path: tuple[str, ...]) -> bool:
        """A value may be read from a part of its form, as a set-up is from `options`."""
        parts = re.sub(r"\[\]$", f".{ANY_KEY}", self.name).split(".")
        return 0 < len(path) <= len(parts) and all(
            part == step or ANY_KEY in (part, step)
            for part, step in zip(parts[-len(path) :], path, strict=True)
        )


@dataclass
class _Form:
    inputs: list[_Input] = field(default_factory=list)
    sends: bool = False


class _Inputs(HTMLParser):
    """The inputs that join an action with these fields, as `static/fields.js` gathers them."""

    def __init__(self, html: str, action: str, fields: Mapping[str, object]) -> None:
        super().__init__()
        self._action, self._fields = action, fields
        self._forms: list[_Form] = []
        self._form: _Form | None = None
        self._label: list[str] | None = None
        self._aside = 0
        self.feed(html)

    @property
    def sent(self) -> list[_Input]:
        return [each for form in self._forms if form.sends for each in form.inputs]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        self._aside += tag in _NOT_OF_A_LABEL
        if tag == "label":
            self._label = []
        # Outside a form, an element sends itself alone.
        form = self._form or _Form()
        if form is not self._form and (tag == "form" or "data-action" in given):
            self._forms.append(form)
        if tag == "form":
            self._form = form
        if given.get("data-action") == self._action:
            own = json.loads(given.get("data-fields", "{}"))
            form.sends |= all(self._fields.get(name) == value for name, value in own.items())
        kind = given.get("type", tag)
        if tag in ("input", "select", "textarea") and "name" in given and kind != "hidden":
            words = [given["aria-label"]] if "aria-label" in given else self._label
            form.inputs.append(_Input(given["name"], kind, [] if words is None else words))

    def handle_endtag(self, tag: str) -> None:
        self._aside -= tag in _NOT_OF_A_LABEL
        if tag == "label":
            self._label = None
        elif tag == "form":
            self._form = None

    def handle_data(self, data: str) -> None:
        if self._label is not None and not self._aside:
            self._label.append(data)
