"""What the templates need beyond the view."""

from collections.abc import Mapping
from functools import partial

from tablegames.towers import Room, describe
from tablegames.towers.cards import FEATURES
from tablegames.towers.state import Built
from tablegames.towers.view import TowersView

from ..auction import tokens
from ..auction.news import just_sold, news
from ..boards import Scene
from ..cards import card_face
from ..cards.controls import controls_of
from ..cards.illustration import illustration
from ..web.templates import plural
from .choices import Choices
from .drawing import floors
from .outcomes import ending, reason

EXAMPLES = tuple(describe(Room("example", "Example", feature=each, amount=2)) for each in FEATURES)


def context(scene: Scene) -> Mapping[str, object]:
    view: TowersView = scene.view
    return {
        "EXAMPLES": EXAMPLES,
        "floors": floors(view),
        "tokens": tokens(scene.names),
        "choices": Choices(scene),
        "built": [each for column in view.columns for each in column],
        "counters": {
            seat: {counter: getattr(piece, counter) for counter in view.counters}
            for seat, piece in view.pieces.items()
        },
        "did": {each.room.id: _help_given(each.built) for each in view.records},
        "reason": f"{ending(view.result)}. {reason(view.result)}" if view.result else "",
        "news": partial(news, view.chronicle, scene.bots),
        "sold": just_sold(view.auction.sales, scene.bots) if view.auction else None,
        "illustration": illustration,
        "card_controls": controls_of(Room),
        "card_face": card_face,
        "describe": describe,
    }


def _help_given(built: Built | None) -> tuple[int, str]:
    """All that a room did for its builder: the total, and what makes it up."""
    if built is None:
        return 0, "never built"
    deeds = (
        (built.lifted, plural(built.lifted, "climb")),
        (built.stopped, f"{plural(built.stopped, 'rival')} stopped"),
        (built.earned, f"{built.earned} stamina"),
    )
    words = " + ".join(words for count, words in deeds if count)
    return sum(count for count, _ in deeds), words
