"""Where a case takes place. A setting changes words and pictures, and never how a case goes."""

import re
from typing import Annotated, Literal, get_args

from msgspec import Meta

from tablegames.engine import Value
from tablegames.engine.values import MAX_WORDS

from ..content import words_in
from .parts import BLANK, CUES, TOPICS

UNTITLED = "Untitled setting"
MAX_TITLE = 60
MOST_IN_A_LIST = 200
MOST_LETTERS = 100_000
"""In all. Every table's save holds its whole setting."""

Look = Literal["castle", "temple", "starship", "clinic"]
LOOKS: tuple[Look, ...] = get_args(Look)
LANGUAGE = re.compile(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8}){0,3}")
_RIGHT_TO_LEFT = {"ar", "ckb", "dv", "fa", "he", "ps", "sd", "ug", "ur", "yi"}

Line = Annotated[str, Meta(min_length=1, max_length=MAX_WORDS)]


class Setting(Value):
    title: Annotated[str, Meta(pattern=r"\S", max_length=MAX_TITLE)]
    about: Annotated[str, Meta(max_length=MAX_WORDS)] = ""
    look: Look = "clinic"
    language: str = "en"
    """A tag such as "fr" or "pt-BR"."""
    prompts: dict[str, Annotated[tuple[Line, ...], Meta(max_length=MOST_IN_A_LIST)]] = {}  # noqa: RUF012
    """By topic. Where it has none, none is offered and bots say nothing."""
    lines: dict[str, Line] = {}  # noqa: RUF012
    """By cue. Where it has none, the plain one stands in."""

    def __post_init__(self) -> None:
        if not LANGUAGE.fullmatch(self.language):
            raise ValueError("a language is given by its code, such as en, fr or pt-BR")
        if unknown := (self.prompts.keys() - TOPICS.keys()) | (self.lines.keys() - CUES.keys()):
            raise ValueError(f"a setting has no part called “{min(unknown)[:40]}”")
        for cue, line in self.lines.items():
            check_blanks(cue, line)
        if sum(len(line) for lines in self.prompts.values() for line in lines) > MOST_LETTERS:
            raise ValueError(f"a setting's lists can hold {MOST_LETTERS:,} characters in all")

    def __hash__(self) -> int:
        return hash(self.title)

    @property
    def direction(self) -> Literal["ltr", "rtl"]:
        return "rtl" if self.language.lower().partition("-")[0] in _RIGHT_TO_LEFT else "ltr"

    def ideas(self, topic: str) -> tuple[str, ...]:
        return self.prompts.get(topic, ())

    def line(self, cue: str) -> str:
        return self.lines.get(cue) or CUES[cue].plain

    def fate_in_words(self, fate: str, *, gentle: bool) -> dict[str, str]:
        """Its `title` and `meaning`. W21: gentle endings are the same table, in other words."""
        softened = gentle and fate in words_in("endings")["gentle"]
        return self._ending("gentle" if softened else "fates", fate)

    def outcome_in_words(self, outcome: str) -> dict[str, str]:
        """Its `title`, `short` title and `meaning`, and the `twist` that the patient adds."""
        return self._ending("outcomes", outcome)

    def _ending(self, table: str, name: str) -> dict[str, str]:
        plain = words_in("endings")[table][name]
        return {part: self.lines.get(f"{table}.{name}.{part}", plain[part]) for part in plain}


def check_blanks(cue: str, line: str) -> None:
    for blank in BLANK.findall(line):
        if blank not in (allowed := CUES[cue].blanks):
            could = ", ".join(f"{{{each}}}" for each in allowed) or "no blanks"
            raise ValueError(f"“{CUES[cue].title}” cannot use {{{blank[:40]}}}. It can use {could}")
