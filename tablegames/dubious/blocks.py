"""Which blocks fit together (D18), and so which cards the library accepts."""

from collections.abc import Mapping

from tablegames.engine import Refusal
from tablegames.engine.cards import CardKind

from .card_text import LABELS
from .cards import ACTIVATED, ON_CARDS, ON_PRICES, PASSIVE, Ability, DubiousCard, Effect, Target
from .content import ready_made

_PLAYERS: tuple[Target, ...] = ("you", "opponent", "opponents", "everyone", "host")
_CARDS: tuple[Target, ...] = ("their_card", "your_card", "any_card", "this_card")
TARGETS: Mapping[Effect, tuple[Target, ...]] = {
    "gain_vp": _PLAYERS,
    "lose_vp": _PLAYERS,
    "steal_vp": ("opponent", "opponents", "host"),
    "gain_mana": _PLAYERS,
    **dict.fromkeys(ON_CARDS, _CARDS),
    **dict.fromkeys(ON_PRICES, ("you", "opponents", "everyone", "host")),
    "cancel": (),
    "free_text": (),
}
"""What each effect can be aimed at. An effect with no targets ignores the field."""


def check(card: DubiousCard) -> None:
    """Refuse blocks that do not fit together."""
    for number, ability in enumerate(card.abilities, 1):
        if fault := _fault(card, ability):
            raise Refusal(f"Block {number} of “{card.title}” {fault}.")


def _fault(card: DubiousCard, ability: Ability) -> str:
    when, effect, targets = ability.when, ability.effect, TARGETS[ability.effect]
    if targets and ability.target not in targets:
        return f"must be aimed at one of: {', '.join(LABELS['target'][each] for each in targets)}"
    if when not in ACTIVATED and (ability.mana or ability.pay != "nothing"):
        return "happens by itself, so it cannot have a cost"
    if effect in ON_PRICES and when not in PASSIVE:
        return "changes a cost, so it must be passive"
    if when in PASSIVE and effect not in (*ON_PRICES, "free_text"):
        return "is passive, so it must change a cost or be free text"
    if effect == "cancel" and when != "response":
        return "cancels an effect, so it must be used in response"
    if effect == "free_text" and not card.text.strip():
        return "needs some free text on the card"
    gone = when == "discarded" or ability.pay == "sacrifice"
    if gone and effect in ON_CARDS and ability.target == "this_card":
        return "is aimed at this card, which will have left the field by then"
    if card.lasts == "once" and when != "on_play":
        return "would never happen: a one-shot card only works when you play it"
    return ""


KIND = CardKind("dubious", "Dubious card", DubiousCard, ready_made, check)
