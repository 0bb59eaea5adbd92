"""What is stored of a class."""

from tablegames.engine import SeatId, Value
from tablegames.storage.seats import MAX_NAME, Name

MAX_PUPILS = 400
MAX_TABLES = 64


class Pupil(Value):
    id: str
    name: Name
    table: str = ""
    """The first table of their run of games, or nothing while they wait for a seat."""
    seat: SeatId = ""
    device: str = ""
    """A digest of the secret that their phone holds, once one has claimed this name."""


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
