"""What Ward's templates need beyond the view."""

from functools import cache, partial
from random import Random
from zlib import crc32

from tablegames.engine.values import MAX_WORDS
from tablegames.ward import challenge_odds
from tablegames.ward.content import fate_in_words, outcome_in_words, prompts
from tablegames.ward.state import Step, Tally, is_better
from tablegames.ward.view import Player, WardView

from ..boards import Scene

STAGES = ("Teaser", "Act 1", "Act 2", "Act 3", "Ending")


def context(scene: Scene) -> dict[str, object]:
    view: WardView = scene.view
    return {
        "max_words": MAX_WORDS,
        "stages": STAGES,
        "stage": _stage(view),
        "fate_in_words": partial(fate_in_words, gentle=view.gentle_endings),
        "outcome_in_words": outcome_in_words,
        "challenge_odds": challenge_odds,
        "is_better": is_better,
        "tally_of": Tally.of,
        "standing": partial(_standing, view),
        "ideas": partial(_ideas, scene),
    }


def _stage(view: WardView) -> int:
    if view.step is Step.TEASER:
        return 0
    return len(STAGES) - 1 if view.fate else len(view.acts)


def _standing(view: WardView, player: Player) -> tuple[str, str]:
    """A player's place in the story just now: a style, and a few words for the tracker."""
    seat = player.seat
    if player.ending:
        return player.ending.outcome, outcome_in_words(player.ending.outcome)["short"]
    if seat in view.may_be_picked:
        return "next", "may be picked"
    if view.step is Step.TAKE and seat in view.whose_go:
        return "next", "takes a die"
    if view.scene and (view.step is not Step.ISSUES or seat not in view.whose_go):
        return ("in", "in the scene") if seat in view.scene else ("out", "an extra")
    if seat in view.whose_go:
        return "next", "to roll" if view.dice_to_roll else "to speak"
    if view.fate or seat == view.patient:
        return "", ""
    return _standing_in_diagnosis(view, seat)


def _standing_in_diagnosis(view: WardView, seat: str) -> tuple[str, str]:
    go = next((go for go in view.act.goes if go.doctor == seat), None)
    if go is None or view.step is Step.RELAPSE:
        return "", ""
    if go.stance in ("lost", "passed"):
        return "out", go.stance
    current = view.act.diagnoses[-1]
    if seat == current.holder:
        return "in", "holds the pool"
    return ("in", "agrees") if seat in current.backers else ("out", "overturned")


def _ideas(scene: Scene, topic: str, count: int) -> list[str]:
    """Unused prompts. They hold still while others move, and change when a seat asks for more."""
    view: WardView = scene.view
    deck = _shuffled(topic)
    cut = crc32(f"{topic}/{sorted(scene.names.values())}/{scene.seat}/{len(view.acts)}".encode())
    asked = scene.draft.get("ideas")
    first = (cut + (asked if isinstance(asked, int) else 0) * count) % len(deck)
    return sorted(deck[first:] + deck[:first], key=view.written.__contains__)[:count]


@cache
def _shuffled(topic: str) -> list[str]:
    """Once for everybody, since every phone draws ideas at every move. Each seat cuts the deck."""
    return Random(topic).sample(prompts(topic), len(prompts(topic)))
