"""One class in the store: who is in it, and where they sit."""

import secrets
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from msgspec.structs import replace

from tablegames.engine import Refusal, require
from tablegames.storage.seats import Seating, printable_name, tidy_name
from tablegames.storage.table import Table
from tablegames.storage.tables import Tables

from . import latecomers
from .parties import Party, parties
from .players import holds_secrets, players_of, renamed, reseated
from .register import FULL, MAX_PUPILS, MAX_TABLES, NOWHERE, Place, Pupil, Register, team_name


def typed_name(name: str) -> str:
    require(printable_name(name), "Type a name first.")
    return tidy_name(name)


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

    def partner_of(self, pupil_id: str) -> Pupil | None:
        """Whoever shares this pupil's device."""
        sharing = self._on_device.get(self.pupil(pupil_id).device, ())
        return next((pupil for pupil in sharing if pupil.id != pupil_id), None)

    def party_of(self, pupil_id: str) -> Party:
        """Whose work this pupil's device does."""
        partner = self.partner_of(pupil_id)
        return Party.of((pupil_id, partner.id) if partner else (pupil_id,))

    def called(self, pupil_id: str) -> str:
        """What this pupil's device goes by: "Ada", or "Ada & Ben"."""
        party = self.party_of(pupil_id)
        return party.name({each: self.pupil(each).name for each in party.ids})

    def games_at(self, table_id: str) -> list[Table]:
        """One of the class's tables, and the games that its players went on to."""
        return self._tables.run_of_games(self._tables.open(table_id))

    def tables(self) -> dict[str, Table]:
        """The game now being played at each of the class's tables, by that table's first id."""
        runs = {first: self._tables.run_from(first) for first in self.register.tables}
        return {first: run[-1] for first, run in runs.items() if run}

    def unreadable_games(self) -> int:
        """How many have been passed over, here and in its download."""
        unreadable = self._tables.unreadable
        if not unreadable:
            return 0
        register = self.register
        return len(
            unreadable & {*register.tables, *register.earlier, *self._tables.of_class(self.id)}
        )

    def every_game(self) -> list[Table]:
        return self._games_from([*self.set_aside(), *self.register.tables])

    def set_aside(self) -> list[str]:
        """The first table of each run of games that nobody sits at now.

        Either the class was split again, or an undo reopened the game before it.
        """
        register = self.register
        in_runs = {table.id for table in self._games_from(register.earlier + register.tables)}
        ids = [table_id for table_id in self._tables.of_class(self.id) if table_id not in in_runs]
        others = [table for table in map(self._tables.find, ids) if table]
        followers = {table.conditions.next_table for table in others}
        cut_off = [t.id for t in others if t.id not in followers and t.match.can_undo]
        return [*filter(self._tables.find, register.earlier), *cut_off]

    def change(self, **settings: object) -> None:
        """Set fields of the register."""
        with self._changing():
            self._take(replace(self.register, **settings))

    def enrol(self, names: Iterable[str]) -> list[Pupil]:
        """Add pupils who have no seat or phone yet."""
        new = [Pupil(secrets.token_hex(6), typed_name(name)) for name in names]
        with self._changing():
            pupils = (*self.register.pupils, *new)
            require(len(pupils) <= MAX_PUPILS, FULL)
            self.change(pupils=pupils)
        return new

    def rename(self, pupil_id: str, name: str) -> None:
        """In every game that they have played, too."""
        with self._changing():
            old = self.pupil(pupil_id).name
            games = self._with_players([*self.set_aside(), *self.register.tables])
            self._change_pupils({pupil_id: {"name": typed_name(name)}})
            for table in games:
                record = Seating(table.seats, table.conditions.players)
                if (corrected := renamed(record, self.register, pupil_id)) != record:
                    table.credit(corrected)
                if (corrected := renamed(table.seating, self.register, pupil_id)) != table.seating:
                    table.seat(corrected)
                _stop_naming(table, [old])

    def hand_to(self, pupil_id: str, device: str) -> None:
        """Tie a pupil to a phone or, with none, free their name for another phone to claim."""
        afresh = {"left_by": "", "left_during": "", "freed": not device}
        self._change_pupils({pupil_id: {"device": device, **afresh}})

    def sign_out(self, pupil_id: str) -> None:
        with self._changing():
            pupil = self.pupil(pupil_id)
            left = {"left_by": pupil.device, "left_during": self._secret_game(pupil)}
            self._change_pupils({pupil_id: {"device": "", **left}})

    def pair(self, pupil_id: str, partner_id: str) -> None:
        """Bring a partner to a pupil's device. If either has no seat, they take the other's."""
        with self._changing():
            pupil, partner = self.pupil(pupil_id), self.pupil(partner_id)
            if partner_id in self.party_of(pupil_id).ids:
                return
            require(pupil.device, f"{pupil.name} has no device to share.")
            require(not self.partner_of(pupil_id), "At most two pupils can share a device.")
            require(
                partner.place == pupil.place or not self.has_secrets(partner),
                f"{partner.name} has another seat in a game with secrets. Finish that game first.",
            )
            self.hand_to(partner_id, pupil.device)
            seats = {pupil.place, partner.place}
            if NOWHERE in seats and (place := max(seats))[0] in self.tables():
                self.seat({pupil_id: place})

    def split_up(self, leaving: str) -> None:
        """One of a pair leaves the device to the other, and is free to join on another."""
        with self._changing():
            if self.partner_of(leaving):
                self.sign_out(leaving)
                self._change_pupils({leaving: {"freed": True}})

    def remove(self, pupil_id: str, *others: str) -> None:
        """The games that they finished, and what they handed in, stay theirs."""
        with self._changing():
            gone = {each: self.pupil(each) for each in (pupil_id, *others)}
            self._change_pupils({each: {"device": ""} for each in gone})
            self.seat(dict.fromkeys(gone, NOWHERE))
            former = [Pupil(p.id, p.name, left_by=p.device or p.left_by) for p in gone.values()]
            self.change(
                pupils=tuple(pupil for pupil in self.register.pupils if pupil.id not in gone),
                former=(*self.register.former, *former),
                asking=tuple(each for each in self.register.asking if each.pupil not in gone),
            )

    def seat(self, places: Mapping[str, Place]) -> None:
        """Move pupils. They share a seat with anyone in it, and take one over from a bot.

        At a table whose game is over, the seat is theirs from its next game. A partner goes too.
        """
        with self._changing():
            partners = {p.id: at for each, at in places.items() if (p := self.partner_of(each))}
            places = {**partners, **places}
            tables = self.tables()
            for table_id, seat in set(places.values()) - {NOWHERE}:
                there = table_id in tables and seat in tables[table_id].match.setup.seats
                require(there, "There is no such seat in this class.")
            moved = [self.pupil(p) for p, place in places.items() if self.pupil(p).place != place]
            just_laid = {first for first, table in tables.items() if table.conditions.players == {}}
            changed = {pupil.table for pupil in moved} | {places[pupil.id][0] for pupil in moved}
            runs = {t: self._with_players([t]) for t in tables if t in changed - just_laid}
            self._change_pupils({p: {"table": t, "seat": s} for p, (t, s) in places.items()})
            for first in just_laid:
                self._seat_first_players(first, tables[first])
            for first, run in runs.items():
                _stop_naming(run[-1], [pupil.name for pupil in moved])
                self._follow_register(first, run)
            earlier = [each for each in self.register.arrivals if each not in places]
            new = [pupil.id for pupil in moved if places[pupil.id][0] in runs]
            self.change(arrivals=(*earlier, *new))

    def lay(self, tables: Iterable[Table]) -> None:
        """Make these the class's tables, with nobody seated yet. Earlier games are kept."""
        with self._changing():
            self._with_players(self.register.tables)
            register = self.register
            self.change(
                tables=(),
                earlier=register.earlier + register.tables,
                pupils=tuple(replace(p, table="", seat="") for p in register.pupils),
                arrivals=(),
                bots_displaced=0,
            )
            self.add_tables(tables)

    def add_tables(self, tables: Iterable[Table]) -> None:
        """Beside those that it has, with nobody seated yet."""
        with self._changing():
            firsts = list(self.register.tables)
            for table in tables:
                table.belong_to(self.id)
                latest = self._tables.run_of_games(table)[-1]
                latest.credit(Seating(latest.seats, {}))
                firsts.append(table.id)
            require(len(firsts) <= MAX_TABLES, f"A class can have at most {MAX_TABLES} tables.")
            self.change(tables=tuple(firsts))

    def place_for_latecomer(self, *, share_secrets: bool) -> Place:
        """An empty seat; else a bot's; else the smallest team. A game under way comes first.

        A phone that took a seat with secrets by itself could be an opponent's, come to look.
        """
        return latecomers.best_place(self.register, self.tables(), share_secrets=share_secrets)

    def seat_latecomers(self) -> None:
        with self._changing():
            self.seat(latecomers.places_for_all(self.register, self.tables()))

    def pause_all(self, paused: bool) -> None:
        """A table with a pause of its own may have a reason for it, and so stays paused."""
        with self._changing():
            if paused == (self.register.paused_at is not None):
                return
            tables = [table for table in self.tables().values() if not self.has_own_pause(table)]
            self.change(paused_at=time.time() if paused else None)
            for table in tables:
                table.pause(paused)

    def has_own_pause(self, table: Table) -> bool:
        """Whether it is paused for its safety, and not merely with the whole class."""
        own, everyone = table.conditions.paused_at, self.register.paused_at
        by_a_phone = table.conditions.pauses.by != ""
        return own is not None and (everyone is None or own < everyone or by_a_phone)

    def connected(self) -> frozenset[str]:
        """The pupils whose phones are open now. Its topic is `presence/<id>`."""
        here = self.store.get("presence", self.id, frozenset[str]) or frozenset()
        pairs = [{p.id for p in pair} for pair in self._on_device.values() if len(pair) > 1]
        return here.union(*(pair for pair in pairs if pair & here))

    def here(self) -> list[Pupil]:
        """One pupil for each device that is open now."""
        connected = self.connected()
        present = (party for party in parties(self.register) if connected & set(party.ids))
        return [self.pupil(party.ids[0]) for party in present]

    def table_of(self, pupil: Pupil) -> Table | None:
        """One of `tables`. Opening them all at each join would cost the class's size squared."""
        run = self._tables.run_from(pupil.table)
        return run[-1] if run else None

    def has_secrets(self, pupil: Pupil) -> bool:
        """Whether a phone with this name would see something that others must not."""
        return self._secret_game(pupil) != ""

    def left_with_secrets(self) -> list[Pupil]:
        """Those whose phone was shown secrets that still matter, and has signed out."""
        left = [pupil for pupil in self.register.pupils if pupil.left_during]
        return [pupil for pupil in left if pupil.left_during == self._secret_game(pupil)]

    def undisputed(self) -> list[int]:
        """The numbers of waiting phones that want a name which no other wants or is using now."""
        asking, connected = self.register.asking, self.connected()
        wanted = Counter(request.pupil or request.name for request in asking)
        return [
            request.number
            for request in asking
            if request.reason in ("in use", "used", "crowded")
            and wanted[request.pupil or request.name] == 1
            and request.pupil not in connected
        ]

    def _secret_game(self, pupil: Pupil) -> str:
        table = self.table_of(pupil)
        return table.id if table and holds_secrets(table) else ""

    def _games_from(self, firsts: Iterable[str]) -> list[Table]:
        return [table for first in firsts for table in self._tables.run_from(first)]

    def _with_players(self, firsts: Iterable[str]) -> list[Table]:
        """These runs' games. Any that knows its players only by name is given their ids."""
        games = [(first, table) for first in firsts for table in self._tables.run_from(first)]
        for first, table in games:
            if table.conditions.players is None:
                table.credit(Seating(table.seats, players_of(self.register, first, table)))
        return [table for _, table in games]

    def _change_pupils(self, changes: Mapping[str, Mapping[str, object]]) -> None:
        with self._changing():
            before = [self.pupil(pupil_id) for pupil_id in changes]
            after = [replace(pupil, **changes[pupil.id]) for pupil in before]
            self.change(pupils=tuple((self._pupils | {p.id: p for p in after}).values()))
            for old, new in zip(before, after, strict=True):
                for device in {old.device, new.device} - {""} if new != old else ():
                    self._record(device)

    def _record(self, device: str) -> None:
        """A pair's device goes by the one who had it first, whose seat it shows."""
        records = [(self.id, pupil.id) for pupil in self._on_device.get(device, ())]
        if records:
            first = self.store.get("device", device, tuple[str, str])
            self.store.put("device", device, first if first in records else records[0])
        else:
            self.store.delete("device", device)

    def _seat_first_players(self, first: str, table: Table) -> None:
        """A game that was over before it came to the class is theirs as well."""
        seating = reseated(table.seating, self.register, first)
        (table.credit if table.match.over else table.seat)(seating)

    def _follow_register(self, first: str, run: list[Table]) -> None:
        latest, before = run[-1], run[-1].seating
        seating = reseated(before, self.register, first)
        for table in run:  # An undo can reopen any of them.
            table.seat(seating)
        names, news = self.register.names(), []
        for seat in before.seats:
            old, new = ((each.players or {}).get(seat.id, ()) for each in (before, seating))
            if (old or seat.bot) and (came := [names[each] for each in new if each not in old]):
                news.append(
                    f"{seat.name}’s seat, with its secrets, is now open to {team_name(came)}."
                )
        if news and holds_secrets(latest):
            latest.tell(" ".join(news[:3]))

    def _take(self, register: Register) -> None:
        self.register = register
        self._pupils = {pupil.id: pupil for pupil in register.pupils}
        self._on_device: dict[str, list[Pupil]] = {}
        for pupil in register.pupils:
            if pupil.device:
                self._on_device.setdefault(pupil.device, []).append(pupil)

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
                if _settings(self.register) != _settings(before):
                    self.store.touch(self.settings_topic)
                for request in set(before.asking) - set(self.register.asking):
                    self.store.delete("asking", request.device)
                for request in set(self.register.asking) - set(before.asking):
                    self.store.put("asking", request.device, self.id)

    def _forget(self) -> None:
        self._revision = -1
        if register := self.store.get("class", self.id, Register):
            self._take(register)


def _settings(register: Register) -> Register:
    """The part that every phone follows."""
    return replace(register, pupils=(), former=(), asking=(), arrivals=(), bots_displaced=0)


def _stop_naming(table: Table, names: Iterable[str]) -> None:
    """A notice must not keep on show a name that the teacher has just got rid of."""
    if holds_secrets(table) and any(name in table.conditions.notice for name in names):
        table.tell("")
