"""Luck or skill?"""

from tablegames.engine import Refusal
from tablegames.simulation.shares import Share, interval
from tablegames.surgeon import patient_odds
from tablegames.surgeon.ready import escaper, roller
from tablegames.surgeon.state import DRUG_BONUS
from tablegames.surgeon.strategies import tournament_of

from .. import Hint, Lesson, Prediction, hint_unless, read_number

GAMES = 1500
TWO, FOUR = patient_odds([0, 0]), patient_odds([0, 0, 0, 0])


def _jail_in_a_crowd() -> tuple[str, str]:
    two, four = TWO.jailed[0], FOUR.jailed[0]
    change = "the same" if four == two else "lower" if four < two else "higher"
    return change, f"It goes from {two} to {four}. One good roll by anybody keeps everybody out."


def _worth_a_turn() -> tuple[str, str]:
    plain, boosted = 2 * FOUR.cures[0], patient_odds([DRUG_BONUS, 0, 0, 0]).cures[0]
    return "boost" if boosted > plain else "roll twice", (
        f"Over 100 pairs of patients, rolling twice cures about {float(100 * plain):.0f}, and "
        f"boosting about {float(100 * boosted):.0f}. No plain roll can match a 7 or an 8."
    )


def _equal_players() -> tuple[str, str]:
    wins = tournament_of([roller] * 4, games=20).run().wins.values()
    return "level" if len(set(wins)) == 1 else "uneven", (
        f"They won {', '.join(map(str, wins))}. They all play the same way, so the gaps are luck."
    )


def _ways_to_fail(answer: object) -> str:
    ways = read_number(answer)
    hint_unless(not 0 < ways < 1, "That is a chance. How many of the 36 squares is it?")
    hint_unless(ways != 18, "Half of the rolls are low on one die. Both dice must be low.")
    hint_unless(ways != 6, "1 then 2 is a different roll from 2 then 1. Multiply, or count again.")
    hint_unless(ways != 36 * (1 - TWO.dies), "Those are the cures. Count the other squares.")
    hint_unless(ways == 36 * TWO.dies, "Shade each square where both dice show 1, 2 or 3.")
    return f"3 × 3 of the 36, which is {TWO.dies}: a half of a half."


def _my_cure(answer: object) -> str:
    said, exact = read_number(answer), float(100 * FOUR.cures[0])
    hint_unless(not 0 < said < 1, "Multiply by 100 to make it a percentage.")
    hint_unless(said != 25, "That would be so if every patient were cured. How often is nobody?")
    hint_unless(abs(said - 4 * exact) > 1, "That is anybody's chance. Four surgeons share it.")
    hint_unless(abs(said - exact) < 0.6, "Find the chance of four low rolls. Share out the rest.")
    return f"Nobody cures {FOUR.dies} of the time. The rest, shared by four, is {exact:.1f}% each."


def _halving(answer: object) -> str:
    times = read_number(answer)
    hint_unless(1 < times <= 50, "Say how many times as many: from 100 games to 300 is 3.")
    before, after = Share(25, 100), Share(round(25 * times), round(100 * times))
    left = (after.high - after.low) / (before.high - before.low)
    seen = f"With {after.runs:,} games, the bracket is {left:.0%} as wide as with 100."
    hint_unless(left < 0.53, f"{seen} It takes more.")
    hint_unless(left > 0.47, f"{seen} Fewer would do.")
    return f"{seen} Each halving costs four times the games."


def _beats_luck(answer: object) -> str:
    if not callable(answer):
        raise Refusal("Give your function by its bare name: mine, with no quotation marks.")
    standings = tournament_of([answer, escaper, escaper, escaper], games=GAMES).run()
    rate = next(iter(standings.rates.values()))
    seen = f"It won {rate.value:.0%} of {GAMES:,} games, and its bracket is {interval(rate)}."
    if rate.low <= standings.fair_share:
        raise Hint(f"{seen} The whole bracket must be above 25%. When is a roll nearly hopeless?")
    return f"{seen} Luck alone would seldom do that."


lesson = Lesson(
    {
        "A": Prediction(("higher", "lower", "the same"), _jail_in_a_crowd),
        "B": Prediction(("roll twice", "boost"), _worth_a_turn),
        "C": Prediction(("level", "uneven"), _equal_players),
    },
    (_ways_to_fail, _my_cure, _halving, _beats_luck),
)
