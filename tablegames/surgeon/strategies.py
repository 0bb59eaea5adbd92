"""Strategies, which are short functions of `me`, and tournaments between them."""

from collections.abc import Sequence
from inspect import signature
from random import Random
from types import FunctionType

from tablegames.engine import Move, Refusal, seat_ids
from tablegames.engine.match import check_seat_count
from tablegames.simulation.tournament import Bot, Tournament, numbered

from . import GAME
from .me import CHOICES, Me, move_for, quoted
from .ready import READY, Strategy
from .state import Race, Step, SurgeonSetup
from .view import SurgeonView, legal_moves
from .written import Mistake, Watch, read_function

__all__ = ["READY", "Me", "Mistake", "Strategy", "as_bot", "read_function", "tournament_of"]


def tournament_of(
    strategies: Sequence[Strategy], *, games: int = 1000, seed: int = 1, **options: object
) -> Tournament[SurgeonSetup, Race, SurgeonView]:
    """One seat for each strategy. The options are the set-up's, such as `dibs=True`."""
    check_seat_count(GAME, len(strategies))
    if "own_cards" in options:
        raise Refusal("A strategy cannot read a table's own cards, so leave them out.")
    setup = GAME.read_setup({**options, "seats": seat_ids(len(strategies))})
    bots = [as_bot(strategy) for strategy in strategies]
    players = dict(zip(_names(strategies), bots, strict=True))
    return Tournament(GAME, setup, players, games=games, seed=seed)


def as_bot(strategy: Strategy) -> Bot[SurgeonView]:
    """The strategy is asked only when there is a choice. Tie-breaks are left to luck."""
    return trusted_bot(strategy if strategy in READY.values() else _watched(strategy))


def trusted_bot(choose: Strategy) -> Bot[SurgeonView]:
    """For a strategy that always ends, and with a legal choice."""

    def bot(view: SurgeonView, rng: Random) -> Move:
        if view.step is not Step.TURN:
            return rng.choice(legal_moves(view))
        me = Me(view, rng)
        choices = me.choices
        return move_for(choose(me) if len(choices) > 1 else choices[0], view, rng)

    return bot


def _watched(strategy: object) -> Strategy:
    if not isinstance(strategy, FunctionType):
        raise Refusal("Give each strategy by its bare name, such as roller: no quotes or brackets.")
    watch = Watch(strategy)
    try:
        signature(strategy).bind("me")
    except TypeError:
        reason = f"A strategy is given one thing. Write: def {strategy.__name__}(me):"
        raise Mistake(watch.line, reason) from None

    def choose(me: Me) -> str:
        choice = watch.call(me)
        if isinstance(choice, str) and choice in me.choices:
            return choice
        raise Mistake(watch.line, _why_not(choice, me))

    return choose


def _why_not(choice: object, me: Me) -> str:
    allowed = f"On that turn it could return {quoted(me.choices)}."
    if choice is None:
        return f"The function ended without returning a choice. {allowed}"
    if not isinstance(choice, str):
        return f"A choice is one word in quotation marks. {allowed}"
    if choice not in CHOICES and (tidied := choice.strip().lower()) in CHOICES:
        return f'A choice is in small letters, with no spaces: "{tidied}".'
    if choice not in CHOICES:
        return f"“{choice[:40]}” is not a choice. {allowed}"
    where = "in jail" if me.out_for else "not in jail"
    return (
        f'"{choice}" was not allowed, and you were {where}. {allowed} '
        f'Ask first: if me.can("{choice}"):'
    )


def _names(strategies: Sequence[Strategy]) -> list[str]:
    """`my_plan` is "My plan"."""
    return numbered(
        [each.__name__.replace("_", " ").strip("<> ").capitalize()[:40] for each in strategies]
    )
