"""Bots that fill a seat. Both write from the setting's prompts, to make a story."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from random import Random

from tablegames.engine import Move, Refusal

from . import moves
from .odds import challenge_odds
from .state import CaseKind, Prognosis, Step
from .view import WardView

_EVENS = Fraction(1, 2)
_TELLINGS: Mapping[Step, tuple[Callable[[str], Move], str]] = {
    Step.OPENING: (moves.Propose, "causes"),
    Step.SCORN: (moves.Scorn, "put_downs"),
    Step.TREATMENT: (moves.Treat, "treatments"),
    Step.ISSUES: (moves.StateIssue, "issues"),
    Step.LATE_ISSUES: (moves.StateIssue, "issues"),
    Step.RELAPSE: (moves.Relapse, "complications"),
}
"""The steps at which there is only something to say: the move, and its prompts."""


def random_bot(view: WardView, rng: Random) -> Move:
    """Any legal move."""
    if view.step in _TELLINGS:
        move, topic = _TELLINGS[view.step]
        return move(_fresh(topic, view, rng))
    match view.step:
        case Step.PICK:
            return moves.Pick(rng.choice(view.may_be_picked))
        case Step.TAKE:
            give = view.seat != view.patient and rng.random() < 0.5
            return _take(view, rng, rng.choice(view.act.pool), give=give)
        case Step.ANSWERS:
            return _answer(view, rng, agree=rng.random() < 0.5)
        case Step.OUTCOME:
            return moves.TellOutcome(_fresh(f"outcomes.{view.endings[-1].outcome}", view, rng))
        case Step.TWIST:
            return moves.TellTwist(_fresh(f"twists.{view.endings[-1].outcome}", view, rng))
        case Step.TEASER:
            kinds: tuple[CaseKind, ...] = ("ordinary_patient", "extraordinary_patient")
            kind = rng.choice(kinds)
            character = _fresh(f"patients.{kind}", view, rng)
            return moves.Tease(kind, character, _fresh(f"symptoms.{kind}", view, rng))
        case Step.FATE if view.fate == "no_cure":
            choice: Prognosis = "manageable" if rng.random() < 0.5 else "terminal"
            return moves.TellFate(choice, _fresh(f"fates.{choice}", view, rng))
        case Step.FATE:
            return moves.TellFate(words=_fresh(f"fates.{view.fate}", view, rng))
    raise Refusal("The case is not waiting for a player just now.")


def devoted_bot(view: WardView, rng: Random) -> Move:
    """Challenges when the odds favour it, gives the patient better dice and keeps worse ones."""
    pool = view.act.pool
    match view.step:
        case Step.ANSWERS:
            odds = challenge_odds(len(pool), sum(pool), margin=view.setup.challenge_margin)
            return _answer(view, rng, agree=odds <= _EVENS)
        case Step.TAKE if view.seat == view.patient:
            return _take(view, rng, min(pool), give=False)
        case Step.TAKE:
            return _take(view, rng, max(pool), give=view.setup.is_better(max(pool)))
    return random_bot(view, rng)


def _answer(view: WardView, rng: Random, *, agree: bool) -> Move:
    symptom = _fresh(f"symptoms.{view.kind}", view, rng)
    return moves.Agree(symptom) if agree else moves.Disagree(symptom, _fresh("causes", view, rng))


def _take(view: WardView, rng: Random, face: int, *, give: bool) -> Move:
    topic = (
        f"{'condition' if give else 'issue'}.{'better' if view.setup.is_better(face) else 'worse'}"
    )
    return moves.Take(face, give, _fresh(topic, view, rng))


def _fresh(topic: str, view: WardView, rng: Random) -> str:
    """A prompt that this case has not used yet, while any is left."""
    used, prompts = view.written, view.setting.ideas(topic)
    return rng.choice([line for line in prompts if line not in used] or prompts or ("",))


BOTS: Mapping[str, Callable[[WardView, Random], Move]] = {
    "random": random_bot,
    "devoted": devoted_bot,
}
