"""A match may be shared with a table, which must then see each change that is made in Python."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import wraps
from typing import Any, Protocol, TypeVar, cast

Method = TypeVar("Method", bound=Callable[..., Any])


class Keeper(Protocol):
    def seeing(self, *, rewinds: bool) -> AbstractContextManager[None]:
        """The change is made within this."""


def kept(*, rewinds: bool) -> Callable[[Method], Method]:
    """Marks a method of `Match` that changes its log or its position."""

    def decorate(method: Method) -> Method:
        @wraps(method)
        def change(match: Any, *arguments: object, **options: object) -> object:
            if match.keeper is None:
                return method(match, *arguments, **options)
            with match.keeper.seeing(rewinds=rewinds):
                return method(match, *arguments, **options)

        return cast(Method, change)

    return decorate
