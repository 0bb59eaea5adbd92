import os
import signal
import subprocess
import sys
from itertools import combinations_with_replacement
from pathlib import Path

import numpy as np
import pytest

from tablegames.engine import Refusal
from tablegames.leader import COLOURS, Rule, Rules, by_stimulation, interact, moments, trace
from tablegames.leader.simulator import batches

RULES = Rules.load(Path(__file__).parents[1] / "reference" / "benchmark-rules.txt")
CELLS = dict(zip(COLOURS, [50, 40, 30, 30, 40, 50], strict=True))
ALWAYS_A_BIRTH = Rules(
    tuple(
        Rule(*pair, "create", min(set(COLOURS) - set(pair)), 1.0)
        for pair in combinations_with_replacement(COLOURS, 2)
    )
)


def python(code, **environment):
    command = [sys.executable, "-c", code]
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_l2_counts_come_back_in_the_order_of_the_colours():
    counts = interact({"blue": 6, "black": 1, "red": np.int64(4)}, Rules(), runs=2)
    assert counts.dtype == np.int64
    assert counts.tolist() == [[1, 0, 0, 4, 0, 6]] * 2


def test_l10_each_card_doubles_the_interactions_and_runaway_growth_is_counted_in_full():
    totals = by_stimulation({"red": 2}, ALWAYS_A_BIRTH, runs=2).sum(axis=2)
    assert totals.tolist() == [[2 + 500 * 2**cards for cards in range(13)]] * 2


def test_the_largest_start_does_not_overflow():
    counts = interact(dict.fromkeys(COLOURS, 10_000_000), ALWAYS_A_BIRTH, 12, runs=1)
    assert counts.sum() == 62_048_000
    assert counts.min() == 10_000_000


@pytest.mark.parametrize(("cells", "left"), [(0, 0), (1, 1), (2, 1), (400, 1)])
def test_l11_a_cell_never_meets_itself(cells, left):
    counts = interact({"red": cells}, Rules.parse("red + red -> destroy red"), runs=100)
    assert counts.tolist() == [[0, 0, 0, left, 0, 0]] * 100


def test_a_seed_repeats_and_no_seed_does_not():
    assert np.array_equal(interact(CELLS, RULES, seed=7), interact(CELLS, RULES, seed=7))
    assert not np.array_equal(interact(CELLS, RULES), interact(CELLS, RULES))


def test_a_job_done_in_parts_gives_the_same_runs():
    whole = interact(CELLS, RULES, 3, runs=300, seed=2)
    assert np.array_equal(interact(CELLS, RULES, 3, runs=99, seed=2, first_run=150), whole[150:249])


def test_neighbouring_seeds_and_runs_are_unrelated():
    one, next_seed = (interact(CELLS, RULES, runs=40_000, seed=seed)[:, 0] for seed in (0, 1))
    for a, b in [
        (one, next_seed),
        (one[1:], one[:-1]),
        (one[1:], next_seed[:-1]),
        (one[:-1], next_seed[1:]),
    ]:
        assert abs(np.corrcoef(a, b)[0, 1]) < 0.02


def test_a_trace_goes_from_the_start_to_what_interact_gives():
    paths = trace(CELLS, RULES, 2, runs=100, seed=3, points=4)
    assert moments(2, 4) == [0, 500, 1000, 1500, 2000]
    assert paths[:, 0].tolist() == [list(CELLS.values())] * 100
    assert np.array_equal(paths[:, -1], interact(CELLS, RULES, 2, runs=100, seed=3))


def test_by_stimulation_gives_what_interact_gives_at_each_level():
    levels = by_stimulation(CELLS, RULES, 7, runs=100, seed=3)
    for cards in range(8):
        assert np.array_equal(levels[:, cards], interact(CELLS, RULES, cards, runs=100, seed=3))


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"cells": {"purple": 1}}, "'purple' is not a colour"),
        ({"cells": [1, 2]}, "a count for each colour"),
        ({"cells": {"red": -1}}, "red cells must be a whole number from 0 to 10,000,000"),
        ({"cells": {"red": 10**5000}}, "0 to 10,000,000"),
        ({"cells": {"red": 1.5}}, "whole number"),
        ({"cells": {"red": True}}, "whole number"),
        ({"rules": "red + red -> destroy red"}, "Rules.parse"),
        ({"stimulation": 13}, "from 0 to 12"),
        ({"stimulation": -1}, "from 0 to 12"),
        ({"runs": 0}, "from 1 to 1,000,000"),
        ({"runs": 10**12}, "from 1 to 1,000,000"),
        ({"seed": -1}, "The seed"),
        ({"seed": 2**64}, "The seed"),
        ({"seed": "1"}, "The seed"),
        ({"first_run": -1}, "first run"),
        ({"points": 0}, "from 1 to 500"),
        ({"runs": 20_000, "stimulation": 12}, "25,000,000,000 in all. Ask for 12,207 runs"),
        ({"runs": 100_000}, "4,000,000 rows"),
    ],
)
def test_bad_input_is_refused_with_its_limit(change, reason):
    with pytest.raises(Refusal, match=reason):
        trace(**{"cells": CELLS, "rules": RULES} | change)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_drops_the_batches_that_are_left(monkeypatch, threads):
    begun, run_batch = [], batches.run_batch

    def interrupt_the_third(job, first, stop):
        begun.append(first)
        if first == 2 * (stop - first):
            os.kill(os.getpid(), signal.SIGINT)
        run_batch(job, first, stop)

    monkeypatch.setattr(batches, "run_batch", interrupt_the_third)
    monkeypatch.setattr(batches, "BATCH", 2_048_000)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            batches.simulate([1] * 6, [2_048_000], ALWAYS_A_BIRTH, 500, 1, threads=threads)
    finally:
        signal.signal(signal.SIGINT, before)
    assert len(begun) < 250


def test_importing_the_game_imports_nothing_heavy():
    heavy = "{'numba', 'numpy', 'openpyxl'} & set(sys.modules)"
    assert python(f"import sys, tablegames.leader; print({heavy})") == "set()"


def test_warming_up_leaves_nothing_for_the_next_process_to_compile():
    python("from tablegames.leader import warm_up; warm_up()")
    code = """
from tablegames.leader import PRESETS, by_stimulation, interact, trace
from tablegames.leader.simulator import kernel
for run in (by_stimulation, interact, trace):
    run(PRESETS[0].cells, PRESETS[0].rules, 1, seed=2**64 - 1)
print(len(kernel.work.stats.cache_hits), len(kernel.work.stats.cache_misses))
"""
    assert python(code) == "1 0"


def test_it_runs_where_no_cache_can_be_written():
    # numba is left with one place to try, and that place is not set.
    code = """
from tablegames.leader import Rules, interact
from tablegames.leader.simulator import kernel
print(interact({"red": 9}, Rules.parse("red + red -> destroy red"), runs=1).sum())
print(kernel.work.stats.cache_path)
"""
    nowhere = {"NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator", "NUMBA_CACHE_DIR": ""}
    assert python(code, **nowhere, NUMBA_OPT="0").split() == ["1", "None"]
