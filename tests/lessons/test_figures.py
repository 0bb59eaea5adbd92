"""Each figure that a lesson states, worked out afresh and then looked for in the lesson's words."""

import tomllib
from fractions import Fraction
from itertools import product
from math import comb, factorial

import numpy as np
import pytest

from tablegames import compare
from tablegames.dubious.balance import block, make_card, playtest
from tablegames.leader import (
    COLOURS,
    PRESETS,
    Rules,
    interact,
    interactions_for,
    virus_majority,
)
from tablegames.leader.simulator.meetings import film
from tablegames.leader.verdict import owner
from tablegames.simulation.shares import Share
from tablegames.surgeon import patient_odds
from tablegames.surgeon.contest import RowsContest, play_rows
from tablegames.surgeon.rows import Condition, Row
from tablegames_widgets.auction.experiment import experiment, hero
from tablegames_widgets.leader.box.trial import RULES as BOX
from tablegames_widgets.lessons.plans.shipped import FOLDER

pytestmark = pytest.mark.slow

PRESET = {preset.name: preset for preset in PRESETS}
ROLLS = list(product(range(1, 7), repeat=2))


class Step(dict):
    def says(self, *phrases):
        words = " ".join(" ".join(map(str, self.values())).replace("*", "").split())
        assert [phrase for phrase in phrases if phrase not in words] == []

    @property
    def right(self):
        return next(choice["text"] for choice in self["choices"] if choice.get("right"))


def steps(name):
    lesson = tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))
    return {step["id"]: Step(step) for step in lesson["step"]} | {"": Step(notes=lesson["notes"])}


def virus_wins(cells, rules, cards, runs=4000, seed=7):
    return virus_majority(interact(cells, rules, cards, runs, seed)).mean()


def duel(black, red):
    return Rules.parse(f"black + red -> destroy black {black}%\nblack + red -> destroy red {red}%")


def width(rate, games):
    share = Share(round(rate * games), games)
    return 100 * (share.high - share.low)


def test_stimulation():
    step, fight, fever = steps("stimulation"), PRESET["duel"], PRESET["fever"]
    assert step["meetings"]["answer"] == interactions_for(3 + 2)
    assert (fight.cells["black"], fight.cells["red"], fight.rules) == (60, 40, duel(6, 3))
    none, four, eight = (virus_wins(fight.cells, fight.rules, n, 1000, 1) for n in (0, 4, 8))
    step["short-duel"].says("bursts 6%", "bursts 3%", "over 99%")
    step["long-duel"].says(f"{interactions_for(4):,} meetings", f"1 run in {1 / four:.0f}")
    step["longer-duel"].says(f"still about 1 run in {1 / eight:.0f}")
    assert [step[each].right for each in ("short-duel", "long-duel", "longer-duel")] == [
        "The virus",
        "The antibodies",
        "About as often as with 4",
    ]
    counts = [fever.cells[colour] for colour in COLOURS]
    step["fever"].says(f"{sum(counts[3:])} cells to {sum(counts[:3])}")
    assert (none > 0.99, four < 0.1) == (True, True)
    step["advice"].says("over 99% of runs", "under 10% with 4")


def test_the_twins():
    step, it = steps("chaos"), PRESET["butterfly"]
    twins = film(it.cells, it.rules, it.stimulation, it.seed, it.extra)
    a, b = twins.ends
    assert (sum(twins.starts[0]), it.extra, b[:3]) == (4 * 50, "yellow", (0, 0, 1))
    assert all("yellow" not in (*rule.pair, rule.colour) for rule in it.rules.lines)
    step["extra-cell"].says(f"{sum(a[:3])} cells to {sum(a[3:])}", f"{sum(b[3:])} to {sum(b[:3])}")
    gaps = {
        one.number: np.abs(np.subtract(one.counts, other.counts)).sum()
        for one, other in zip(twins.meetings(0), twins.meetings(1), strict=True)
    }
    step["snowball"].says(
        f"{gaps[100]} cell after 100", f"{gaps[400]} after 400", f"{gaps[1000]} after 1,000"
    )


def test_the_extra_cell_seldom_tips_a_run_and_tips_it_both_ways():
    step, it = steps("chaos"), PRESET["butterfly"]
    pairs = [film(it.cells, it.rules, it.stimulation, seed, it.extra) for seed in range(1, 1001)]
    tipped = [owner(b) for a, b in (pair.ends for pair in pairs) if owner(a) != owner(b)]
    assert 80 <= len(tipped) <= 120
    assert step["how-often"].right == "About 1 time in 10"
    assert 0.35 < tipped.count("virus") / len(tipped) < 0.65
    without, with_it = (
        virus_wins({**it.cells, "yellow": extra}, it.rules, it.stimulation, 2000, it.seed)
        for extra in (0, 1)
    )
    step["odds"].says(f"{without:.0%} of runs without", f"{with_it:.0%} with it")


def test_the_spark():
    step = steps("chaos")["spark"]
    cells, spark = {"black": 40, "red": 60}, PRESET["spark"]
    odds = {
        colour: virus_wins(cells | {colour: cells.get(colour, 0) + 1}, spark.rules, 2)
        for colour in COLOURS
    }
    assert [colour for colour in COLOURS if odds[colour] > 0.99] == ["green", "yellow"]
    assert sum(share < 0.005 for share in odds.values()) == 4
    step.says("Green or yellow", "from 0% to over 99%")


def test_the_doubling_machine():
    step = steps("chaos")
    a, b = ([start * 2**n % 1000 for n in range(9)] for start in (300, 301))
    step["machine"].says(*(", ".join(map(str, twin[:4])) for twin in (a, b)), f"{a[8]} and {b[8]}")
    assert step["machine"]["answer"] == (b[8] - a[8]) % 1000
    needed = next(n for n in range(99) if Fraction(2**n, 1000) >= 250)
    assert step["measure-better"].right == str(needed)


def test_hidden_rules():
    step = steps("hidden-rules")
    chances = {rule.colour: round(100 * rule.chance) for rule in BOX.lines}
    assert len(BOX.lines) == 4
    step[""].says(
        f"meets red, black bursts {chances['black']}%",
        f"a yellow is born {chances['yellow']}%",
        f"meets red, red bursts {chances['red']}%",
        f"one bursts {chances['blue']}%",
    )

    def lost(colour, each, other):
        ends = interact({colour: each, other: each}, BOX, runs=4000, seed=1)
        return each - ends[:, COLOURS.index(colour)]

    few = lost("black", 100, "red")
    step["repeat"].says(f"1 time in {1 / (np.bincount(few) ** 2 / len(few) ** 2).sum():.0f}")
    assert [round(lost("black", each, "red").mean()) for each in (100, 1000, 5000)] == [20] * 3
    step["more-cells"].says("about 20 black", "about 20 again")
    assert (
        step["chance"]["answer"] == chances["black"] == 100 * 20 / step["mixed-meetings"]["answer"]
    )
    step["report"].says(
        f"{chances['red']}%", f"{lost('red', 5000, 'yellow').mean():.0f} cells burst"
    )


def test_fair_rules():
    step, even, uneven = steps("fair-rules"), {"black": 50, "red": 50}, {"black": 60, "red": 40}
    assert (virus_wins(even, Rules(), 4), step["no-rules"].right) == (0, "Never")
    edge = virus_wins(even, duel(6, 5), 4, runs=20_000)
    nearest = min((45, 30, 15), key=lambda offered: abs(offered - 100 * edge))
    assert step["small-edge"].right == f"About {nearest}%"
    step["small-edge"].says(f"about {edge:.0%} of runs")
    for chances in ((6, 4), (9, 6)):
        assert 0.47 < virus_wins(uneven, duel(*chances), 4) < 0.53
        assert virus_wins(uneven, duel(*chances), 0) > 0.9
    assert step["short-game"].right == "The virus"
    assert 0.45 < virus_wins({"black": 90, "red": 30}, duel(step["ratio"]["answer"], 4), 4) < 0.55


def test_probability():
    step, two, four = steps("probability"), patient_odds([0] * 2), patient_odds([0] * 4)
    assert step["nobody-cures"]["answer"] == sum(max(roll) < 4 for roll in ROLLS)
    step["crowd"].says(f"from {two.jailed[0]} to {four.jailed[0]}")
    assert step["crowd"].right == "It is lower"
    assert step["my-cure"]["answer"] == round(float(100 * four.cures[0]), 1)
    plain, boosted = 200 * four.cures[0], 100 * patient_odds([2, 0, 0, 0]).cures[0]
    step["boost"].says(f"twice cures about {round(plain)}", f"boosting about {round(boosted)}")
    assert step["boost"].right == "Boost"
    assert [round(2 * width(0.25, n)) / 2 for n in (100, 200, 400)] == [17, 12, 8.5]
    step["halving"].says("17 points", "12 after 200", "8.5 after 400")

    def chance(wins):
        return factorial(20) / np.prod([float(factorial(each)) for each in wins]) / 4**20

    shares = [wins for wins in product(range(21), repeat=4) if sum(wins) == 20]
    step["equal-bots"].says(f"1 time in {round(1 / chance([5] * 4), -2):.0f}")
    step["claim"].says(f"about {sum(chance(wins) for wins in shares if max(wins) >= 8):.0%}")


def test_the_strategies_in_the_notes():
    def wins(*least):
        when = tuple(Condition("best_roll", "at least", number) for number in least)
        contest = RowsContest(rows=(Row("free"), Row("boost", when)), rivals=("escaper",) * 3)
        outcome = play_rows(contest, None)
        while outcome.progress < 1:
            outcome = play_rows(contest, outcome)
        return outcome.mine

    step = steps("probability")
    assert wins().high < 0.25 < wins(6).low
    step["strategy"].says("it is losing", "or at least 6, passes")
    step["claim"].says(f"won {wins(5).value:.0%} of 1,000")


def test_game_design():
    step = steps("game-design")
    bargain = playtest(make_card("Bargain", 1, block("gain_vp", 2), lasts="once"), games=400)
    step["bargain"].says(f"It wins {bargain.with_card.value:.0%}")
    assert step["bargain"].right == "About 95%"
    step["more-games"].says(f"{width(0.5, 100):.0f} points to about {width(0.5, 400):.0f}")
    assert playtest(make_card("Yacht", 15, block("gain_vp", 9)), games=400).played.hits == 0
    step["yacht"].says("never played it in 400 games")
    step["brackets"].says(f"1 time in {2**10 / sum(comb(10, n) for n in range(7, 11)):.0f}")


def test_auction():
    step = steps("auction")
    captain, olive = (sum(sum(roll) + skill >= 10 for roll in ROLLS) for skill in (5, 3))
    assert step["rolls"]["answer"] == captain
    step["rolls"].says(f"only {olive} times")
    assert step["health"]["answer"] == 3 * 10 - max(3, 6, 4)
    strong, plain = experiment(hero("A", 5, 5, 5)), experiment(hero("B", 3, 3, 2))
    assert strong.dealt.value > 0.5
    assert strong.auctioned.low > 0.25
    step["auctioned"].says(f"from over half to about {10 * strong.auctioned.value:.0f} in 10")
    assert {round(1 / way.value) for way in (plain.dealt, plain.auctioned)} == {5}
    step["control"].says("1 game in 5 either way")
    few, many = (round(width(strong.dealt.value, games), -1) for games in (20, 400))
    step["few-games"].says(f"about {few:.0f} points wide after 20 games, and {many:.0f} after 400")


def test_the_mystery_favours_neither_side_and_is_as_the_notes_say():
    step = steps("mystery")
    rules = Rules.parse(step["play"]["options"]["rules"]).lines
    other = dict(zip(COLOURS, ("white", "blue", "red", "yellow", "black", "green"), strict=True))
    assert {(frozenset(r.pair), r.effect, r.colour, r.chance) for r in rules} == {
        (frozenset(map(other.get, r.pair)), r.effect, other[r.colour], r.chance) for r in rules
    }
    for rule in rules:
        if rule.effect == "destroy":
            (hunter,) = set(rule.pair) - {rule.colour}
            step[""].says(f"{hunter} bursts {rule.colour}", f"ring, at {rule.chance:.0%}")
        else:
            parents = " and ".join(rule.pair)
            step[""].says(f"{parents} make {rule.colour}", f"births, at {rule.chance:.0%}")


def test_fix_this_game():
    step = steps("fix-this-game")
    broken, mended = (
        {name: value for name, value in step[game]["options"].items() if name != "tie_break"}
        for game in ("broken", "mended")
    )

    def figures(rules, games=400):
        measures = compare("surgeon", rules, before=rules, games=games, players=4).after.measures
        return 100 * measures["deaths"].value, 100 * measures["skill"].value

    for lab in ("measure", "fix"):
        assert step[lab]["start"] == broken | {"before": broken, "games": 400}
    step["brief"].says(f"only a {broken['cures_at']} cures", f"lasts {broken['sentence']} turns")
    misses = sum(6 not in roll for roll in product(range(1, 7), repeat=4))
    assert step["all-miss"]["answer"] == round(100 * misses / 6**4)
    step["all-miss"].says(f"{misses} rolls out of {6**4:,}")

    deaths = figures(broken)[0]
    assert 60 < deaths < 70
    assert 45 < figures(broken | {"sentence": 0})[0] < 50
    step["really"].says("Over 60% die", "just under half")

    changes = ({"sentence": 4}, {"cures_at": 5}, {"cards": 6})
    jail, cure, cards = (figures(broken | change)[0] for change in changes)
    assert cure < deaths / 2 < cards < jail < deaths
    assert step["best-change"].right == "Let a 5 cure too"

    first_fix = broken | step["fix"]["answer"]
    assert step["skill"]["start"]["before"] == first_fix
    assert figures(first_fix, step["skill"]["start"]["games"])[1] == pytest.approx(25, abs=8)
    assert mended == first_fix | step["skill"]["answer"]
    assert figures(mended)[0] == pytest.approx(20, abs=2.5)
    step["mended"].says(f"jail lasts {mended['sentence']} turns", f"have {mended['cards']} cards")
    step["report"].says("from over 60% to about 20%")
