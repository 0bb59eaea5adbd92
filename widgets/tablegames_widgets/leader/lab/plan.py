"""What a pupil has set up in the lab. Each try is one of these."""

from functools import lru_cache
from typing import Any, Literal, Self

from msgspec.structs import force_setattr, replace

from tablegames.engine import Refusal, Value, require
from tablegames.leader import Colour, Preset, Rules
from tablegames.leader.rule_language import Mistake, RuleMistakes, text_of_file

from .settings import Settings

MAX_TEXT = 20_000
"""Characters. Every possible rule, written out, comes to about 5,000."""


class Plan(Value, kw_only=True):
    """While `text` has a mistake in it, `rules` are the last that had none.

    So half-written rules are kept with their try, like any others.
    """

    version: Literal[1] = 1
    preset: str
    text: str
    rules: Rules
    cells: dict[Colour, int]
    stimulation: int
    runs: int = 1000
    seed: int = 1
    twin: Colour | None = None
    """The colour of the one more cell that a second dish has."""
    counted: bool = False
    """Whether the statistics have been asked for."""

    def __post_init__(self) -> None:
        _require_short(self.text)
        checked = self.settings
        for field in checked.__struct_fields__:
            force_setattr(self, field, getattr(checked, field))

    @classmethod
    def of(cls, preset: Preset, **changes: Any) -> Self:
        start = cls(
            preset=preset.name,
            text=preset.text,
            rules=preset.rules,
            cells=preset.cells,
            stimulation=preset.stimulation,
            seed=preset.seed,
            twin=preset.extra if preset.twins else None,
        )
        return replace(start, **changes)

    @property
    def settings(self) -> Settings:
        return Settings(self.rules, self.cells, self.stimulation, self.runs, self.seed)

    @property
    def mistakes(self) -> tuple[Mistake, ...]:
        return _read(self.text)[1]

    def require_no_mistakes(self) -> None:
        if self.mistakes:
            raise Refusal(f"First fix the mistake on line {self.mistakes[0].line} of the rules.")

    def written(self, text: str) -> Self:
        _require_short(text)
        return replace(self, text=text, rules=_read(text)[0] or self.rules)

    def with_file(self, data: bytes, name: str) -> Self:
        plan = self.written(text_of_file(data, name))
        require(plan.rules.lines or plan.mistakes, "There are no rules in that file.")
        return plan


def _require_short(text: str) -> None:
    require(
        len(text) <= MAX_TEXT,
        f"The lab takes rules of up to {MAX_TEXT:,} characters, and these have {len(text):,}.",
    )


@lru_cache(maxsize=256)
def _read(text: str) -> tuple[Rules | None, tuple[Mistake, ...]]:
    try:
        return Rules.parse(text), ()
    except RuleMistakes as refusal:
        return None, refusal.mistakes
    except Refusal as refusal:  # A fault of the whole text, such as a table with a column missing.
        return None, (Mistake(1, str(refusal)),)
