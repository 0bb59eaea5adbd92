"""A verdict and the interval that is printed beside it never disagree."""

import re

import pytest

from tablegames.leader.experiments import Difference
from tablegames.simulation.shares import Share, interval, span


def numbers(words):
    return [float(each.replace("−", "-")) for each in re.findall(r"−?[\d.]*\d", words)]


@pytest.mark.parametrize(
    ("low", "high", "printed"),
    [
        (-2.6, -0.31, "−3 to −0.3"),
        (0.004, 9.2, "+0.004 to +10"),
        (-2.6, 0.0, "−3 to 0"),
        (-0.2, 0.2, "−1 to +1"),
        (-100, -20, "−100 to −20"),
    ],
)
def test_a_span_reaches_0_only_if_its_interval_does(low, high, printed):
    assert span(low, high) == printed


def test_more_than_luck_stands_only_beside_an_interval_that_leaves_out_0():
    for gained in range(1, 40):
        for lost in range(40):
            words = Difference(gained, lost, 1000).in_words()
            low, high = numbers(words)
            assert ("more than luck" in words) == (not low <= 0 <= high), words


def test_printed_intervals_overlap_only_if_the_true_ones_do():
    one = Share(400, 1000)
    for hits in range(300, 500):
        other = Share(hits, 1000)
        (a, b), (c, d) = numbers(interval(one, other)), numbers(interval(other, one))
        assert (a <= d and c <= b) == (one.low <= other.high and other.low <= one.high)
        low, high = numbers(interval(other, 0.4))
        assert (low <= 40 <= high) == (other.low <= 0.4 <= other.high)
