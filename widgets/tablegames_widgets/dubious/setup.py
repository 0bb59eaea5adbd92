"""Set-up: whose collection each seat plays with and the trophy, or a playtest game's cards."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import msgspec

from tablegames.cards import Library, Owner
from tablegames.cards.matching import suggest
from tablegames.classroom import Pupil
from tablegames.dubious import GAME, DubiousCard, Entrant, collection
from tablegames.dubious.content import trophies
from tablegames.dubious.decks import has_card
from tablegames.dubious.moves import DealIn
from tablegames.dubious.state import Duel
from tablegames.engine import Match, Refusal, SeatId, require
from tablegames.engine.cards import Card
from tablegames.engine.match import AnyMatch
from tablegames.engine.values import Value, read_value
from tablegames.storage.seats import Seat

from .. import site
from ..boards import Fields

NEW, GUEST = "new", "guest"
_UNNAMED = re.compile(r"((Player|Team|Bot) \d+)?")


class _Options(Value):
    trophy: str = ""
    collections: dict[str, str] = {}  # noqa: RUF012
    """An owner's id, `NEW` or `GUEST`, by seat or pupil. With none, it is as `links` suggests."""
    names: dict[SeatId, str] = {}  # noqa: RUF012
    """Pupils' names, for seats that do not bear them yet."""
    pupils: dict[SeatId, str] = {}  # noqa: RUF012
    """Their ids."""
    group: str = ""
    """Their class's name."""
    for_keeps: bool = False
    playtest_game: bool = False
    made: dict[SeatId, tuple[DubiousCard, ...]] | None = None
    """For a playtest game, each seat's cards. Otherwise they are its collection's prototypes."""


class Link(NamedTuple):
    """Whose collection a seat or a pupil plays with, unless the teacher chooses another."""

    id: str
    name: str
    choice: str
    offered: Sequence[Owner]
    """The likeliest first, and then any others of that name."""
    in_doubt: bool


def links(people: Sequence[Seat | Pupil], group: str = "") -> list[Link]:
    names = {person.id: person.name for person in people}
    found = []
    for person_id, suggestion in suggest(site.library().owners(), names, group).items():
        name, likely = names[person_id], suggestion.likely
        if suggestion.owner:
            choice = suggestion.owner.id
        else:
            choice = GUEST if likely or _UNNAMED.fullmatch(name) else NEW
        offered = list(dict.fromkeys((*likely, *suggestion.namesakes)))
        found.append(Link(person_id, name, choice, offered, choice == GUEST and bool(likely)))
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
    if chosen.playtest_game:
        return {"playtest_game": True}
    group = _class_of(pupils)
    choices = _choices(pupils, chosen.collections, group)
    return {
        "trophy": chosen.trophy,
        "collections": {seat: choices[pupil.id] for seat, pupil in seated.items()},
        "names": {seat: pupil.name for seat, pupil in seated.items()},
        "pupils": {seat: pupil.id for seat, pupil in seated.items()},
        "group": group,
        "for_keeps": chosen.for_keeps,
    }


def with_own_cards(options: Fields, made: Mapping[SeatId, Sequence[Card]]) -> Fields:
    if not options.get("playtest_game"):
        return options
    own = {seat: [c for c in cards if isinstance(c, DubiousCard)] for seat, cards in made.items()}
    return {**options, "made": msgspec.to_builtins(own)}


def late_cards(match: AnyMatch, seat: SeatId, made: Sequence[Card]) -> list[DealIn]:
    duel: Duel = match.state
    own = [card for card in made if isinstance(card, DubiousCard)]
    playing = duel.setup.playtest_game and not duel.ceremony and not duel.players[seat].out
    if not playing or any(has_card(duel, card.id) for card in own):
        return []
    return [DealIn(seat, card) for card in reversed(own[: duel.setup.deck_size])]


def left_behind(match: AnyMatch) -> str:
    duel: Duel = match.state
    if not duel.setup.playtest_game:
        return ""
    return "Moved within this table, they leave the cards that they made in their old seat."


def _class_of(pupils: Sequence[Pupil]) -> str:
    registers = (classroom.register for classroom in site.classrooms().all() if pupils)
    return next((each.name for each in registers if pupils[0] in each.pupils), "")


def prepare(seats: tuple[Seat, ...], options: Fields) -> Fields:
    rules = {name: value for name, value in options.items() if name in GAME.house_rules}
    others = {name: value for name, value in options.items() if name not in rules}
    chosen, library = read_value(others, _Options, "That set-up"), site.library()
    people = [seat for seat in seats if not seat.bot]
    if chosen.playtest_game:
        return {
            "entrants": msgspec.to_builtins(_playtesters(people, chosen)),
            "playtest_game": True,
        }
    with library.store.transaction():
        trophy = collection.trophy(library, chosen.trophy) if chosen.trophy else None
        choices = _choices(people, chosen.collections)
        entrants = [
            collection.entrant(library, seat.id, _owner(library, seat, choices[seat.id], chosen))
            for seat in people
            if choices[seat.id] != GUEST
        ]
        agreed = {"entrants": entrants, "trophy": trophy, "for_keeps": chosen.for_keeps}
        fields: Fields = msgspec.to_builtins(agreed)
        # A set-up that the rules refuse must take its new collections with it.
        Match(GAME, GAME.read_setup({**fields, **rules, "seats": [s.id for s in seats]}), seed=0)
    return fields


def _playtesters(people: Sequence[Seat], chosen: _Options) -> list[Entrant]:
    """A card that two have made together goes to the first of them."""
    made: Mapping[SeatId, Sequence[DubiousCard]] | None = chosen.made
    if made is None:
        owners = _choices(people, chosen.collections).items()
        library = site.library()
        made = {s: collection.prototypes(library, o) for s, o in owners if o not in (NEW, GUEST)}
    holders = {card.id: seat for seat in reversed(list(made)) for card in made[seat]}
    return [
        collection.playtester(seat, (card for card in cards if holders[card.id] == seat))
        for seat, cards in made.items()
    ]


def _choices(
    people: Sequence[Seat | Pupil], picked: Mapping[str, str], group: str = ""
) -> dict[str, str]:
    choices = {link.id: picked.get(link.id) or link.choice for link in links(people, group)}
    players: dict[str, str] = {}
    for person in people:
        if (choice := choices[person.id]) not in (NEW, GUEST):
            # Found now, before any of a class's tables has been given new collections.
            choice = _kept_owner(choice, person.name).id
            require(
                choice not in players,
                f"{players.get(choice)} and {person.name} cannot play with the same collection.",
            )
            players[choice] = person.name
    return choices


def _owner(library: Library, seat: Seat, choice: str, chosen: _Options) -> Owner:
    name, pupil_id = chosen.names.get(seat.id, seat.name), chosen.pupils.get(seat.id)
    owner = library.add_owner(name) if choice == NEW else _kept_owner(choice, name)
    return library.tie(owner.id, pupil_id, chosen.group) if pupil_id else owner


def _kept_owner(owner_id: str, name: str) -> Owner:
    if owner := site.library().owner(owner_id):
        return owner
    raise Refusal(f"The collection chosen for {name} has been deleted. Choose another.")
