"""What is handed out, how a rule set fares from its start, and how that differs from it."""

from typing import Annotated

from msgspec import Meta

from tablegames.engine import Value, Words
from tablegames.leader import Rules
from tablegames.leader.rule_language import Change
from tablegames.leader.simulator.interactions import interact, interactions_for
from tablegames.leader.simulator.summary import virus_majority
from tablegames.simulation.shares import Share

# A trial holds up every other phone while it runs, so more cards mean fewer runs.
MAX_CARDS = 5
MAX_RUNS = 1000
MAX_INTERACTIONS = 3_200_000

Cards = Annotated[int, Meta(ge=0, le=MAX_CARDS)]


class Trial(Value):
    rules: Rules
    virus_wins: Share
    mean: tuple[float, ...]
    """The final counts, in the order of L2."""


class Handout(Value):
    number: int
    question: Words
    cells: dict[str, int]
    cards: Cards
    original: Trial

    def trial(self, rules: Rules) -> Trial:
        return run_trial(rules, self.cells, self.cards)

    def changes(self, rules: Rules) -> list[Change]:
        """The biggest first."""
        changes = rules.changes_from(self.original.rules)
        return sorted(changes, key=lambda change: -abs(change.now - change.was))

    def verdict(self, trial: Trial) -> str:
        """It claims a difference only where the two intervals do not overlap."""
        share, original = trial.virus_wins, self.original.virus_wins
        if share.low > original.high:
            return "The virus wins more often than with the original"
        if share.high < original.low:
            return "The virus wins less often than with the original"
        return "No clear difference from the original"


def run_trial(rules: Rules, cells: dict[str, int], cards: int) -> Trial:
    """Always from one seed, so that nobody can run the same rules again for a luckier result."""
    runs = min(MAX_RUNS, MAX_INTERACTIONS // interactions_for(cards))
    counts = interact(cells, rules, cards, runs, seed=0)
    return Trial(rules, Share.of(virus_majority(counts)), tuple(counts.mean(axis=0).tolist()))
