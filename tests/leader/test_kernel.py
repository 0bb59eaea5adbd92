"""The kernel's shortcuts change nothing: it is held to exact values and to the plain version."""

import json
from collections import Counter, defaultdict
from itertools import combinations_with_replacement, product
from pathlib import Path
from random import Random

import numpy as np
import pytest

from tablegames.leader import COLOURS, Rule, Rules, interactions_for, virus_majority
from tablegames.leader.cells import in_a_row
from tablegames.leader.simulator.batches import simulate
from tablegames.leader.simulator.kernel import FEW_CELLS, SETTLED
from tablegames.leader.simulator.plain import interact_plainly

pytestmark = pytest.mark.slow

REFERENCE = Path(__file__).parents[1] / "reference"
CASES = json.loads((REFERENCE / "interactions.json").read_text())["cases"]
BENCHMARK = Rules.load(REFERENCE / "benchmark-rules.txt")
START = [50, 40, 30, 30, 40, 50]

every_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
every_method = pytest.mark.parametrize(
    "leap_below", [None, 0, 0.3, 2], ids=["as shipped", "only looks", "both", "only leaps"]
)


def random_rules(rng, top):
    """About half of the pairs react, in up to six ways, with a total chance of up to `top`."""
    lines = []
    for pair in combinations_with_replacement(COLOURS, 2):
        if rng.random() < 0.5:
            colours = rng.sample(COLOURS, rng.choice([1, 2, 6]))
            shares = [rng.random() for _ in colours]
            scale = top * rng.choice([1, rng.random()]) / sum(shares)
            for colour, share in zip(colours, shares, strict=True):
                effect = "destroy" if colour in pair else "create"
                lines.append(Rule(*pair, effect, colour, min(share * scale, 1)))
    return Rules(tuple(lines))


def exact_chances(start, rules, meetings):
    """Every final state's chance, by following each branch of L11 and L12."""
    states = {tuple(start): 1.0}
    for _ in range(meetings):
        following = defaultdict(float, states)
        for (counts, chance), rule in product(states.items(), rules.lines):
            a, b, cells = COLOURS.index(rule.first), COLOURS.index(rule.second), sum(counts)
            pairs = counts[a] * (counts[a] - 1) / 2 if a == b else counts[a] * counts[b]
            if pairs:
                flow = chance * rule.chance * pairs / (cells * (cells - 1) / 2)
                after = list(counts)
                after[COLOURS.index(rule.colour)] += 1 if rule.effect == "create" else -1
                following[counts] -= flow
                following[tuple(after)] += flow
        states = {counts: chance for counts, chance in following.items() if chance > 1e-14}
    return states


def assert_drawn_from(counts, chances):
    """Pearson's test, with the rare states pooled, at about one false alarm in a million."""
    seen = Counter(map(tuple, counts.tolist()))
    assert all(chances.get(state, 0) > 1e-12 for state in seen)
    bins = [(seen[state], chance * len(counts)) for state, chance in chances.items()]
    common = [(got, due) for got, due in bins if due >= 20]
    rare = [(got, due) for got, due in bins if due < 20]
    common.append((sum(got for got, _ in rare), sum(due for _, due in rare)))
    misfit = sum((got - due) ** 2 / max(due, 20) for got, due in common)
    assert misfit < len(common) + 5 * (2 * len(common)) ** 0.5 + 15


def assert_matches(counts, case):
    error = 4.5 / len(counts) ** 0.5
    sd, share = np.array(case["sd"]), case["virus_majority"]
    assert np.all(abs(counts.mean(axis=0) - case["mean"]) <= error * sd + 1e-5)
    assert np.all(abs(counts.std(axis=0) - sd) <= 2 * error * sd + 1e-3)
    assert abs(virus_majority(counts).mean() - share) <= error * (share * (1 - share)) ** 0.5 + 1e-5


@every_case
@every_method
def test_l11_l12_the_kernel_gives_the_reference_values(case, leap_below):
    rules, end = Rules.parse("\n".join(case["rules"])), interactions_for(case["stimulation"])
    paths = simulate(in_a_row(case["cells"]), [end], rules, 100_000, 1, leap_below=leap_below)
    assert_matches(paths[:, 0], case)


@pytest.mark.parametrize("case", CASES[::2], ids=lambda case: case["name"])
def test_l11_l12_the_plain_version_gives_the_reference_values(case):
    rules, rng = Rules.parse("\n".join(case["rules"])), Random(1)
    runs = [interact_plainly(case["cells"], rules, case["stimulation"], rng) for _ in range(200)]
    assert_matches(np.array(runs), case)


@pytest.mark.parametrize(("seed", "top"), list(enumerate([1, 1, 0.6, 0.3, 0.1, 0.02])))
def test_l11_l12_every_method_gives_the_exact_chance_of_every_state(seed, top):
    rng = Random(seed)
    rules, start = random_rules(rng, top), rng.sample([0, 1, 1, 2, 2, 3], 6)
    chances = {meetings: exact_chances(start, rules, meetings) for meetings in (1, 5)}
    assert len(chances[5]) > 20
    for leap_below in (0, 0.3, 2):
        paths = simulate(start, [1, 5], rules, 100_000, seed, leap_below=leap_below)
        assert_drawn_from(paths[:, 0], chances[1])
        assert_drawn_from(paths[:, 1], chances[5])


@every_method
@pytest.mark.parametrize(("chance", "meetings"), [(0.9, 1500), (0.1, 12_000), (0.001, 700_000)])
def test_l12_no_meeting_is_lost_or_repeated_in_a_long_run(chance, meetings, leap_below):
    # Every pair makes a cell with the same chance, so the number made is binomial.
    pairs = combinations_with_replacement(COLOURS, 2)
    rules = Rules(
        tuple(Rule(*pair, "create", min(set(COLOURS) - set(pair)), chance) for pair in pairs)
    )
    made = simulate([1] * 6, [meetings], rules, 4000, 1, leap_below=leap_below).sum(axis=2) - 6
    sd = (meetings * chance * (1 - chance)) ** 0.5
    assert made.mean() == pytest.approx(meetings * chance, abs=4.5 * sd / 4000**0.5)
    assert made.std() == pytest.approx(sd, rel=0.05)


GOING_ROUND = {
    "in a circle": (
        [0, 0, 0, 1, 2, 1],
        "red + white -> create blue 2%\nblue + blue -> destroy blue 3%",
    ),
    "to a stop": ([0, 0, 0, 9, 0, 0], "red + red -> destroy red 0.1%"),
    "past a few cells": ([FEW_CELLS - 7, 0, 0, 1, 0, 0], "black + red -> create blue 7%"),
    "into more rules": (
        [2, 0, 0, 2, 2, 0],
        """black + red -> destroy black 0.05%
        black + red -> destroy red 0.02%
        red + white -> create green 0.03%
        white + white -> destroy white 0.1%
        green + black -> destroy green 2%
        green + green -> destroy green 5%""",
    ),
}
going_round = pytest.mark.parametrize(("start", "text"), GOING_ROUND.values(), ids=GOING_ROUND)


@going_round
def test_l11_l12_a_settled_run_gives_the_exact_chance_of_every_state(start, text):
    rules, end = Rules.parse(text), SETTLED + 1500
    paths = simulate(start, [end], rules, 100_000, 1, leap_below=2)
    assert_drawn_from(paths[:, 0], exact_chances(start, rules, end))


@going_round
def test_a_settled_run_depends_neither_on_its_observer_nor_on_the_runs_before_it(start, text):
    rules, moments = Rules.parse(text), [SETTLED + 1, 9000, 9000, 20_000]
    every = simulate(start, range(20_001), rules, 20, 5)
    alone = [simulate(start, moments, rules, 1, 5, run)[0] for run in range(20)]
    assert np.array_equal(alone, every[:, moments])


def test_l12_a_chance_finer_than_the_tables_is_not_rounded():
    rules = Rules.parse("red + red -> destroy red 0.1%\nblue + blue -> destroy blue")
    left = simulate([0, 0, 0, 2, 0, 0], [500], rules, 20_000, 1, leap_below=0)[:, 0, 3]
    assert (left == 2).mean() == pytest.approx(0.999**500, abs=0.015)


@pytest.mark.parametrize(("seed", "top"), list(enumerate([1, 0.5, 0.2, 0.05])))
def test_l12_the_kernel_agrees_with_the_plain_version_on_random_rules(seed, top):
    rng = Random(100 + seed)
    rules, cells = random_rules(rng, top), {colour: rng.randrange(30) for colour in COLOURS}
    plain = np.array([interact_plainly(cells, rules, 0, rng) for _ in range(300)])
    for leap_below in (0, 0.3, 2):
        fast = simulate(in_a_row(cells), [500], rules, 5000, seed, leap_below=leap_below)[:, 0]
        error = fast.std(axis=0) * (1 / 300 + 1 / 5000) ** 0.5
        assert np.all(abs(fast.mean(axis=0) - plain.mean(axis=0)) <= 4.5 * error)


@every_method
def test_a_path_does_not_depend_on_when_it_is_observed(leap_below):
    every = simulate(START, range(9001), BENCHMARK, 70, 5, leap_below=leap_below)
    few = simulate(START, [0, 1, 777, 777, 9000], BENCHMARK, 70, 5, leap_below=leap_below)
    assert np.array_equal(few, every[:, [0, 1, 777, 777, 9000]])
    assert abs(np.diff(every, axis=1)).sum(axis=2).max() == 1


def test_threads_change_no_result():
    one, three = (simulate(START, [4000], BENCHMARK, 500, 5, threads=n) for n in (1, 3))
    assert np.array_equal(one, three)


def test_each_run_may_have_its_own_start_and_length():
    rng = np.random.default_rng(1)
    starts, ends = rng.integers(0, 40, (200, 6)), 500 << rng.integers(0, 7, (200, 1))
    starts[::7] = 0
    together = simulate(starts, ends, BENCHMARK, 200, 5)
    alone = [simulate(starts[run], ends[run], BENCHMARK, 1, 5, run)[0] for run in range(200)]
    assert np.array_equal(together, alone)


@pytest.mark.parametrize("starts", [[1, 2, 3], [START, START]])
def test_a_misshapen_job_never_reaches_the_compiled_code(starts):
    with pytest.raises(ValueError, match=r"six counts|a row for each"):
        simulate(starts, [500], BENCHMARK, 3, 1)
