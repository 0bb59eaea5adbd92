"""The lab's screen: one finished game, its tweaks, and the three experiments."""

from collections.abc import Mapping, Sequence, Set
from decimal import Decimal
from typing import get_args

from msgspec.structs import asdict, replace

from tablegames.engine import require
from tablegames.leader import COLOURS, GAME, Rules
from tablegames.leader.experiments import Card, FinishedGame
from tablegames.leader.experiments.subject import name_of
from tablegames.leader.experiments.sweeps import begin_sweep
from tablegames.leader.house import MULTIPLY
from tablegames.leader.rule_language import Rule
from tablegames.storage.table import Table

from ... import site
from ...house import House
from ...labs import Bench, LabScreen, Results
from ...web import render
from ...web.screen import Reply
from ..rule_grid import RuleEditor, per_cent_in
from .axis import MAX_STEPS, Axis, Spot
from .finding import Finding
from .games import Choice, leaders_of
from .tweaks import TABS, Runs, Tweaks

MAX_CARDS = 30


class Workshop(LabScreen[Tweaks, Finding], RuleEditor):
    template = "leader/rerun/workshop.html"

    def __init__(self, bench: Bench[Tweaks, Finding], from_save: Sequence[Choice] = ()) -> None:
        """A save has no table at which to look its leaders up."""
        super().__init__(bench)
        self.moving_cards = not bench.is_free("rules") or bench.settings.cards is not None
        self._from_save = from_save
        self._table: Table | None = None

    @property
    def table(self) -> Table | None:
        # Held, or it would be replayed for each picture.
        self._table = site.tables().find(self.bench.settings.played.table)
        return self._table

    @property
    def topics(self) -> Set[str]:
        return {*super().topics, *([self._table.topic] if self._table else [])}

    @property
    def leaders(self) -> Sequence[Choice]:
        table = self.table
        return leaders_of(table.match, table.seats, table.id) if table else self._from_save

    @property
    def rules(self) -> Rules:
        return self.bench.settings.game.rules

    def render(self) -> str:
        table = self.table
        if table and not table.match.over:
            return render("leader/rerun/reopened.html")
        return super().render()

    def act(self, action: str, fields: Mapping[str, object]) -> Reply:
        self.bench.kind.admit(self.bench.settings)
        return super().act(action, fields)

    def context(self, results: Results[Tweaks, Finding]) -> Mapping[str, object]:
        tweaks = results.now.settings
        real, game = tweaks.played.game, tweaks.game
        # A rule that is turned down to nothing stays on the list.
        listed = {rule.place: rule for rule in (*real.rules.lines, *game.rules.lines)}.values()
        return {
            "tweaks": tweaks,
            "real": real,
            "game": game,
            "changes": game.changes_from(real),
            "in_force": _in_force(tweaks) if tweaks.experiment != "rerun" else [],
            "leaders": self.leaders,
            "chances": [(rule, _per_cent(rule, real), _per_cent(rule, game)) for rule in listed],
            "rule_names": [name_of(rule) for rule in game.rules.lines],
            "organs": {turn: game.locations(turn) for turn in range(1, game.house.turns + 1)},
            "house": House.of(GAME, asdict(game.house)),
            "multiply": MULTIPLY[game.house.card_power],
            "tabs": TABS,
            "colours": COLOURS,
            "run_choices": get_args(Runs),
            "max_steps": MAX_STEPS,
        }

    def set_chance(self, first: str, second: str, effect: str, colour: str, chance: str) -> None:
        rules = self.rules.with_chance(first, second, effect, colour, chance)
        gesture = f"{first} {second} {effect} {colour}"
        self._tweak(self.bench.settings.game.with_rules(rules), gesture)

    def do_leader(self, number: int) -> None:
        """Back to where that leader was left, if it has been looked at before."""
        leaders, bench = self.leaders, self.bench
        require(0 <= number < len(leaders), "This game has no such leader.")
        played = leaders[number].played
        if played == bench.settings.played:
            return
        tries = bench.logbook.tries()
        if left := next((t for t in tries if bench.kind.read(t.settings).played == played), None):
            bench.go_back(left.number)
        else:
            fixed = [each.name for each in bench.kind.controls if not bench.is_free(each.name)]
            bench.change(bench.settings.on(played, fixed))

    def do_tweak(self, cards: bool) -> None:
        self.moving_cards = cards

    def do_move_card(self, card: int, spot: Spot) -> None:
        self._replace_card(card, Card(self._card(card).side, spot.location, spot.turn))

    def do_remove_card(self, card: int) -> None:
        self._card(card)
        self._replace_card(card)

    def do_add_card(self) -> None:
        """At the top of the list, where it is in sight."""
        game = self.bench.settings.game
        require(len(game.cards) < MAX_CARDS, f"There can be at most {MAX_CARDS} cards.")
        self._tweak(game.with_cards((Card(None, "brain", 1), *game.cards)))

    def do_undo_tweaks(self) -> None:
        free = (name for name in ("rules", "cards") if self.bench.is_free(name))
        self.bench.adjust("", **dict.fromkeys(free))

    def do_cell(self, spot: Spot) -> None:
        self.bench.adjust(cell=spot)

    def do_new_luck(self) -> None:
        self.bench.adjust(seed=self.bench.settings.seed + 2)  # Chaos has used the next one.

    def do_plan(self, first: Axis, second: Axis) -> None:
        tweaks = self.bench.settings
        game = tweaks.game
        across, upwards = tweaks.axes
        if (first.kind, first.rule) != (across.kind, across.rule):
            first = first.suggested(game, second)
        if (second.kind, second.rule) != (upwards.kind, upwards.rule):
            second = second.suggested(game, first)
        planned = replace(tweaks, axes=(first, second))
        # If the corners of a sweep are allowed, so is all that lies between them.
        ends = {a.thing: [a.amounts[0], a.amounts[-1]] for a in planned.varied}
        begin_sweep(game, ends, tweaks.runs, tweaks.seed)
        self.bench.change(planned, "plan")

    def do_sweep(self) -> None:
        self.bench.adjust("plan", swept=True)

    def _card(self, number: int) -> Card:
        cards = self.bench.settings.game.cards
        require(0 <= number < len(cards), "That card is no longer there.")
        return cards[number]

    def _replace_card(self, number: int, *new: Card) -> None:
        """By its place in the list, since two cards can be alike."""
        game = self.bench.settings.game
        self._tweak(game.with_cards((*game.cards[:number], *new, *game.cards[number + 1 :])))

    def _tweak(self, game: FinishedGame, gesture: str = "") -> None:
        self.bench.change(self.bench.settings.to(game), gesture)


def _per_cent(rule: Rule, game: FinishedGame) -> Decimal:
    return per_cent_in(game.rules, *rule.pair, *rule.result)


def _in_force(tweaks: Tweaks) -> list[str]:
    """The tweaks, less any to a thing that the sweep sets for itself."""
    real, game = tweaks.played.game, tweaks.game
    for axis in tweaks.varied if tweaks.experiment == "sweep" else ():
        real, game = real.with_amount(axis.thing, 0), game.with_amount(axis.thing, 0)
    return game.changes_from(real)
