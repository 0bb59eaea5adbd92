"""A seat's legal moves as buttons, sorted under the cards that they are made with."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import msgspec
from markupsafe import Markup

from tablegames.dubious.cards import DubiousCard
from tablegames.dubious.moves import Aim
from tablegames.dubious.options import Option
from tablegames.engine import Move

from ..web.templates import act


@dataclass(frozen=True)
class CardChoices:
    card: DubiousCard
    options: list[Option] = field(default_factory=list)


def by_card(options: Iterable[Option]) -> dict[str, CardChoices]:
    groups: dict[str, CardChoices] = {}
    for option in options:
        if option.card:
            groups.setdefault(option.card.id, CardChoices(option.card)).options.append(option)
    return groups


def on_its_card(option: Option) -> str:
    """A label for a button that lies on the card, and so need not repeat its title."""
    if option.card is None or isinstance(option.move, Aim):
        return option.label
    return option.label.replace(f"“{option.card.title}”", "it", 1)


def plays(move: Move) -> Markup:
    """Attributes that make a button play this very move."""
    return act("play", **msgspec.to_builtins(move))
