"""What the steps of the class's page have in common."""

from collections import defaultdict
from collections.abc import Iterable, Set
from typing import Literal

from tablegames.classroom import Classroom, Pupil, Register, latecomers, splitting
from tablegames.classroom.players import holds_secrets
from tablegames.classroom.register import Place
from tablegames.engine import require
from tablegames.storage.stored_log import table_topic
from tablegames.storage.table import Table

from ..boards import Fields
from ..cards.workshop import Workshop
from ..house import House
from ..pages.inviting import InvitingScreen
from ..registry import BOARDS
from ..web import Screen

Ticked = Literal["nobody", "not connected", "with no seat", "everybody"]


class Step(Screen):
    _following: Set[str] = frozenset()
    """The topics of the tables that it last drew."""

    def __init__(self, classroom: Classroom) -> None:
        self.classroom = classroom

    @property
    def topics(self) -> Set[str]:
        return self._following


class SeatingStep(Step, InvitingScreen):
    """A step that lists pupils, any of whom can be picked to move, rename or remove."""

    picked = ""
    removing: Ticked | None = None
    """While several pupils are being picked for removal, which of them start ticked."""
    _ticked: Set[str] = frozenset()

    @property
    def topics(self) -> Set[str]:
        return {f"presence/{self.classroom.id}", *super().topics}

    def own_class(self) -> Classroom:
        return self.classroom

    def seating(self, tables: dict[str, Table]) -> Fields:
        """What `seating.html` needs."""
        register = self.classroom.register
        pupils, planned = register.pupils, latecomers.places_for_all(register, tables)
        seated = {p.id: p.place for p in pupils if p.id in register.arrivals and p.table in tables}
        picked = next((pupil for pupil in pupils if pupil.id == self.picked), None)
        table = tables.get(picked.table) if picked else None
        self._following = table_topics(tables)
        return {
            "register": register,
            "tables": tables,
            "picked": picked,
            "left_behind": BOARDS[table.game.name].left_behind(table.match) if table else "",
            "partner_of": self.classroom.partner_of,
            "plan": planned,
            "planned": _placings(register, tables, planned),
            "arrivals": _placings(register, tables, seated),
            "private": {first for first, table in tables.items() if holds_secrets(table)},
            "removing": self.removing,
            "ticked": self._ticked,
            "empty": splitting.empty_seats(pupils, tables),
        }

    def do_pick(self, pupil: str = "") -> None:
        self.picked = pupil

    def do_rename(self, pupil: str, name: str) -> None:
        Workshop(self.classroom).rename(pupil, name)
        self.picked = ""

    def do_move(self, pupil: str, place: str) -> None:
        table, _, seat = place.partition("/")
        self.classroom.seat({pupil: (table, seat)})
        self.picked = ""

    def do_pair(self, pupil: str, partner: str) -> None:
        self.classroom.pair(pupil, partner)

    def do_split_up(self, leaving: str) -> None:
        self.classroom.split_up(leaving)

    def do_bot(self, pupil: str, playing: bool) -> None:
        found, tables = self.classroom.pupil(pupil), self.classroom.tables()
        require(found.table in tables, "That pupil has no seat.")
        splitting.use_bot(tables[found.table], found.seat, playing)

    def do_remove(self, pupil: str) -> None:
        self.do_remove_ticked([pupil])

    def do_tick(self, who: Ticked | None = None) -> None:
        """Worked out once, so that no tick changes as a phone wakes or sleeps."""
        pupils, tables = self.classroom.register.pupils, self.classroom.tables()
        everybody = {pupil.id for pupil in pupils}
        groups: dict[Ticked | None, Set[str]] = {
            "not connected": everybody - self.classroom.connected(),
            "with no seat": {pupil.id for pupil in pupils if pupil.table not in tables},
            "everybody": everybody,
        }
        self.removing, self._ticked, self.picked = who, groups.get(who, set()), ""

    def do_remove_ticked(self, pupils: list[str], cards: bool = False) -> None:
        require(pupils, "Tick the pupils to remove first.")
        self.classroom.refresh()
        here = [pupil.id for pupil in self.classroom.register.pupils if pupil.id in pupils]
        if cards:
            _delete_cards(Workshop(self.classroom), here)
        if here:
            splitting.drop_out(self.classroom, *here)
        self.removing = None

    def do_absorb(self, shown: dict[str, Place] | None = None) -> None:
        """Nobody is put in a seat other than the one that the page named."""
        with self.classroom.store.transaction():
            self.classroom.refresh()
            places = latecomers.places_for_all(self.classroom.register, self.classroom.tables())
            agreed = shown is None or places.items() <= shown.items()
            require(agreed, "The seats have changed. Check where they would go, then press again.")
            splitting.absorb(self.classroom)

    def do_seen_arrivals(self) -> None:
        self.classroom.change(arrivals=())


def _delete_cards(workshop: Workshop, pupils: list[str]) -> None:
    """Not one that somebody else has won since. A collection that is left empty goes too."""
    library = workshop.library
    made = [h for p in pupils for h in workshop.cards_of(p) if h.owner in (h.maker, "")]
    for holding in made:
        library.delete(holding.id)
    for owner in {holding.owner for holding in made}:
        if library.owner(owner) and not library.search(owner=owner, size=1).holdings:
            library.delete_owner(owner)


def _placings(
    register: Register, tables: dict[str, Table], places: dict[str, Place]
) -> list[Fields]:
    """Where each of these pupils sits or would sit, and with whom."""
    if not places:
        return []
    teams: defaultdict[Place, list[Pupil]] = defaultdict(list)
    for pupil in register.pupils:
        teams[places.get(pupil.id, pupil.place)].append(pupil)
    return [
        {
            "pupil": pupil,
            "place": place,
            "seat": latecomers.seat_at(tables, place),
            "mates": [mate.name for mate in teams[place] if mate is not pupil],
        }
        for pupil in register.pupils
        if (place := places.get(pupil.id))
    ]


def shared_house(tables: Iterable[Table]) -> House | None:
    """The house rules of them all, if they are the same."""
    houses = {House.at(table.game, table.match.setup) for table in tables}
    return houses.pop() if len(houses) == 1 else None


def table_topics(tables: dict[str, Table]) -> set[str]:
    return {table_topic(table_id) for first, now in tables.items() for table_id in (first, now.id)}
