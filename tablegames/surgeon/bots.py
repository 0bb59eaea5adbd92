"""Bots that fill a seat."""

from collections.abc import Callable, Mapping
from operator import attrgetter
from random import Random

from tablegames.engine import Move

from .moves import Play, Roll, Wait
from .state import CURES_AT, DIBS, DRUG_BONUS, DRUGS, JAIL_FREE, MISS_A_TURN, TURN, Surgeon
from .view import SurgeonView, legal_moves

_CURES = attrgetter("cures")


def random_bot(view: SurgeonView, rng: Random) -> Move:
    """Any legal move."""
    return rng.choice(legal_moves(view))


def shrewd_bot(view: SurgeonView, rng: Random) -> Move:
    """Leaves jail when it can, and spends a turn on a card when a roll has little to win."""
    if view.step is not TURN:
        return random_bot(view, rng)
    me, hand = view.acting, view.hand
    if me.jail:
        if JAIL_FREE in hand and me.jail > 1 and view.patients_left > 1:
            return Play(JAIL_FREE)
        return Play(DIBS) if DIBS in hand else Wait()
    best_roll = view.best_roll
    outrolled = best_roll >= 5 + me.bonus
    if DIBS in hand and (outrolled or view.patients_left <= hand.count(DIBS)):
        return Play(DIBS)
    boost = DRUGS in hand and view.setup.drug_bonus and (outrolled or _boost_to_spare(view))
    if boost and view.patients_left > 1:
        return Play(DRUGS)
    if best_roll >= 6 + me.bonus and MISS_A_TURN in hand and (rivals := _rivals(view)):
        return Play(MISS_A_TURN, max(rivals, key=_CURES).seat)
    return Roll()


def impartial_bot(view: SurgeonView, rng: Random) -> Move:
    """Shrewd, but among level leaders it picks on any. Always the first would slant a playtest."""
    move = shrewd_bot(view, rng)
    if view.step is TURN and isinstance(move, Play) and move.card == MISS_A_TURN:
        rivals = _rivals(view)
        most = max(map(_CURES, rivals))
        return Play(MISS_A_TURN, rng.choice([each for each in rivals if each.cures == most]).seat)
    return move


def _rivals(view: SurgeonView) -> list[Surgeon]:
    return [other for other in view.surgeons if other.seat != view.acting.seat and not other.jail]


def _boost_to_spare(view: SurgeonView) -> bool:
    """House rules can make a boost worth any turn. It still waits for a lost one, if one is due."""
    setup = view.setup
    if view.acting.bonus or (setup.cures_at <= CURES_AT and setup.drug_bonus <= DRUG_BONUS):
        return False
    return len(view.surgeons) == 2 or view.patients_left <= 3 * view.hand.count(DRUGS)


BOTS: Mapping[str, Callable[[SurgeonView, Random], Move]] = {
    "random": random_bot,
    "shrewd": shrewd_bot,
}
