"""Set-up: whose collection each seat plays with, and the trophy."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import msgspec

from tablegames.cards import Library, Owner
from tablegames.cards.owners import folded
from tablegames.classroom import Pupil
from tablegames.dubious import GAME, collection
from tablegames.dubious.content import trophies
from tablegames.engine import Match, Refusal, SeatId, require
from tablegames.engine.values import Value, read_value
from tablegames.storage.seats import Seat

from .. import site
from ..boards import Fields

NEW, GUEST = "new", "guest"
_UNNAMED = re.compile(r"((Player|Team|Bot) \d+)?")


class _Options(Value):
    trophy: str = ""
    collections: dict[str, str] = {}  # noqa: RUF012
    """An owner's id, `NEW` or `GUEST`, by seat or pupil. With none, the name decides."""
    names: dict[SeatId, str] = {}  # noqa: RUF012
    """Pupils' names, for seats that do not bear them yet."""


class Link(NamedTuple):
    """Whose collection a name suggests."""

    id: str
    name: str
    choice: str
    namesakes: Sequence[Owner]

    @property
    def in_doubt(self) -> bool:
        return self.choice == GUEST and bool(self.namesakes)


def links(people: Sequence[Seat | Pupil]) -> list[Link]:
    """Where a name could mean more than one person, nobody is given a collection unasked."""
    owners: dict[str, list[Owner]] = {}
    for owner in site.library().owners():
        owners.setdefault(folded(owner.name), []).append(owner)
    uses = Counter(folded(person.name) for person in people)
    found = []
    for person in people:
        namesakes = owners.get(folded(person.name), [])
        if _UNNAMED.fullmatch(person.name):
            choice = GUEST
        elif not namesakes:
            choice = NEW
        else:
            choice = namesakes[0].id if len(namesakes) == uses[folded(person.name)] == 1 else GUEST
        found.append(Link(person.id, person.name, choice, namesakes))
    return found


def setup_context(seats: tuple[Seat, ...], options: Fields) -> Fields:
    library = site.library()
    return {
        "collection_links": links,
        "owners": library.owners(),
        "prototypes": collection.prototypes(library),
        "ready_made": trophies(),
    }


def for_pupils(seated: Mapping[SeatId, Pupil], pupils: Sequence[Pupil], options: Fields) -> Fields:
    """One table's options. Teams play as guests, since a collection is one person's."""
    chosen = read_value(options, _Options, "That set-up")
    choices = _choices(pupils, chosen.collections)
    return {
        "trophy": chosen.trophy,
        "collections": {seat: choices[pupil.id] for seat, pupil in seated.items()},
        "names": {seat: pupil.name for seat, pupil in seated.items()},
    }


def prepare(seats: tuple[Seat, ...], options: Fields) -> Fields:
    chosen, library = read_value(options, _Options, "That set-up"), site.library()
    people = [seat for seat in seats if not seat.bot]
    with library.store.transaction():
        trophy = collection.trophy(library, chosen.trophy) if chosen.trophy else None
        choices = _choices(people, chosen.collections)
        entrants = [
            collection.entrant(library, seat.id, _owner(library, choices[seat.id], name))
            for seat in people
            if choices[seat.id] != GUEST and (name := chosen.names.get(seat.id, seat.name))
        ]
        fields: Fields = msgspec.to_builtins({"entrants": entrants, "trophy": trophy})
        # A set-up that the rules refuse must take its new collections with it.
        Match(GAME, GAME.read_setup({**fields, "seats": [seat.id for seat in seats]}), seed=0)
    return fields


def _choices(people: Sequence[Seat | Pupil], picked: Mapping[str, str]) -> dict[str, str]:
    choices = {link.id: picked.get(link.id) or link.choice for link in links(people)}
    players: dict[str, str] = {}
    for person in people:
        if (choice := choices[person.id]) not in (NEW, GUEST):
            require(
                choice not in players,
                f"{players.get(choice)} and {person.name} cannot play with the same collection.",
            )
            players[choice] = person.name
            # Found now, before any of a class's tables has been given new collections.
            _kept_owner(choice, person.name)
    return choices


def _owner(library: Library, choice: str, name: str) -> Owner:
    return library.add_owner(name) if choice == NEW else _kept_owner(choice, name)


def _kept_owner(owner_id: str, name: str) -> Owner:
    if owner := site.library().owner(owner_id):
        return owner
    raise Refusal(f"The collection chosen for {name} has been deleted. Choose another.")
