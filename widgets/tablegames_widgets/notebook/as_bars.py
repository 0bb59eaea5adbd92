"""Results that are a few labelled bars."""

from collections.abc import Mapping

from tablegames.dubious.balance import Playtest
from tablegames.leader import COLOURS, Summary
from tablegames.simulation.shares import Share, interval, per_cent
from tablegames.simulation.tournament import Standings
from tablegames.surgeon import Odds
from tablegames.ward.odds import PoolSizes

from ..charts.bars import Bar, Bars, exact_odds


def standings(result: Standings) -> Bars:
    return _win_rates(f"Win rates in {result.played:,} games", result.rates)


def playtest(result: Playtest) -> Bars:
    shares = {"With it": result.with_card, "Without it": result.without_card}
    return _win_rates(f"{result.card.title}: win rates in {result.games:,} games", shares)


def _win_rates(title: str, shares: Mapping[str, Share]) -> Bars:
    bars = (Bar.of(name, s, f"{per_cent(s.value)} ({interval(s)})") for name, s in shares.items())
    return Bars(title, tuple(bars), "Ranges are 95% intervals.")


def summary(result: Summary) -> Bars:
    each = zip(COLOURS, result.mean, result.sd, strict=True)
    bars = (Bar(colour, mean, f"{mean:,.1f} (sd {sd:,.1f})") for colour, mean, sd in each)
    ahead = f"The virus ends ahead in {per_cent(result.virus_majority)} of {result.runs:,} runs."
    return Bars("Cells at the end, on average", tuple(bars), ahead, "cells")


def patient_odds(result: Odds) -> Bars:
    return exact_odds("Exact odds for one patient", result.chances)


def pool_sizes(result: PoolSizes) -> Bars:
    sizes = {f"{dice} {'die' if dice == 1 else 'dice'}": p for dice, p in result.items()}
    return exact_odds("Exact odds for the size of the final pool", sizes)
