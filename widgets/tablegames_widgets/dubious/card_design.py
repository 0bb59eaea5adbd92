"""A Dubious card's rules text, and the editor of its blocks."""

import re
from collections.abc import Sequence
from typing import get_args

import msgspec
from markupsafe import Markup
from msgspec.structs import replace

from tablegames.dubious import blocks, card_text
from tablegames.dubious.cards import (
    ACTIVATED,
    MAX_ABILITIES,
    Ability,
    DubiousCard,
    Effect,
    Target,
    When,
)
from tablegames.engine import Refusal
from tablegames.engine.cards import Card
from tablegames.engine.values import read_value

from ..cards.controls import controls_of
from ..cards.design import Design, Fields
from ..web import render
from .playtest import BALANCE_LAB


class DubiousDesign(Design, card=DubiousCard):
    corner = "cost"
    guide = "dubious-cards"
    lab = "balance"
    bots_lab = BALANCE_LAB
    playtest_game = ("dubious", {"playtest_game": True})
    keywords = card_text.KEYWORDS
    signed = True
    edits = ("field", "lasts", "abilities")

    def lines(self, card: Card) -> Sequence[str]:
        assert isinstance(card, DubiousCard)
        return card_text.describe(card)

    def editor(self, card: Card) -> Markup:
        assert isinstance(card, DubiousCard)
        return render(
            "dubious/card_blocks.html",
            card=card,
            ACTIVATED=ACTIVATED,
            LABELS=card_text.LABELS,
            MAX_ABILITIES=MAX_ABILITIES,
            TARGETS=blocks.TARGETS,
            controls={control.name: control for control in controls_of(Ability)},
            timings=[w for w in get_args(When) if _fits(Ability(w, effect="free_text"), card)],
            effects_for=_effects_for,
            targets_for=_targets_for,
            sentence=_sentence,
        )

    def tidy(self, fields: Fields) -> Fields:
        sent = fields.get("abilities", ())
        listed = list(sent.values()) if isinstance(sent, dict) else sent
        abilities = read_value(listed, tuple[Ability, ...], "That block")[:MAX_ABILITIES]
        return {**fields, "abilities": [msgspec.to_builtins(_mended(each)) for each in abilities]}

    def arrange(self, fields: Fields, how: str, index: int) -> Fields:
        abilities = list(fields["abilities"])
        if how == "add":
            abilities.append(msgspec.to_builtins(Ability()))
        else:
            del abilities[index : index + 1]
        return self.tidy({**fields, "abilities": abilities})


_ANY_CARD = DubiousCard("any", "Any")


def _fits(ability: Ability, card: DubiousCard = _ANY_CARD) -> bool:
    """The rules' own check decides what the editor offers."""
    try:
        blocks.check(replace(card, title="Any", text="Anything", abilities=(ability,)))
    except Refusal:
        return False
    return True


def _targets_for(ability: Ability) -> list[Target]:
    targets = blocks.TARGETS[ability.effect] or (ability.target,)
    return [target for target in targets if _fits(replace(ability, target=target))]


def _effects_for(ability: Ability) -> list[Effect]:
    return [effect for effect in get_args(Effect) if _targets_for(replace(ability, effect=effect))]


def _mended(ability: Ability) -> Ability:
    """When one choice changes, those after it in the sentence follow."""
    if ability.when not in ACTIVATED:
        ability = replace(ability, mana=0, pay="nothing")
    if (effects := _effects_for(ability)) and ability.effect not in effects:
        ability = replace(ability, effect=effects[0])
    if (targets := _targets_for(ability)) and ability.target not in targets:
        ability = replace(ability, target=targets[0])
    return ability


def _sentence(ability: Ability) -> list[str]:
    """The effect's own words, cut round "amount" and "target", where controls go."""
    words = card_text.describe_effect(replace(ability, amount=9)).replace("9", "{amount}")
    if blocks.TARGETS[ability.effect]:
        words = words.replace(card_text.LABELS["target"][ability.target], "{target}", 1)
    return [part.strip() for part in re.split("[{}]", words) if part.strip()]
