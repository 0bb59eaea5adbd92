"""What is wrong with a lesson, and where."""

from collections.abc import Iterable
from dataclasses import dataclass

from tablegames.engine import Refusal
from tablegames.sheets.text_files import quoted

MOST_TOLD = 10

Path = tuple[str | int, ...]


@dataclass(frozen=True)
class Mistake:
    path: Path
    """Of the field, from its step or else from the top of the lesson."""
    problem: str
    step: int = 0
    """Counted from 1."""
    line: int = 0

    def __str__(self) -> str:
        places = [
            f"line {self.line}" if self.line else "",
            f"step {self.step}" if self.step else "",
            *(quoted(part) if isinstance(part, str) else f"item {part + 1}" for part in self.path),
        ]
        sentence = ": ".join(filter(None, (", ".join(filter(None, places)), self.problem)))
        return sentence[0].upper() + sentence[1:] + ("" if sentence[-1] in ".?" else ".")


class Mistakes(Refusal):
    def __init__(self, mistakes: Iterable[Mistake]) -> None:
        self.all = tuple(mistakes)
        told = [str(mistake) for mistake in self.all[:MOST_TOLD]]
        if untold := self.all[MOST_TOLD:]:
            told.append(f"And {len(untold):,} more.")
        super().__init__("\n".join(told))
