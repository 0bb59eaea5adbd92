"""A game of one draw and one guess, so that thousands cost nothing and all its odds are known."""

from typing import Annotated

from tablegames.engine import Chance, Game, Measure, Move, Setup, Value, Waiting, house_rule


class RaffleSetup(Setup):
    shuffles: Annotated[int, house_rule("Shuffles", "R1", 0, 999)] = 0
    """It changes which ticket is drawn, and nobody's chances."""
    extra: Annotated[int, house_rule("Extra tickets", "R2", 0, 40, beyond_bots="People sulk.")] = 0
    """The first player's, on top of everyone's ten."""
    prize: Annotated[int, house_rule("Chance that a right guess wins", "R3", 0, 100)] = 0


class Guess(Move):
    right: bool


class Draw(Chance):
    ticket: float
    spins: tuple[float, ...]


class Raffle(Value):
    setup: RaffleSetup
    right: bool | None = None
    draw: Draw | None = None


def waiting_for(raffle):
    if raffle.right is None:
        return Waiting("Guess", seats=raffle.setup.seats[:1])
    return Waiting("Draw", chance=raffle.draw is None)


def chance(raffle, rng):
    rng.getrandbits(1024 * raffle.setup.shuffles)
    return Draw(rng.random(), tuple(rng.random() for _ in range(10)))


def apply(raffle, seat, move):
    if isinstance(move, Guess):
        return Raffle(raffle.setup, move.right)
    return Raffle(raffle.setup, raffle.right, move)


def winners(raffle):
    setup = raffle.setup
    if raffle.right and 100 * raffle.draw.spins[0] < setup.prize:
        return setup.seats[:1]
    ticket = int(raffle.draw.ticket * (10 * len(setup.seats) + setup.extra)) - setup.extra
    return (setup.seats[max(0, ticket) // 10],)


def spin(number, shape, *, share=False):
    return Measure(f"spin_{number}", "A spin", lambda end: shape(end.draw.spins[number]), share)


GAME = Game(
    name="raffle",
    title="Raffle",
    seats=range(2, 9),
    usual_seats=4,
    setup=RaffleSetup,
    moves=(Guess, Draw),
    start=Raffle,
    waiting_for=waiting_for,
    chance=chance,
    apply=apply,
    view=lambda raffle, seat: None,
    result=lambda raffle: raffle,
    winners=winners,
    bots={"wrong": lambda view, rng: Guess(False), "right": lambda view, rng: Guess(True)},
    measures=(
        *(spin(number, float) for number in range(3)),
        *(spin(number, lambda at: at < 0.5, share=True) for number in range(3, 6)),
        *(spin(number, lambda at: at < 0.05, share=True) for number in range(6, 8)),
        *(spin(number, lambda at: (1 - at) ** -0.4) for number in range(8, 10)),  # A long tail.
    ),
)
