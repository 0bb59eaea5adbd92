"""The kernel's work, done by a JavaScript loop on Node and by the `rebop` package."""

import json
import math
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rebop import Gillespie

from tablegames.leader import COLOURS, Rule, Rules
from tablegames.leader.rule_language.rule import pair_of

Ends = list[list[int]]
Counted = dict[str, list[int]]


class Node:
    """A running `plain_loop.js`, kept warm between jobs."""

    def __init__(self, process: subprocess.Popen[str]) -> None:
        self._process = process
        self.seconds = 0.0
        """The CPU time of its loops so far, without starting up or reading jobs."""

    def interact(self, start: list[int], rules: Rules, meetings: int, runs: int) -> Ends:
        results = [
            [_result(rule) for rule in rules.lines if rule.pair == pair]
            for pair in (pair_of(one, other) for one in COLOURS for other in COLOURS)
        ]
        job = {"start": start, "results": results, "meetings": meetings, "runs": runs}
        assert self._process.stdout
        print(json.dumps(job), file=self._process.stdin, flush=True)
        answer = json.loads(self._process.stdout.readline())
        self.seconds += answer["seconds"]
        return list(answer["ends"])


@contextmanager
def start_node() -> Iterator[Node]:
    command = ["node", "--random-seed=1", str(Path(__file__).with_name("plain_loop.js"))]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as js:
        yield Node(js)


def _result(rule: Rule) -> dict[str, float]:
    change = 1 if rule.effect == "create" else -1
    return {"colour": COLOURS.index(rule.colour), "change": change, "chance": rule.chance}


class Rebop:
    """Gillespie's method, with rebop's fastest kind of rate and none of its xarray wrapping.

    A rule's chance at a meeting is its mass-action rate over n(n - 1), for n cells. Every rule has
    that divisor, so mass action gives the same reactions in the same order, on another clock. An
    untimed rehearsal with the divisor counts each seed's reactions, and the timed run stops there.
    """

    def __init__(self, start: list[int], rules: Rules, meetings: int, runs: int) -> None:
        self._system = _system(start, rules).gillespie
        self._counting = _system(start, rules, counting=True).gillespie
        rehearsal = _system(start, rules, counting=True, by_meetings=True).gillespie
        paths = [rehearsal.run(meetings, 1, {}, seed)[1] for seed in range(runs)]
        self.rehearsed = _ends(paths)
        guess = meetings / sum(start) ** 2
        self._stops = [
            self._stop(seed, path["reactions"][-1], guess) for seed, path in enumerate(paths)
        ]

    def _stop(self, seed: int, reactions: int, guess: float) -> float:
        """A time on the mass-action clock by which this seed has had just so many reactions."""
        early, late = 0.0, math.inf
        for _ in range(200):
            had = self._counting.run(guess, 1, {}, seed, True)[1]["reactions"][-1]
            if had == reactions:
                return guess
            early, late = (guess, late) if had < reactions else (early, guess)
            guess = min(2 * guess, (early + late) / 2)
        raise RuntimeError("Mass action did not follow the rehearsal.")

    def interact(self, *, sparse: bool) -> list[Counted]:
        """Each run's counts at its start and its end."""
        run = self._system.run
        return [run(stop, 1, {}, seed, sparse)[1] for seed, stop in enumerate(self._stops)]

    def only_set_up(self, *, sparse: bool) -> list[Counted]:
        """The same calls, stopped before any reaction: rebop builds its model for every run."""
        run = self._system.run
        return [run(0.0, 1, {}, seed, sparse)[1] for seed, _ in enumerate(self._stops)]

    def ends(self) -> Ends:
        return _ends(self.interact(sparse=True))


def _ends(paths: list[Counted]) -> Ends:
    return [[path[colour][-1] for colour in COLOURS] for path in paths]


def _system(
    start: list[int], rules: Rules, *, counting: bool = False, by_meetings: bool = False
) -> Gillespie:
    system, cells = Gillespie(), " + ".join(COLOURS)
    for rule in rules.lines:
        twins = rule.first == rule.second
        weight = rule.chance * (1 if twins else 2)
        pairs = f"{rule.first} * ({rule.second} - {int(twins)})"
        rate = f"{weight} * {pairs} / (({cells}) * ({cells} - 1))" if by_meetings else weight
        after = list(rule.pair)
        (after.append if rule.effect == "create" else after.remove)(rule.colour)
        system.add_reaction(rate, rule.pair, [*after, "reactions"] if counting else after)
    system.gillespie.set_init(dict(zip(COLOURS, start, strict=True)))
    return system
