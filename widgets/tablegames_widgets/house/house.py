"""One table's house rules, as its pages read them."""

from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from markupsafe import Markup

from tablegames.engine import AnyGame, Setup
from tablegames.engine.house_rules import HouseRule, HouseRules, house_rules_of

from .. import site

_MARK = Markup('<mark class="house-mark" title="A house rule. The designer’s is {}.">{}</mark>')


class Change(NamedTuple):
    name: str
    rule: HouseRule
    value: int


class House(Mapping[str, int]):
    """Every house rule's value by name. It is hashable, so a `steady` part may be given one."""

    def __init__(self, game: str, rules: Mapping[str, HouseRule], values: HouseRules) -> None:
        self._game, self._rules = game, rules
        self._values = {name: values.get(name, rule.default) for name, rule in rules.items()}
        self._hash = hash(tuple(self._values.items()))
        vars(self).update(self._values)  # Jinja tries `house.cures_at` as an attribute first.

    @staticmethod
    def of(game: AnyGame, rules: HouseRules | None = None) -> "House":
        """The designer's, but for these."""
        setup: type = game.setup
        return _shared(game.name, setup, tuple(rules.items()) if rules else ())

    @staticmethod
    def at(game: AnyGame, setup: Setup) -> "House":
        return House.of(game, game.rules_in(setup))

    def __getitem__(self, name: str) -> int:
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def changes(self) -> tuple[Change, ...]:
        """Those that differ from the designer's."""
        every = (Change(name, rule, self[name]) for name, rule in self._rules.items())
        return tuple(each for each in every if each.value != each.rule.default)

    @property
    def changed(self) -> dict[str, int]:
        return {each.name: each.value for each in self.changes}

    def ruled(self, name: str, words: object = None) -> Markup:
        """The value, or these words for it, marked if it is not the designer's."""
        value, designers = self[name], self._rules[name].default
        shown = value if words is None else words
        return Markup.escape(shown) if value == designers else _MARK.format(designers, shown)

    def rules_url(self, *, cards: bool = False) -> str:
        """The rules page, or the guide to making cards, as it reads with these."""
        return site.url(f"rules/{self._game}{'-cards' if cards else ''}", **self.query)

    def setup_url(self) -> str:
        """The game's set-up page, with these filled in."""
        return site.page_url(self._game, **self.query)

    @property
    def query(self) -> dict[str, str]:
        """How an address carries them."""
        return {name: str(value) for name, value in self.changed.items()}

    @cached_property
    def in_words(self) -> str:
        return "; ".join(f"{each.rule.title}: {each.value}" for each in self.changes)


@lru_cache(maxsize=256)
def _shared(game: str, setup: type[Setup], values: tuple[tuple[str, int], ...]) -> House:
    return House(game, house_rules_of(setup), dict(values))
