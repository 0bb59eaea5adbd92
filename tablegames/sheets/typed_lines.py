"""What our `name = value` files share. People type them, so spelling is forgiven."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from tablegames.engine import Refusal, require

from .text_files import quoted


def as_key(words: str) -> str:
    """The same whatever their capitals, and whatever stands between them."""
    return "_".join(re.findall(r"[^\W_]+", words.casefold()))


def check_version(typed: str, newest: int, too_new: str) -> None:
    require(re.fullmatch("[1-9][0-9]{0,5}", typed), f"There is no version {quoted(typed)}.")
    require(int(typed) <= newest, too_new)


@contextmanager
def at(place: str) -> Iterator[None]:
    """A refusal within this says where in the file it arose."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal}") from None
