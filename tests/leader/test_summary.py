import numpy as np
import pytest

from tablegames.engine import Refusal
from tablegames.leader import Share, summarise, virus_majority

COUNTS = np.array([[1, 1, 1, 2, 0, 0], [3, 0, 0, 1, 1, 1], [0, 0, 0, 0, 0, 0], [0, 0, 1, 0, 0, 2]])


def test_l17_a_level_or_empty_location_is_no_majority():
    assert virus_majority(COUNTS).tolist() == [True, False, False, False]
    assert virus_majority(COUNTS.reshape(2, 2, 6)).tolist() == [[True, False], [False, False]]


@pytest.mark.parametrize(("hits", "runs"), [(1, 29), (81, 263), (500, 1000)])
def test_wilson_bounds_are_the_chances_that_lie_196_deviations_from_the_share(hits, runs):
    share = Share(hits, runs)
    scores = [(hits - runs * p) / (runs * p * (1 - p)) ** 0.5 for p in (share.low, share.high)]
    assert scores == pytest.approx([1.96, -1.96], abs=1e-4)


def test_never_and_always_still_leave_doubt():
    assert (Share(0, 20).low, Share(0, 20).high) == (0, pytest.approx(0.1611, abs=1e-4))
    assert (Share(20, 20).low, Share(20, 20).high) == (pytest.approx(0.8389, abs=1e-4), 1)


@pytest.mark.parametrize(("hits", "runs"), [(0, 0), (3, 2), (-1, 2)])
def test_an_impossible_share_is_refused(hits, runs):
    with pytest.raises(Refusal, match="A share"):
        Share(hits, runs)


def test_a_summary():
    summary = summarise(COUNTS)
    assert summary.mean == (1, 0.25, 0.5, 0.75, 0.25, 0.75)
    assert summary.sd[0] == pytest.approx(1.5**0.5)
    assert (summary.virus_majority, summary.runs) == (0.25, 4)
    assert summary.virus_majority_interval == pytest.approx((0.0456, 0.6994), abs=1e-4)


def test_a_trace_is_not_summarised_by_mistake():
    with pytest.raises(Refusal, match="one row of six counts"):
        summarise(COUNTS.reshape(2, 2, 6))
