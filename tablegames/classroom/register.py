"""What is stored of a class."""

from typing import Literal

from tablegames.engine import SeatId, Value
from tablegames.storage.seats import MAX_NAME, Name

MAX_PUPILS = 400
MAX_TABLES = 64
FULL = f"A class can have at most {MAX_PUPILS} pupils."

Place = tuple[str, SeatId]
"""A table's id and a seat's."""

NOWHERE: Place = ("", "")

Reason = Literal["in use", "used", "another name", "removed", "crowded"]


class Pupil(Value):
    id: str
    name: Name
    table: str = ""
    """The first table of their run of games, or nothing while they wait for a seat."""
    seat: SeatId = ""
    device: str = ""
    """A digest of the secret that their phone holds, once one has claimed this name.

    The two pupils of a pair have the same.
    """
    left_by: str = ""
    """The same for a phone that has signed out of it, until another has it."""
    left_during: str = ""
    """The game with secrets that was then under way at their table, if any."""
    freed: bool = False
    """Whether the teacher has freed it for a new phone, which even a locked class lets in."""

    @property
    def place(self) -> Place:
        return self.table, self.seat


class Request(Value):
    """A phone that is waiting for the teacher to let it in."""

    number: int
    """The phone shows it, so that the teacher can tell whose it is."""
    device: str
    reason: Reason
    pupil: str = ""
    name: Name = ""
    """What was typed, if it is no pupil's yet."""


class Register(Value):
    name: Name
    code: str
    pupils: tuple[Pupil, ...] = ()
    tables: tuple[str, ...] = ()
    """The first table of each run of games being played now."""
    earlier: tuple[str, ...] = ()
    """The same for runs that were set aside when the class was split again."""
    locked: bool = False
    showing: str = "code"
    """What the class's projector shows. While it is the code, its tables' projectors add it."""
    activity: str = ""
    """What the phones show in place of their tables, if anything."""
    paused_at: float | None = None
    """When the teacher paused every table, until she carries on."""
    former: tuple[Pupil, ...] = ()
    """Those who were removed. Their results and their work keep their names."""
    asking: tuple[Request, ...] = ()
    arrivals: tuple[str, ...] = ()
    """Pupils who were seated after the split, until the teacher has seen where."""
    bots_displaced: int = 0
    """By phones that seated themselves, since the split."""

    def team(self, place: Place) -> list[Pupil]:
        return [pupil for pupil in self.pupils if pupil.place == place]

    def names(self) -> dict[str, str]:
        """By id, of all who have ever been in the class."""
        return {pupil.id: pupil.name for pupil in (*self.former, *self.pupils)}

    def number_of(self, table: str) -> int:
        """What the room calls one of `tables`. Deleting another does not change it."""
        return self.tables.index(table) + 1


def team_name(names: list[str]) -> str:
    """As many of a seat's pupils as fit: "Ada & Ben", "Ada, Ben & Cy", "Ada, Ben +4"."""
    whole = " & ".join(filter(None, (", ".join(names[:-1]), names[-1])))
    if len(whole) <= MAX_NAME:
        return whole
    for shown in range(len(names) - 1, 0, -1):
        short = f"{', '.join(names[:shown])} +{len(names) - shown}"
        if len(short) <= MAX_NAME:
            return short
    return f"{names[0][: MAX_NAME - 6]}… +{len(names) - 1}"
