"""S1: what is in the deck, and dealing it."""

from functools import lru_cache
from itertools import chain, cycle, islice
from random import Random

from msgspec.structs import replace

from tablegames.engine import require

from .content import patients_of
from .moves import Deal
from .state import DIBS, DRUGS, JAIL_FREE, MISS_A_TURN, CardName, Race, SurgeonSetup


def own_cards(setup: SurgeonSetup) -> dict[CardName, str]:
    return {f"own_{number}": text for number, text in enumerate(setup.own_cards, 1)}


@lru_cache(maxsize=64)
def deck_of(setup: SurgeonSetup) -> tuple[CardName, ...]:
    """Dibs (S9) and the table's own cards, then the three kinds as near their mix as can be."""
    size = setup.cards * len(setup.seats)
    extras = [DIBS] * (setup.dibs + setup.extra_dibs) + list(own_cards(setup))
    require(
        len(extras) <= size,
        f"The deck has room for {size} cards, but Dibs and your own cards come to {len(extras)}. "
        "Deal more cards to each player.",
        "S1",
    )
    weights = {
        JAIL_FREE: setup.jail_free_weight,
        MISS_A_TURN: setup.miss_a_turn_weight,
        DRUGS: setup.drugs_weight,
    }
    room, whole = size - len(extras), sum(weights.values())
    if not room:
        return tuple(extras)
    require(whole, "The mix needs at least one kind of card to fill the deck.", "S1")
    deck = [card for card, weight in weights.items() for _ in range(room * weight // whole)]
    by_remainder = sorted(weights, key=lambda card: -(room * weights[card] % whole))
    return (*extras, *deck, *by_remainder[: room - len(deck)])


def shuffle(setup: SurgeonSetup, rng: Random) -> Deal:
    """The table's own patients are seen before any of ours, and none returns until all have."""
    deck, each = list(deck_of(setup)), setup.cards
    rng.shuffle(deck)
    hands = (deck[place * each : (place + 1) * each] for place in range(len(setup.seats)))
    own, known = len(setup.own_patients), len(patients_of(setup))
    queue = rng.sample(range(own), min(own, setup.patients))
    queue += rng.sample(range(own, known), min(known, setup.patients) - len(queue))
    rng.shuffle(queue)
    return Deal(
        tuple(tuple(sorted(hand)) for hand in hands),
        tuple(islice(cycle(queue), setup.patients)),
    )


def deal(race: Race, move: Deal) -> Race:
    setup = race.setup
    require(
        [len(hand) for hand in move.hands] == [setup.cards] * len(setup.seats)
        and sorted(chain(*move.hands)) == sorted(deck_of(setup)),
        "Those hands were not dealt from this table's deck.",
        "S1",
    )
    known = len(patients_of(setup))
    require(
        len(move.queue) == setup.patients and min(move.queue) >= 0 and max(move.queue) < known,
        "Those are not this table's patients.",
        "S1",
    )
    surgeons = tuple(replace(surgeon, cards=setup.cards) for surgeon in race.surgeons)
    return replace(race, surgeons=surgeons, hands=move.hands, queue=move.queue)
