"""A screen draws one page, or part of one, and answers what is done on it."""

import inspect
from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass
from functools import cache
from typing import Any, get_type_hints

from tablegames.engine import Refusal, Value
from tablegames.engine.values import MISSING, FieldRefusal, read_value

from . import wording
from .templates import render


class Upload(Value):
    name: str
    data: bytes


class Download(Value, tag="download"):
    name: str
    data: bytes


class Go(Value, tag="go"):
    """Leave for another address."""

    url: str


class Answer(Value, tag="answer"):
    """Data for the script that asked. The page is not drawn again."""

    value: object


@dataclass(frozen=True)
class Show:
    """Put another screen in this one's place."""

    screen: "Screen"


Reply = Download | Go | Answer | Show | None


class Screen:
    """The action `x` calls the method `do_x`, with the fields that its signature names.

    A screen has no other way in, so its `do_` methods are all that its page is allowed.
    """

    needs_token = True
    """False where a page is open to a pupil, and so must not link to one that asks for it."""

    @property
    def topics(self) -> Set[str]:
        """The topics whose changes redraw this screen: the store's, and those of `pulses`."""
        return frozenset()

    def render(self) -> str:
        raise NotImplementedError

    def can_do(self, action: str) -> bool:
        """Itself, and not by passing it to a screen within."""
        return hasattr(type(self), f"do_{action}")

    def act(self, action: str, fields: Mapping[str, object]) -> Reply:
        method = getattr(type(self), f"do_{action}", None)
        if method is None:
            raise Refusal("That cannot be done from this page.")
        reply: Reply = method(self, **_arguments(method, fields))
        return reply


class TeachersScreen(Screen):
    """A screen whose masthead has the school wording switch."""

    def do_wording(self, school: bool) -> None:
        wording.use_school_wording(school)


class Masthead(TeachersScreen):
    """The top of a page that is made of several widgets."""

    def __init__(self, title: str, game: str = "") -> None:
        self.title = title
        self.game = game

    def render(self) -> str:
        return render("web/masthead.html", title=self.title, game=self.game)


def _arguments(method: Callable[..., Any], fields: Mapping[str, object]) -> dict[str, object]:
    parameters, hints = _signature(method)
    arguments: dict[str, object] = {}
    for parameter in parameters:
        name = parameter.name
        if parameter.kind is parameter.VAR_KEYWORD:
            rest = {key: value for key, value in fields.items() if key != "self"}
            return rest | arguments
        if name in fields or parameter.default is parameter.empty:
            arguments[name] = read_field(name, hints[name], fields)
    return arguments


def read_field(name: str, kind: Any, fields: Mapping[str, object]) -> object:
    """One of an action's fields, checked against its annotation."""
    what = f"The {name.replace('_', ' ')}"
    if name not in fields:
        raise FieldRefusal(f"{what} is missing.", (name,), MISSING)
    try:
        return read_value(fields[name], kind, what)
    except FieldRefusal as refusal:
        refusal.path = (name, *refusal.path)
        raise


@cache
def _signature(method: Callable[..., Any]) -> tuple[list[inspect.Parameter], dict[str, Any]]:
    parameters = list(inspect.signature(method).parameters.values())[1:]
    return parameters, get_type_hints(method, include_extras=True)
