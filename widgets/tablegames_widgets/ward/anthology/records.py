"""What is stored of an anthology. A table's id is never in a key, since a restore changes it."""

from typing import Annotated, Literal

from msgspec import Meta

from tablegames.engine import Value

VERSION = 1
LONGEST = 4_000
"""Characters, in one write-up."""

Version = Annotated[int, Meta(ge=1, le=VERSION)]
Forms = Literal["story", "script", "both"]
Title = Annotated[str, Meta(max_length=80)]
CaseId = tuple[str, int]
"""The first table of a run of games, and the game's number in it."""

NO_CASE: CaseId = ("", 0)


class Piece(Value):
    """One pupil's write-up of one case, or a pair's."""

    case: CaseId
    authors: tuple[str, ...]
    """It is kept in the folder of the first, who began it."""
    words: str = ""
    edited: str | None = None
    """The teacher's version, which is printed in place of theirs."""
    edited_from: str = ""
    left_out: bool = False

    @property
    def printed(self) -> str:
        return self.words if self.edited is None else self.edited

    @property
    def has_moved_on(self) -> bool:
        return self.edited is not None and self.words != self.edited_from


class Folder(Value):
    version: Version
    pieces: tuple[Piece, ...] = ()


class Choices(Value):
    """The teacher's, for the whole book."""

    version: Version
    title: Title = ""
    forms: Forms = "story"
    names: bool = True
    left_out: tuple[CaseId, ...] = ()
