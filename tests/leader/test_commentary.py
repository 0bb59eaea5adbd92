import re

import pytest

from tablegames.engine import Match, seat_ids
from tablegames.leader import GAME, PRESETS, LeaderSetup
from tablegames.leader.body import empty_body
from tablegames.leader.commentary import commentary
from tablegames.leader.content import topics
from tablegames_widgets.web.wording import use_school_wording, worded

EMPTY = empty_body()


def brain(virus, antibodies):
    return EMPTY | {"brain": (virus, 0, 0, antibodies, 0, 0)}


def topics_of(reports):
    return [
        topic
        for said in commentary(reports)
        for topic, lines in topics().items()
        if any(
            re.fullmatch(".+".join(map(re.escape, re.split(r"{\w+}", line))), said)
            for line in lines
        )
    ]


@pytest.mark.parametrize(
    ("reports", "expected"),
    [
        ([], ["waiting"]),
        ([brain(10, 0)], ["virus_ahead", "unopposed", "empty"]),
        ([brain(10, 11)], ["doctor_ahead", "close", "empty"]),
        ([brain(10, 2), brain(10, 30)], ["turnaround", "taken", "empty"]),
        ([brain(10, 2), brain(5000, 2)], ["virus_ahead", "boom", "empty"]),
        ([brain(30, 20), brain(9, 2)], ["virus_ahead", "collapse", "empty"]),
        ([EMPTY, dict(list(EMPTY.items())[:5])], ["level", "removed", "empty"]),
        ([dict(list(EMPTY.items())[:5]), EMPTY], ["level", "regrown", "empty"]),
        ([EMPTY] * 5, ["dead_heat"]),
        ([brain(30, 2)] * 5, ["dies"]),
        ([brain(30, 2)] * 4, ["virus_ahead", "battle", "empty"]),
        ([brain(30, 2)] * 4 + [brain(30, 40)], ["lives", "taken"]),
    ],
)
def test_l16_commentary_tells_what_the_tables_show(reports, expected):
    assert topics_of(reports) == expected


def test_l16_commentary_quotes_the_counts_and_does_not_repeat_itself():
    reports = [brain(30, 7)] * 4
    turns = [commentary(reports[:turn]) for turn in range(1, 5)]
    assert all("30" in story and "7" in story and "Brain" in story for _, story, _ in turns)
    assert len({headline for headline, *_ in turns}) == 4
    assert commentary(reports) == turns[-1]


def test_every_blank_is_filled_in_whole_games():
    match = Match(GAME, LeaderSetup(seat_ids(32), rules=PRESETS[0].rules), seed=1)
    match.play_out("random")
    said = {
        line
        for chart in match.view().leaders
        for turn in range(1, 6)
        for line in commentary(chart.reports[:turn])
    }
    assert len(said) > 150
    assert not any("{" in line or line[0].islower() for line in said)


def test_school_wording_covers_the_designers_terms(data_dir):
    use_school_wording(True)
    said = "Castration: castrate or Grow a Pair. TESTES, Testes2, testes2, a pair of colours."
    assert worded(said, "leader") == (
        "Tonsillectomy: remove the tonsils or Regrowth. TONSILS, Tonsils2, tonsils2, "
        "a pair of colours."
    )
