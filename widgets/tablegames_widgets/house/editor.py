"""Choosing house rules for a table, a class or a lesson."""

from collections.abc import Iterable, Mapping, Set

from markupsafe import Markup

from tablegames.engine import AnyGame, Refusal, require, seat_ids
from tablegames.engine.house_rules import HouseRule, HouseRules
from tablegames.storage.house_sets import HouseSet, differing, read_house_set
from tablegames.storage.kept_house_sets import HouseSets
from tablegames.storage.seats import MAX_NAME
from tablegames.storage.shelf import free_title

from ..web import Download, Screen, Upload, render
from ..web.screen import Reply
from .house import House
from .sets import ShelvingSets, as_download, kept_sets

IN_SIGHT = 4
"""The rest are folded away."""
_LONGEST_TYPED = 12
_WIDEST_IN_ONES, _LONG_STRIDE = 1000, 50


class HouseEditor(ShelvingSets):
    """It holds what was typed, allowed or not, so that a refusal loses nothing."""

    def __init__(self, game: AnyGame, rules: Mapping[str, object] | None = None) -> None:
        self.game = game
        self._name = ""
        self._said = ""
        self.take(rules or {})

    @property
    def topics(self) -> Set[str]:
        return {HouseSets.topic}

    def take(self, rules: Mapping[str, object]) -> None:
        """In place of all that it held."""
        self._typed = {name: str(value) for name, value in self.game.read_rules(rules).items()}
        # Fixed until the next set, so that no row moves from under a finger.
        self._in_sight = {*list(self.game.house_rules)[:IN_SIGHT], *self.rules()}

    def rules(self) -> dict[str, int]:
        """Those that differ from the designer's. It refuses while one is out of its range."""
        return differing(self.game, self.game.read_rules(self._typed))

    @property
    def house(self) -> House:
        """With the designer's value for any that is out of its range."""
        allowed = {name: text for name, text in self._typed.items() if not self._fault_in(name)}
        return House.of(self.game, self.game.read_rules(allowed))

    def problem(self, sizes: Iterable[int]) -> str:
        """Why tables of these sizes could not play by them, if they could not."""
        try:
            for size in set(sizes) if self.house.changes else ():
                self.game.set_up(seat_ids(size), self.house)
        except Refusal as refusal:
            return str(refusal)
        return ""

    def draw(self, problem: str) -> Markup:
        house, sets = self.house, kept_sets().of(self.game)
        faults = {name: fault for name in self._typed if (fault := self._fault_in(name))}
        same = [] if faults else [each.name for each in sets if each.rules == self.rules()]
        return render(
            "house/editor.html",
            game=self.game,
            house=house,
            typed=self._typed,
            faults=faults,
            problem=problem,
            in_sight=self._in_sight,
            sets=sets,
            chosen=self._name if self._name in same else next(iter(same), ""),
            said=self._said,
            longest_name=MAX_NAME,
            shelf=self.shelf(shown=bool(sets)),
        )

    def _fault_in(self, name: str) -> str:
        try:
            self.game.read_rules({name: self._typed[name]})
        except Refusal as refusal:
            return str(refusal)
        return ""

    def _rule(self, name: str) -> HouseRule:
        require(name in self.game.house_rules, "There is no such house rule.")
        return self.game.house_rules[name]

    def do_house_type(self, rule: str, house: Mapping[str, str] | None = None) -> None:
        """An emptied box sends no number, and goes back to the designer's."""
        text = (house or {}).get(rule, str(self._rule(rule).default))
        self._typed[rule], self._said = text[:_LONGEST_TYPED], ""

    def do_house_step(self, rule: str, up: bool) -> None:
        limits = self._rule(rule)
        stride = 1 if limits.high - limits.low <= _WIDEST_IN_ONES else _LONG_STRIDE
        value = self.house[rule] + (stride if up else -stride)
        self.do_house_type(rule, {rule: str(min(max(value, limits.low), limits.high))})

    def do_house_pick(self, name: str = "") -> None:
        """With no name, the designer's."""
        chosen = kept_sets().named(self.game, name)
        require(chosen or not name, "That set has been deleted.")
        self.take(chosen.rules if chosen else {})
        self._name, self._said = name, ""

    def do_house_keep(self, name: str) -> None:
        """The only set that it can replace is the one that these began as."""
        chosen = HouseSet.of(self.game, name, self.rules())
        require(chosen.rules, "These are the designer’s rules. Change one first.")
        require(
            chosen.name == self._name or self._is_free(chosen.name, chosen.rules),
            f"You have other rules called “{chosen.name}”. Give these another name.",
        )
        self._keep(chosen)

    def do_house_forget(self, name: str) -> None:
        kept_sets().forget(self.game, name)
        self._said = ""

    def do_house_download(self, name: str = "") -> Download:
        return as_download(HouseSet.of(self.game, name or "House rules", self.rules()))

    def do_house_upload(self, file: Upload) -> None:
        """Beside any other set of its name, and never in place of one."""
        read = read_house_set(file.data, self.game, file.name)
        self.take(read.rules)
        if not read.rules:
            self._said = "That file has the designer’s rules."
            return
        stem = read.name[: MAX_NAME - 6]
        name = free_title(read.name, stem, lambda each: self._is_free(each, read.rules))
        self._keep(HouseSet.of(self.game, name, read.rules))

    def _is_free(self, name: str, rules: HouseRules) -> bool:
        there = kept_sets().named(self.game, name)
        return there is None or there.rules == rules

    def _keep(self, chosen: HouseSet) -> None:
        kept_sets().keep(chosen)
        self._name, self._said = chosen.name, "Kept. A class or a lesson can now choose it too."


class ChoosingHouseRules(Screen):
    """A teacher's screen that draws a `HouseEditor`, and passes it its actions."""

    house_editor: HouseEditor

    @property
    def topics(self) -> Set[str]:
        return {*super().topics, *self.house_editor.topics}

    def act(self, action: str, fields: Mapping[str, object]) -> Reply:
        if self.house_editor.can_do(action):
            return self.house_editor.act(action, fields)
        return super().act(action, fields)
