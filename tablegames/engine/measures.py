"""What a game would have a playtest count."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

StateT = TypeVar("StateT")


@dataclass(frozen=True)
class Measure(Generic[StateT]):
    """One figure from each finished game. A playtest gives its average."""

    name: str
    title: str
    """In a pupil's words: "Patients who die"."""
    of: Callable[[StateT], float]
    share: bool = False
    """Whether it is from 0 to 1, and shown per cent. True or false will do."""
