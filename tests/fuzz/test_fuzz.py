"""A few seeded inputs for every target. `scripts/fuzz.py` tries as many as it has time for."""

from random import Random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tablegames.engine import Refusal
from tablegames.leader import Rules
from tablegames_widgets import site
from tablegames_widgets.phones.join_screen import JoinScreen
from tablegames_widgets.phones.phone_screen import WaitingScreen
from tests.fuzz import files, oracles
from tests.fuzz.oracles import Fault
from tests.fuzz.targets import TARGETS, try_one

pytestmark = pytest.mark.slow

EXAMPLES = {"phones": 2, "class": 8, "handed": 10, "ward": 10}
"""By a target's first word, for those that draw many pages."""


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.filterwarnings("ignore:.*(was not read|not Unicode|lost letters|was left out)")
def test_any_input_is_used_or_refused_and_a_refusal_changes_nothing(target):
    examples = EXAMPLES.get(target.partition("-")[0], 30)

    # A smaller seed makes no smaller an input, so nothing is shrunk.
    @settings(max_examples=examples, phases=[Phase.generate])
    @given(st.randoms(use_true_random=True))
    def holds(rng):
        try_one(target, rng)

    holds()


def crash(_given):
    raise KeyError


def hang(*_):
    while True:
        pass


def half_apply(_given):
    site.classrooms().start("Left behind")
    raise Refusal("No.")


def refuse(*_):
    raise Refusal("No.")


def ramble(*_):
    raise Refusal("No. " * 1000)


@pytest.mark.parametrize(
    ("target", "owner", "name", "broken", "complaint"),
    [
        ("rosters", files, "read_roster", crash, "KeyError"),
        ("rosters", files, "read_roster", hang, "It hung"),
        ("rosters", files, "read_roster", half_apply, "The store changed"),
        ("rosters", files, "read_roster", ramble, "a sentence or two"),
        ("rule-text", Rules, "to_text", lambda rules: "", "AssertionError"),
        ("phones-joining", JoinScreen, "do_join", crash, "An action failed"),
        ("phones-joining", JoinScreen, "do_join", half_apply, "The store changed"),
        ("phones-joining", WaitingScreen, "render", refuse, "Refusal"),
        ("phones-joining", WaitingScreen, "render", lambda screen: "<blink>", "became markup"),
    ],
)
def test_each_oracle_notices_its_fault(monkeypatch, target, owner, name, broken, complaint):
    monkeypatch.setattr(owner, name, broken)
    if broken is hang:
        monkeypatch.setattr(oracles, "PATIENCE_SECONDS", 0.05)
    with pytest.raises(Fault) as raised:
        [try_one(target, Random(seed)) for seed in range(30)]
    assert complaint in repr(raised.value.__cause__)
