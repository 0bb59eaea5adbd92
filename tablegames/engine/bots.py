"""Any plain function as a bot, with its mistakes put in words."""

from collections.abc import Callable, Mapping
from inspect import signature
from random import Random
from reprlib import repr as brief
from traceback import extract_tb
from typing import Any

import msgspec

from .game import AnyGame
from .refusal import Refusal, require
from .values import Call, Chance, Move

BotChoice = str | Callable[..., Move | Mapping[str, object]]
"""The name of one of a game's own bots, or a function of `(view)` or of `(view, rng)`."""


class BotMistake(Refusal):
    """It names the function at fault."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback through the engine."""
        return [str(self)]


class FunctionBot:
    def __init__(self, game: AnyGame, function: Callable[..., object]) -> None:
        self.name = name_of(function)
        self._game = game
        self._function = function
        self._takes_luck = _takes(function, 2)
        require(
            self._takes_luck or _takes(function, 1),
            f"A bot is given its seat's view, and luck if it likes. Write: def {self.name}(view): "
            f"or def {self.name}(view, rng):",
        )

    def __call__(self, view: object, rng: Random) -> Move:
        try:
            made = self._function(view, rng) if self._takes_luck else self._function(view)
        except Exception as error:
            lines = [f" at line {frame.lineno}" for frame in extract_tb(error.__traceback__)[1:2]]
            what = f"stopped{''.join(lines)} with {type(error).__name__}: {error!s:.200}"
            raise self.mistake(what) from error
        if not isinstance(made, Move | Mapping):
            raise self.mistake(f"returned {brief(made)}, and not a move. {self._choices()}")
        try:
            move = self._game.read_move(msgspec.to_builtins(made))
        except (Refusal, TypeError) as error:
            raise self.mistake(f"returned {made!r:.200}. {error} {self._choices()}") from None
        if isinstance(move, Call | Chance):
            raise self.mistake(f"returned {move!r:.200}, which is not a player's move.")
        return move

    def mistake(self, what: str) -> BotMistake:
        return BotMistake(f"The bot “{self.name}” {what}")

    def _choices(self) -> str:
        kinds = (kind for kind in self._game.moves if not issubclass(kind, Call | Chance))
        return f"The moves of {self._game.title} are {', '.join(k.__name__ for k in kinds)}."


def bot_of(game: AnyGame, choice: BotChoice) -> Callable[[Any, Random], Move]:
    if isinstance(choice, str) and choice in game.bots:
        return game.bots[choice]
    if callable(choice):
        return choice if isinstance(choice, FunctionBot) else FunctionBot(game, choice)
    raise Refusal(
        f"{game.title} has no bot called {brief(choice)}. "
        f"Choose from {', '.join(game.bots)}, or give a function."
    )


def name_of(choice: object) -> str:
    if isinstance(choice, FunctionBot):
        return choice.name
    name = choice if isinstance(choice, str) else getattr(choice, "__name__", "bot")
    return name.strip("<>")[:30]


def blamed(bot: object, move: Move, refusal: Refusal) -> Refusal:
    """What to raise when the rules have refused a bot's move."""
    if isinstance(bot, FunctionBot) and not isinstance(refusal, BotMistake):
        return bot.mistake(f"played {move!r:.200}, which was refused. {refusal}")
    return refusal


def _takes(function: Callable[..., object], arguments: int) -> bool:
    try:
        signature(function).bind(*range(arguments))
    except (TypeError, ValueError):
        return False
    return True
