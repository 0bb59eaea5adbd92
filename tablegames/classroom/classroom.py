"""One class in the store: who is in it, and where they sit."""

import secrets
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from msgspec.structs import replace

from tablegames.engine import Refusal, SeatId, require
from tablegames.storage.seats import tidy_name
from tablegames.storage.table import Table
from tablegames.storage.tables import Tables

from .register import MAX_PUPILS, MAX_TABLES, Pupil, Register, team_name

Place = tuple[str, SeatId]
"""A table's id and a seat's."""

NOWHERE: Place = ("", "")


class Classroom:
    """Every change is in the store before it returns. `refresh` brings in other pages' changes."""

    register: Register

    def __init__(self, tables: Tables, class_id: str) -> None:
        self.id = class_id
        self.topic = f"class/{class_id}"
        self.settings_topic = f"class/{class_id}/settings"
        """All but its pupils, each of whose phones has the topic `device/<digest>`."""
        self.store = tables.store
        self._tables = tables
        self._revision = -1
        self._pupils: dict[str, Pupil] = {}
        self.refresh()

    def refresh(self) -> None:
        revision = self.store.revision_of(self.topic)
        if revision != self._revision:
            register = self.store.get("class", self.id, Register)
            if register is None:
                raise Refusal("That class is not on this server.")
            self._take(register)
            self._revision = revision

    def pupil(self, pupil_id: str) -> Pupil:
        require(pupil_id in self._pupils, "That pupil is no longer in the class.")
        return self._pupils[pupil_id]

    def games_at(self, table_id: str) -> list[Table]:
        """One of the class's tables, and the games that its players went on to."""
        return self._tables.run_of_games(self._tables.open(table_id))

    def tables(self) -> dict[str, Table]:
        """The game now being played at each of the class's tables, by that table's first id."""
        here = filter(self._tables.exists, self.register.tables)
        return {table_id: self.games_at(table_id)[-1] for table_id in here}

    def every_game(self) -> list[Table]:
        return self._games_from([*self.set_aside(), *self.register.tables])

    def set_aside(self) -> list[str]:
        """The first table of each run of games that nobody sits at now.

        Either the class was split again, or an undo reopened the game before it.
        """
        register = self.register
        in_runs = {table.id for table in self._games_from(register.earlier + register.tables)}
        others = [self._tables.open(t) for t in self._tables.of_class(self.id) if t not in in_runs]
        followers = {table.conditions.next_table for table in others}
        cut_off = [t.id for t in others if t.id not in followers and t.match.can_undo]
        return [*filter(self._tables.exists, register.earlier), *cut_off]

    def change(self, **settings: object) -> None:
        """Set fields of the register."""
        with self._changing():
            self._take(replace(self.register, **settings))

    def enrol(self, names: Iterable[str]) -> list[Pupil]:
        """Add pupils who have no seat or phone yet."""
        tidied = [tidy_name(name) for name in names]
        require(all(tidied), "Type a name first.")
        new = [Pupil(secrets.token_hex(6), name) for name in tidied]
        with self._changing():
            pupils = (*self.register.pupils, *new)
            require(len(pupils) <= MAX_PUPILS, f"A class can have at most {MAX_PUPILS} pupils.")
            self.change(pupils=pupils)
        return new

    def rename(self, pupil_id: str, name: str) -> None:
        require(tidy_name(name), "Type a name first.")
        self._change_pupils({pupil_id: {"name": tidy_name(name)}})

    def hand_to(self, pupil_id: str, device: str) -> None:
        """Tie a pupil to a phone or, with none, free their name for another phone to claim."""
        self._change_pupils({pupil_id: {"device": device}})

    def remove(self, pupil_id: str) -> None:
        with self._changing():
            self._change_pupils({pupil_id: {"table": "", "seat": "", "device": ""}})
            self.change(pupils=tuple(p for p in self.register.pupils if p.id != pupil_id))

    def seat(self, places: Mapping[str, Place]) -> None:
        """Move pupils. They share a seat with anyone in it, and take one over from a bot."""
        with self._changing():
            tables = self.tables()
            for table_id, seat in set(places.values()) - {NOWHERE}:
                there = table_id in tables and seat in tables[table_id].match.setup.seats
                require(there, "There is no such seat in this class.")
            self._change_pupils({p: {"table": t, "seat": s} for p, (t, s) in places.items()})

    def lay(self, tables: Iterable[Table]) -> None:
        """Make these the class's tables, with nobody seated yet. Earlier games are kept."""
        with self._changing():
            firsts = []
            for table in tables:
                table.belong_to(self.id)
                firsts.append(table.id)
            require(len(firsts) <= MAX_TABLES, f"A class can have at most {MAX_TABLES} tables.")
            register = self.register
            self.change(
                tables=tuple(firsts),
                earlier=register.earlier + register.tables,
                pupils=tuple(replace(p, table="", seat="") for p in register.pupils),
            )

    def place_for_latecomer(self, *, share_secrets: bool) -> Place:
        """An empty seat; else a bot's; else the smallest team.

        A phone that took a seat with secrets by itself could be an opponent's, come to look.
        """
        sitting = Counter((pupil.table, pupil.seat) for pupil in self.register.pupils)
        choices = [
            (sitting[table_id, seat.id], bool(seat.bot), table_id, seat.id)
            for table_id, table in self.tables().items()
            for seat in table.seats
            if share_secrets
            or not (table.game.has_secrets and (sitting[table_id, seat.id] or seat.bot))
        ]
        return min(choices, key=lambda choice: choice[:2])[2:] if choices else NOWHERE

    def seat_latecomers(self) -> None:
        with self._changing():
            for pupil in self.register.pupils:
                if not self._tables.exists(pupil.table):
                    self.seat({pupil.id: self.place_for_latecomer(share_secrets=True)})

    def connected(self) -> frozenset[str]:
        """The pupils whose phones are open now. Its topic is `presence/<id>`."""
        return self.store.get("presence", self.id, frozenset[str]) or frozenset()

    def _games_from(self, firsts: Iterable[str]) -> list[Table]:
        return [table for first in firsts for table in self._tables.run_from(first)]

    def _change_pupils(self, changes: Mapping[str, Mapping[str, str]]) -> None:
        with self._changing():
            before = [self.pupil(pupil_id) for pupil_id in changes]
            after = [replace(pupil, **changes[pupil.id]) for pupil in before]
            self.change(pupils=tuple((self._pupils | {p.id: p for p in after}).values()))
            for old, new in zip(before, after, strict=True):
                if old.device != new.device:
                    self.store.delete("device", old.device)
                if new.device and new != old:
                    self.store.put("device", new.device, (self.id, new.id))
            moved = [
                pupil
                for pair in zip(before, after, strict=True)
                if replace(pair[0], device=pair[1].device) != pair[1]
                for pupil in pair
            ]
            self._label_seats({(pupil.table, pupil.seat) for pupil in moved})

    def _label_seats(self, places: set[Place]) -> None:
        """A seat goes by the names of those who sit in it."""
        for table_id in filter(self._tables.exists, {table_id for table_id, _ in places}):
            table = self.games_at(table_id)[-1]
            seats = list(table.seats)
            for index, seat in enumerate(seats):
                if (table_id, seat.id) in places:
                    team = [
                        pupil.name
                        for pupil in self.register.pupils
                        if (pupil.table, pupil.seat) == (table_id, seat.id)
                    ]
                    name = team_name(team) if team else f"Player {index + 1}"
                    seats[index] = replace(seat, name=name, bot="" if team else seat.bot)
            table.reseat(tuple(seats))

    def _take(self, register: Register) -> None:
        self.register = register
        self._pupils = {pupil.id: pupil for pupil in register.pupils}

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self.store.transaction():
            self.refresh()
            self.store.on_rollback(self._forget)
            before = self.register
            yield
            if self.register != before:
                self.store.put("class", self.id, self.register)
                self._revision = self.store.revision_of(self.topic)
                if replace(self.register, pupils=before.pupils) != before:
                    self.store.touch(self.settings_topic)

    def _forget(self) -> None:
        self._revision = -1
        if register := self.store.get("class", self.id, Register):
            self._take(register)
