"""One leader's finished game, as orders that can be tweaked and played again many times at once."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from reprlib import repr as brief
from typing import Self

from tablegames.engine import Value, require

from ..body import EMPTY, LOCATIONS, SIDES, Body, Location, Side, empty_body
from ..cells import COLOURS, MAX_CELLS, whole_number
from ..house import DESIGNERS, Numbers
from ..rule_language import Rules
from ..rule_language.words import read_colour
from ..simulator.interactions import read_cards
from ..specials import after_specials
from ..state import Leader
from ..turn import destruction, placement
from ..verdict import Verdict, survives, verdict
from .subject import MAX_RUNS, Amount, Runs, Subject, is_rule, read_rules, rule_changes, sides

_SOMEWHERE = re.compile(r"(\w+) in (?:the )?(\w+) on turn (\d{1,9})")


class Card(Value):
    """A Stimulation card where it is played. With no side, it is one that an experiment added."""

    side: Side | None
    location: Location
    turn: int

    def __str__(self) -> str:
        whose = f"the {self.side}’s" if self.side else "an extra"
        return f"{whose} card in the {self.location} on turn {self.turn}"


@dataclass(frozen=True, repr=False)
class FinishedGame(Subject):
    outcome = "The leader lives"
    clock = "Turn"

    rules: Rules
    leader: Leader
    """What really happened. No tweak changes it."""
    cards: tuple[Card, ...]
    placed: tuple[Body, ...]
    """Each turn's new cells."""
    house: Numbers = DESIGNERS

    @classmethod
    def of(cls, leader: Leader, rules: Rules, house: Numbers = DESIGNERS) -> Self:
        cards = tuple(
            Card(side, location, number)
            for number, turn in enumerate(leader.turns, 1)
            for side in SIDES
            for location in turn.orders(side).stimulate
        )
        placed = tuple(placement(turn.virus, turn.doctor) for turn in leader.turns)
        return cls(rules, leader, cards, placed, house)

    @property
    def verdict(self) -> Verdict:
        """How the real game ended."""
        return verdict(self.leader.body)

    def locations(self, turn: int) -> list[Location]:
        """Those that exist as a turn starts, or after the last. Luck has no say (L15)."""
        return list(self.leader.turns[turn - 2].body if turn > 1 else empty_body())

    def stimulation(self, location: Location, turn: int) -> int:
        return sum((card.location, card.turn) == (location, turn) for card in self.cards)

    @property
    def interactions(self) -> int:
        return sum(self.house.meetings(self.stimulation(*each)) for each in self._everywhere())

    def run(self, runs: int, seed: int, *, watched: bool = True, first: int = 0) -> Runs:
        """L4, a location at a time, with every run side by side."""
        import numpy as np

        from ..simulator.batches import simulate  # Importing numba takes a second, so it waits.

        tables = np.zeros((self.house.turns + 1, len(LOCATIONS), runs, len(COLOURS)), np.int64)
        short = np.zeros(runs, np.bool_)
        for number, turn in enumerate(self.leader.turns, 1):
            destroyed, ends = destruction(turn.virus, turn.doctor), {}
            for location in self.locations(number):
                row = LOCATIONS.index(location)
                starts = tables[number - 1, row]
                if location in destroyed:
                    starts = starts - destroyed[location]
                    short |= (starts < 0).any(axis=1)
                    starts = starts.clip(min=0)
                starts = starts + self.placed[number - 1].get(location, EMPTY)
                meetings = [self.house.meetings(self.stimulation(location, number))]
                # Each location and turn has its own luck, which a tweak elsewhere leaves alone.
                luck = (number * len(LOCATIONS) + row) * MAX_RUNS + first
                ends[location] = simulate(starts, meetings, self.rules, runs, seed, luck)[:, 0]
            sources = after_specials(ends, turn.virus.special, turn.doctor.special)
            for location, source in sources.items():
                if source:
                    tables[number, LOCATIONS.index(location)] = ends[source]
        totals = sides(tables[-1])
        lives = survives(totals[..., 0] - totals[..., 1])
        return Runs(
            tables.transpose(2, 0, 1, 3), [*range(self.house.turns + 1)], lives, int(short.sum())
        )

    def with_rules(self, rules: Rules | str) -> Self:
        return replace(self, rules=read_rules(rules))

    def with_cards(self, cards: Iterable[Card]) -> Self:
        """With these Stimulation cards in place of all that were played."""
        game = replace(self, cards=tuple(cards))
        for card in game.cards:
            read_cards(game.stimulation(*self._place(card.location, card.turn)), self.house)
        return game

    def with_card_moved(self, card: Card, location: str, turn: int | None = None) -> Self:
        """One of `cards`, played elsewhere and, if `turn` is given, at another time."""
        require(card in self.cards, "Choose one of this game's cards, such as game.cards[0].")
        cards = list(self.cards)
        where = self._place(location, card.turn if turn is None else turn)
        cards[cards.index(card)] = Card(card.side, *where)
        return self.with_cards(cards)

    def with_stimulation(self, cards: int, location: str, turn: int) -> Self:
        """So many cards in all there and then, whatever the sides had left."""
        cards = read_cards(cards, self.house)
        where = self._place(location, turn)
        there = [card for card in self.cards if (card.location, card.turn) == where]
        others = [card for card in self.cards if card not in there]
        return replace(self, cards=(*others, *(there + [Card(None, *where)] * cards)[:cards]))

    def with_placed(self, count: int, colour: str, location: str, turn: int) -> Self:
        """So many new cells of a colour there and then, whatever L5 would allow."""
        colour, (location, turn) = read_colour(colour), self._place(location, turn)
        most = MAX_CELLS // self.house.turns
        count = whole_number(count, f"The number of {colour} cells", 0, most)
        placed = list(self.placed)
        row = list(placed[turn - 1].get(location, EMPTY))
        row[COLOURS.index(colour)] = count
        placed[turn - 1] = placed[turn - 1] | {location: tuple(row)}
        return replace(self, placed=tuple(placed))

    def with_amount(self, thing: str, amount: Amount) -> Self:
        if is_rule(thing):
            return self.with_chance(thing, amount)
        what, location, turn = self._read(thing)
        count = whole_number(amount, f"The value for {thing}", 0, MAX_CELLS)
        if what == "stimulation":
            return self.with_stimulation(count, location, turn)
        return self.with_placed(count, what, location, turn)

    def meaning(self, thing: str) -> Hashable:
        if is_rule(thing):
            return super().meaning(thing)
        what, *where = self._read(thing)
        return what if what == "stimulation" else read_colour(what), *where

    def with_extra_cell(self, cell: str) -> Self:
        """A colour alone joins the first of its kind."""
        if not isinstance(cell, str) or " " not in cell.strip():
            cell = read_colour(cell)
            cell = f"{cell} in {self.first_landing(cell)} on turn 1"
        colour, location, turn = self._read(cell)
        return self.with_placed(self._placed(colour, location, turn) + 1, colour, location, turn)

    def first_landing(self, colour: str) -> Location:
        return max(self.locations(1), key=lambda location: self._placed(colour, location, 1))

    def changes_from(self, other: Self) -> list[str]:
        same_game = (self.leader, self.house) == (other.leader, other.house)
        require(same_game, "Compare a game with a changed copy of itself.")
        if self == other:
            return []
        changes = rule_changes(other.rules, self.rules)
        was, now = Counter(other.cards), Counter(self.cards)
        added = list((now - was).elements())
        for card in (was - now).elements():
            if new := next((each for each in added if each.side == card.side), None):
                added.remove(new)
                changes.append(f"{card} moves to the {new.location} on turn {new.turn}")
            else:
                changes.append(f"{card} is not played")
        changes += map(str, added)
        for location, turn in self._everywhere():
            rows = (game.placed[turn - 1].get(location, EMPTY) for game in (other, self))
            for colour, old, count in zip(COLOURS, *rows, strict=True):
                if old != count:
                    where = f"in the {location} on turn {turn}"
                    changes.append(f"new {colour} cells {where}: {count:,} instead of {old:,}")
        return changes

    def __repr__(self) -> str:
        end = "lived" if self.verdict.lives else "died"
        return f"<A game in which the leader {end}, with {len(self.cards)} Stimulation cards>"

    def _everywhere(self) -> Iterator[tuple[Location, int]]:
        turns = range(1, self.house.turns + 1)
        return ((at, turn) for turn in turns for at in self.locations(turn))

    def _placed(self, colour: str, location: Location, turn: int) -> int:
        return self.placed[turn - 1].get(location, EMPTY)[COLOURS.index(read_colour(colour))]

    def _place(self, location: str, turn: int) -> tuple[Location, int]:
        turn = whole_number(turn, "The turn", 1, self.house.turns)
        there, name = self.locations(turn), str(location).lower()
        require(
            name in there,
            f"On turn {turn} there is no {brief(name)}. Choose from {', '.join(there)}.",
            "L5",
        )
        return next(each for each in there if each == name), turn

    def _read(self, thing: str) -> tuple[str, Location, int]:
        found = _SOMEWHERE.fullmatch(" ".join(thing.lower().split()))
        require(
            found,
            "In a game, say where and when, such as “black in heart on turn 1” "
            "or “stimulation in brain on turn 3”.",
        )
        assert found
        return found[1], *self._place(found[2], int(found[3]))
