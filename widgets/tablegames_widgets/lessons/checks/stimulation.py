"""What does stimulation do?"""

from tablegames.leader import interactions_for
from tablegames.leader.experiments import Location, experiment

from .. import Hint, Lesson, Prediction, hint_unless, read_number

RUNS = 4000
DUEL = Location.preset("duel")
FEVER = Location.preset("fever")


def _virus_ahead(location: Location, cards: int) -> float:
    return experiment(location.with_stimulation(cards), runs=RUNS).virus_ahead.value


def _duel_with(cards: int, why: str) -> Prediction:
    def find_out() -> tuple[str, str]:
        share = _virus_ahead(DUEL, cards)
        side = "virus" if share > 0.5 else "antibodies"
        return side, f"The virus ends ahead in about {share:.0%} of runs. {why}"

    return Prediction(("virus", "antibodies"), find_out)


def _twice_the_cards() -> tuple[str, str]:
    four, eight = _virus_ahead(DUEL, 4), _virus_ahead(DUEL, 8)
    change = "the same" if abs(eight - four) < 0.02 else "more" if eight > four else "less"
    return change, (
        f"It is {four:.0%} with four cards and {eight:.0%} with eight. Once one colour has been "
        "wiped out, the other has nobody left to fight, however many meetings there are."
    )


def _meetings(answer: object) -> str:
    virus, doctor = 3, 2
    number, cards, base = read_number(answer), virus + doctor, interactions_for(0)
    hints = {
        interactions_for(virus): "Those are the virus's cards alone. The doctor's count too.",
        interactions_for(doctor): "Those are the doctor's cards alone. The virus's count too.",
        interactions_for(virus - doctor): "Cards never cancel. Count both sides' cards together.",
        interactions_for(virus) + interactions_for(doctor): (
            "You doubled for each side and then added. Put all the cards in one pile first."
        ),
        base * cards: "Each card doubles the number so far. Try it one card at a time.",
        base * (cards + 1): f"A card does not add {base}. It doubles the number so far.",
        base * 2 * cards: "Doubling five times is not multiplying by ten. Go one card at a time.",
    }
    if number != interactions_for(cards):
        raise Hint(hints.get(int(number), f"Start at {base}, and double it once for every card."))
    steps = " → ".join(f"{interactions_for(played):,}" for played in range(cards + 1))
    return f"{steps}. It makes no difference who played the cards."


def _fewest_cards(answer: object) -> str:
    cards = read_number(answer)
    hint_unless(cards in range(13), "Give a number of cards, from 0 to 12, and not a percentage.")
    shares = [_virus_ahead(FEVER, played) for played in range(int(cards) + 1)]
    seen = f"With {cards:.0f}, the virus ends ahead in about {shares[-1]:.0%} of runs"
    hint_unless(shares[-1] > 0.5, f"{seen}. Where does the curve first pass 50%?")
    hint_unless(max(shares[:-1], default=0) <= 0.5, f"{seen}. But could it manage with fewer?")
    return f"{seen}. In Fever it is the virus that gains from more time."


def _even_fight(answer: object) -> str:
    black = read_number(answer)
    hint_unless(black.is_integer() and black >= 0, "Give a whole number of black cells.")
    share = _virus_ahead(DUEL.with_cells(black=int(black)), 4)
    seen = f"With {black:,.0f} black cells, the virus ends ahead in about {share:.0%} of runs."
    hint_unless(black != DUEL.cells["red"], f"{seen} Equal numbers suit the better fighter.")
    hint_unless(share >= 0.45, f"{seen} It needs more.")
    hint_unless(share <= 0.55, f"{seen} That is too many.")
    return f"{seen} Black dies twice as fast as red, so it needs about twice as many cells."


lesson = Lesson(
    {
        "A": _duel_with(0, "Red is catching up, but the meetings run out too soon."),
        "B": _duel_with(4, "Nothing changed but the number of meetings: red had time to finish."),
        "C": Prediction(("more", "less", "the same"), _twice_the_cards),
    },
    (_meetings, _fewest_cards, _even_fight),
)
