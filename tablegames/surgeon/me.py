"""The race as a strategy sees it. Pupils type its words, so they suit any school."""

from random import Random

from tablegames.engine import Move, Refusal

from .cards import targets
from .moves import Play, Roll, Wait
from .odds import table_odds
from .state import DIBS, DRUGS, JAIL_FREE, MISS_A_TURN, Surgeon
from .view import SurgeonView

CARDS = {"boost": DRUGS, "miss": MISS_A_TURN, "free": JAIL_FREE, "dibs": DIBS}
CHOICES = ("roll", "wait", *CARDS)
_MOVES: dict[str, Move] = {"roll": Roll(), "wait": Wait()}
_MOVES |= {word: Play(card) for word, card in CARDS.items() if card != MISS_A_TURN}


class Me:
    """One turn, from one seat. The lab lists each property with its docstring."""

    __slots__ = ("_choices", "_rng", "_view")

    def __init__(self, view: SurgeonView, rng: Random) -> None:
        self._view, self._rng = view, rng
        self._choices = _choices(view)

    def can(self, choice: str) -> bool:
        if choice not in CHOICES:
            raise Refusal(f"The only choices are {quoted(CHOICES)}.")
        return choice in self._choices

    @property
    def choices(self) -> tuple[str, ...]:
        """Everything that you may return on this turn."""
        return self._choices

    @property
    def cards(self) -> list[str]:
        """Your hand, such as ["boost", "boost", "miss"]."""
        return [word for word, card in CARDS.items() for held in self._view.hand if held == card]

    @property
    def best_roll(self) -> int:
        """The highest total on this patient so far, or 0."""
        return self._view.best_roll

    @property
    def bonus(self) -> int:
        """What is added to your roll on this turn, or 0."""
        return self._view.acting.bonus

    @property
    def out_for(self) -> int:
        """How many turns you have left in jail, or 0."""
        return self._view.acting.jail

    @property
    def still_to_roll(self) -> int:
        """How many rivals can roll after you."""
        return sum(other.seat != self._view.seat for other in self._view.yet_to_roll)

    @property
    def lead(self) -> int:
        """Your cures minus your best rival's. Below 0, you are behind."""
        return self._view.acting.cures - max(rival.cures for rival in _rivals(self._view))

    @property
    def patients_left(self) -> int:
        """How many patients remain, counting this one."""
        return self._view.patients_left

    @property
    def cure_chance(self) -> float:
        """Your exact chance of this cure, 0 to 1, if you and all after you roll."""
        seats, odds = table_odds(self._view)
        return 0.0 if self.out_for else float(odds.cures[seats.index(self._view.seat)])

    @property
    def risk(self) -> float:
        """Your exact chance of going to jail, in the same way."""
        seats, odds = table_odds(self._view)
        return 0.0 if self.out_for else float(odds.jailed[seats.index(self._view.seat)])

    @property
    def luck(self) -> float:
        """A new random number from 0 to 1, each time you ask."""
        return self._rng.random()


def move_for(choice: str, view: SurgeonView, rng: Random) -> Move:
    """Miss A Turn goes to the free rival with most cures, and luck picks between equals."""
    if choice != "miss":
        return _MOVES[choice]
    free = [rival for rival in _rivals(view) if not rival.jail]
    most = max(rival.cures for rival in free)
    return Play(MISS_A_TURN, rng.choice([rival.seat for rival in free if rival.cures == most]))


def quoted(choices: tuple[str, ...]) -> str:
    *most, last = (f'"{choice}"' for choice in choices)
    return f"{', '.join(most)} or {last}" if most else last


def _rivals(view: SurgeonView) -> list[Surgeon]:
    return [other for other in view.surgeons if other.seat != view.seat]


def _choices(view: SurgeonView) -> tuple[str, ...]:
    hand = view.hand
    choices: tuple[str, ...]
    if view.acting.jail:
        choices = ("wait", "free") if JAIL_FREE in hand else ("wait",)
    else:
        choices = ("roll", "boost") if DRUGS in hand else ("roll",)
        if MISS_A_TURN in hand and targets(view.surgeons, view.seat):
            choices += ("miss",)
    return (*choices, "dibs") if DIBS in hand else choices
