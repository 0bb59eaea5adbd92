"""Cards from a line or two of Python, and the part of a card that bots can play."""

from difflib import get_close_matches

from msgspec import to_builtins
from msgspec.structs import replace

from tablegames.engine import Refusal, require
from tablegames.engine.values import read_value

from ..blocks import TARGETS, check
from ..card_text import LABELS
from ..cards import ON_PRICES, Ability, DubiousCard


def block(
    effect: str,
    amount: int = 1,
    *,
    when: str = "",
    target: str = "",
    mana: int = 0,
    pay: str = "nothing",
) -> Ability:
    """`block("steal_vp", 1, when="main", pay="tap")`. What is left out is the usual choice."""
    whole = isinstance(amount, int) and isinstance(mana, int)
    require(whole, "A block's amount and mana are whole numbers, such as 2.")
    effect = _choice("effect", effect)
    pay = _choice("pay", pay)
    fields = {
        "effect": effect,
        "amount": amount,
        "when": _choice("when", when or _usual_time(effect, paid=mana != 0 or pay != "nothing")),
        "target": _choice("target", target or _usual_target(effect)),
        "mana": mana,
        "pay": pay,
    }
    return read_value(fields, Ability, "That block")


def make_card(
    title: str,
    cost: int,
    *blocks: Ability,
    lasts: str = "stays",
    field: str = "own",
    text: str = "",
) -> DubiousCard:
    """`make_card("Lemonade Stall", 3, block("gain_vp", 1, when="your_start"))`."""
    require(isinstance(title, str), "A card starts with its title, in quotation marks.")
    require(isinstance(cost, int), "After the title comes the mana cost, as a whole number.")
    require(isinstance(text, str), "A card's free text goes in quotation marks.")
    require(
        all(isinstance(each, Ability) for each in blocks),
        'After the cost come the blocks, each like block("gain_vp", 2).',
    )
    fields = {
        "id": "made",
        "title": title,
        "cost": cost,
        "text": text,
        "lasts": _choice("lasts", lasts),
        "field": _choice("field", field),
        "abilities": blocks,
    }
    return checked(fields)


def checked(fields: object) -> DubiousCard:
    """A card that keeps to every limit, which the class's own constructor does not enforce."""
    card = read_value(to_builtins(fields), DubiousCard, "That card")
    check(card)
    return card


def has_free_text(card: DubiousCard) -> bool:
    return bool(card.text.strip())


def blocks_only(card: DubiousCard) -> DubiousCard:
    """The card as bots play it. They cannot read, so its free text is left out (D18)."""
    abilities = tuple(each for each in card.abilities if each.effect != "free_text")
    require(
        abilities or not has_free_text(card),
        f"“{card.title}” is all free text, which bots cannot read, so it cannot be simulated. "
        "Build something like it from blocks, or try it in a real game.",
    )
    return replace(card, text="", abilities=abilities)


def _choice(field: str, typed: object) -> str:
    choices = list(LABELS[field])
    word = "_".join(typed.lower().split())[:40] if isinstance(typed, str) else ""
    if word in choices:
        return word
    nearest = get_close_matches(word, choices, 1)
    advice = f'Did you mean "{nearest[0]}"?' if nearest else f"Choose from: {', '.join(choices)}."
    raise Refusal(f"That is not a choice for “{field}”. {advice}")


def _usual_time(effect: str, paid: bool) -> str:
    if effect == "cancel":
        return "response"
    if effect in ON_PRICES:
        return "passive"
    return "main" if paid else "on_play"


def _usual_target(effect: str) -> str:
    unusual = {
        "lose_vp": "opponent",
        "untap": "your_card",
        "cards_dearer": "opponents",
        "vp_dearer": "opponents",
    }
    first: dict[str, str] = {name: targets[0] for name, targets in TARGETS.items() if targets}
    return {**first, **unusual}.get(effect, "you")
