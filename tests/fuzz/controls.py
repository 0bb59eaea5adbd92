"""What a page's buttons and forms would send, as `web/static/fields.js` gathers it."""

import json
import re
from dataclasses import dataclass, field
from html import unescape

from tests.fuzz.mutations import sometimes

# Our own templates are regular enough for these, and the crawler reads thousands of pages.
_TAG = re.compile(r'<(/?)([\w-]+)((?:[^>"]+|"[^"]*")*+)>([^<]*)')
_ATTRIBUTE = re.compile(r'([\w-]+)(?:="([^"]*)")?')
_FORM_PARTS = ("form", "button", "input", "select", "option", "textarea")
_VOID = ("input", "img", "br", "hr", "meta", "link", "col", "wbr")


@dataclass(eq=False)
class Input:
    """An input, a text area or a select. Radio buttons of one name make one."""

    name: str
    kind: str
    attributes: dict
    value: object = None
    """As it was drawn. None sends nothing."""
    choices: list = field(default_factory=list)


@dataclass(eq=False)
class Control:
    """A button, a form or a live field."""

    action: str
    own: dict
    place: dict
    """Its `at` and `by`."""
    inputs: list
    repeats: bool
    label: str = ""
    told: list = field(default_factory=list)
    """The inputs of a lead-up, which go with whichever move is made."""

    def fields(self, typed=lambda each: each.value):
        """What it sends, when each input holds what `typed` gives for it."""
        fields = dict(self.place)
        for each in (*self.told, *self.inputs):
            *path, key = each.name.removesuffix("[]").split(".")
            holder, value = fields, typed(each)
            for part in path:
                holder = holder.setdefault(part, {})
            if each.name.endswith("[]"):
                holder.setdefault(key, []).extend([] if value is None else [value])
            elif value is not None:
                holder[key] = value
        return fields | self.own


@dataclass
class _Element:
    tag: str
    place: dict
    form: Control | None = None
    control: Control | None = None
    input: Input | None = None
    led_up: bool = False


class Page:
    """The controls that can be pressed. A form counts once for each of its submit buttons."""

    def __init__(self, html):
        self.controls, self.at, self._open = [], "", [_Element("", {})]
        self._told = []
        for closes, tag, attributes, text in _TAG.findall(html):
            if closes:
                self._close(tag)
            elif not attributes.endswith("/"):
                matters = tag in _FORM_PARTS or "data-" in attributes
                found = _ATTRIBUTE.findall(attributes) if matters else ()
                self._start(tag, {name: unescape(value) for name, value in found})
            if text.strip():
                self._text(unescape(text))

    def _start(self, tag, given):
        outer = self._open[-1]
        marks = {name: given[f"data-{name}"] for name in ("at", "by") if f"data-{name}" in given}
        here = _Element(tag, outer.place | marks, outer.form, outer.control, outer.input)
        here.led_up = outer.led_up or "data-led-up" in given
        self.at = marks.get("at", self.at)
        if tag not in _VOID:
            self._open.append(here)
        if "disabled" in given:
            return
        if tag == "option" and here.input:
            here.input.choices.append(given.get("value"))
            if "selected" in given or len(here.input.choices) == 1:
                here.input.value = given.get("value")
        elif tag in ("input", "select", "textarea") and "name" in given:
            here.input = _input(tag, given, here.form.inputs if here.form else [])
            if here.input.name.startswith("told."):
                self._told.append(here.input)
        self._offer(here, given)

    def _offer(self, here, given):
        form, repeats = here.form, "data-repeats" in given
        inputs = form.inputs if form else [here.input] if here.input else []
        if "data-action" in given:
            own = json.loads(given.get("data-fields", "{}"))
            control = Control(given["data-action"], own, here.place, inputs, repeats)
        elif form and here.tag == "button" and given.get("type", "submit") == "submit":
            control = Control(form.action, form.own, form.place, inputs, repeats)
        else:
            return
        if here.led_up and control.action == "play":
            control.told = self._told
        if here.tag == "form":
            here.form = control
        else:
            here.control = control
        if here.tag != "form" or "data-live" in given:
            self.controls.append(control)

    def _close(self, tag):
        while self._open.pop().tag != tag:
            pass

    def _text(self, data):
        here = self._open[-1]
        if here.input and here.tag == "textarea":
            here.input.value = data.removeprefix("\n")
        elif here.input and here.tag == "option" and here.input.choices[-1:] == [None]:
            here.input.choices[-1] = data.strip()
            if here.input.value is None:
                here.input.value = data.strip()
        elif here.control:
            here.control.label = " ".join((here.control.label + " " + data).split())


def _input(tag, given, others):
    """It joins the `others` of its form."""
    kind, name, value = given.get("type", tag), given["name"], given.get("value", "")
    group = [each for each in others if each.name == name and each.kind == kind == "radio"]
    made = group[0] if group else Input(name, kind, given)
    if not group:
        others.append(made)
    if kind == "checkbox" and "value" not in given:
        made.value, made.choices = "checked" in given, [False, True]
    elif kind in ("checkbox", "radio"):
        made.choices += [value] if kind == "radio" else [value, None]
        made.value = value if "checked" in given else made.value
    elif kind != "file" and (value or kind != "number"):
        made.value = value
    return made


def messages(rng, page):
    """The messages that a page could send, with its forms filled in at random."""

    def typed(each):
        if each.choices:
            return rng.choice(each.choices)
        usual = "1" if each.kind == "number" else "3 5 <blink>"
        return each.value if each.value and sometimes(rng, 0.9) else usual

    return [(control.action, {"at": page.at} | control.fields(typed)) for control in page.controls]
