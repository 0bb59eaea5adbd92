"""More names for the templates."""

from collections.abc import Iterable, Mapping
from functools import partial

from tablegames.dubious import KEYWORDS, DubiousCard, describe
from tablegames.dubious.moves import COUNTERS
from tablegames.dubious.state import Phase
from tablegames.dubious.view import DubiousView

from ..boards import Scene
from ..cards import card_face, face
from ..cards.illustration import illustration
from . import buttons, choices
from .spoils import Spoils


def context(scene: Scene) -> Mapping[str, object]:
    view: DubiousView = scene.view
    players = {player.seat: player for player in view.players}
    return {
        "COUNTERS": COUNTERS,
        "phases": list(Phase),
        "players": players,
        "me": players.get(scene.seat),
        "counters": {
            player.seat: {counter: getattr(player, counter) for counter in COUNTERS}
            for player in view.players
            if not player.out
        },
        "decks": {each.card.id: each for player in view.players for each in player.deck},
        "spoils": Spoils(view) if view.ceremony else None,
        "chosen": choices.chosen(scene),
        "by_card": buttons.by_card,
        "on_its_card": buttons.on_its_card,
        "plays": buttons.plays,
        "card_face": card_face,
        "illustration": illustration,
        "describe": describe,
        "underlined": partial(face.underlined, keywords=KEYWORDS),
        "keywords_on": keywords_on,
    }


def keywords_on(cards: Iterable[DubiousCard]) -> dict[str, str]:
    """The part of the glossary that these cards need: a thumb cannot hover."""
    found = {word for card in cards for word in face.keywords_on(card)}
    return {word: meaning for word, meaning in KEYWORDS.items() if word in found}
