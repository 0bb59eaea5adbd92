"""The smallest game with secrets: everyone bids unseen, then a die is added to each bid."""

from msgspec.structs import replace

from tablegames.engine import Call, Dice, Game, Move, Setup, Value, Waiting, Words, require, roll


class Bid(Move):
    amount: int
    boast: Words = ""


class Hurry(Call):
    pass


class State(Value):
    seats: tuple[str, ...]
    bids: dict[str, int]
    rounds: tuple[tuple[int, ...], ...] = ()


class View(Value):
    mine: int | None
    sent: tuple[str, ...]
    rounds: tuple[tuple[int, ...], ...]


def waiting_for(state):
    if len(state.rounds) == 2:
        return Waiting("Over")
    late = tuple(seat for seat in state.seats if seat not in state.bids)
    if not late:
        return Waiting("Dice", chance=True, dice=len(state.seats))
    return Waiting("Bids", late, also=tuple(state.bids), together=f"bids {len(state.rounds)}")


def apply(state, seat, move):
    match move:
        case Bid(amount):
            require(0 <= amount <= 9, "Bid 0 to 9.", "B1")
            return replace(state, bids=state.bids | {seat: amount})
        case Hurry():
            require(waiting_for(state).seats, "Nobody is late.")
            return replace(state, bids=dict.fromkeys(state.seats, 0) | state.bids)
        case Dice(faces):
            totals = (state.bids[s] + face for s, face in zip(state.seats, faces, strict=True))
            return State(state.seats, {}, (*state.rounds, tuple(totals)))


SEALED = Game(
    name="sealed",
    title="Sealed",
    seats=range(2, 5),
    usual_seats=3,
    setup=Setup,
    moves=(Bid, Hurry, Dice),
    start=lambda setup: State(setup.seats, {}),
    waiting_for=waiting_for,
    chance=lambda state, rng: roll(len(state.seats), rng),
    apply=apply,
    view=lambda state, seat: View(state.bids.get(seat), tuple(sorted(state.bids)), state.rounds),
    result=lambda state: View(None, (), state.rounds),
    bots={"random": lambda view, rng: Bid(rng.randint(0, 9))},
    reveals=lambda before, after: len(after.bids) == len(after.seats),
)


def other_secrets(state, rng):
    for seat, bid in state.bids.items():
        yield {seat}, replace(state, bids=state.bids | {seat: (bid + 1) % 10})
