"""More names for the templates."""

import re
from collections.abc import Iterable, Mapping

from markupsafe import Markup, escape

from tablegames.dubious import blocks
from tablegames.dubious.moves import COUNTERS
from tablegames.dubious.state import DECK_SIZE, VP_TO_WIN, Phase
from tablegames.dubious.view import DubiousView

from ..boards import Scene
from ..cards import card_face
from . import choices

_MEANINGS = {word.lower(): meaning for word, meaning in blocks.KEYWORDS.items()}
_KEYWORD = re.compile(rf"\b({'|'.join(_MEANINGS)})(?:s|d|p?ed|led)?\b", re.IGNORECASE | re.ASCII)


def context(scene: Scene) -> Mapping[str, object]:
    view: DubiousView = scene.view
    players = {player.seat: player for player in view.players}
    return {
        "DECK_SIZE": DECK_SIZE,
        "VP_TO_WIN": VP_TO_WIN,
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
        "owners": {each.card.id: player.seat for player in view.players for each in player.deck},
        "chosen": choices.chosen(scene),
        "by_card": choices.by_card,
        "on_its_card": choices.on_its_card,
        "plays": choices.plays,
        "card_face": card_face,
        "describe": blocks.describe,
        "underlined": underlined,
        "keywords_on": keywords_on,
    }


def underlined(text: str) -> Markup:
    """Text with its keywords underlined and explained (D5)."""
    parts, done = [], 0
    for found in _KEYWORD.finditer(text):
        keyword = Markup('<u title="{}">{}</u>').format(_MEANINGS[found[1].lower()], found[0])
        parts += [escape(text[done : found.start()]), keyword]
        done = found.end()
    return Markup().join([*parts, escape(text[done:])])


def keywords_on(cards: Iterable[blocks.DubiousCard]) -> dict[str, str]:
    """The part of the glossary that these cards need: a thumb cannot hover."""
    text = " ".join(line for card in cards for line in (*blocks.describe(card), card.text))
    found = {word.lower() for word in _KEYWORD.findall(text)}
    return {word: meaning for word, meaning in blocks.KEYWORDS.items() if word.lower() in found}
