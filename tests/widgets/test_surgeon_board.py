"""What the board of Surgeon Races draws, without a browser."""

import re

import pytest
from markupsafe import Markup

from tablegames.engine import AUDIENCE, FACILITATOR, Match, Refusal, seat_ids
from tablegames.surgeon import GAME
from tablegames.surgeon.moves import Play, Wait
from tablegames_widgets.boards import Scene
from tablegames_widgets.surgeon import BOARD
from tests.surgeon.races import DRUGS, A, dealt, take

SEATS = seat_ids(2)


def test_every_part_draws_at_every_step_and_own_words_stay_text():
    typed = {"own_patients": "<i>Al: <i>ill\n\n<i>Bo\n", "own_cards": "<i>Zap: <i>a\n<i>b"}
    options = {**BOARD.prepare((), typed), "patients": 4, "cards": 3, "dibs": True}
    steps, drawn = set(), ""
    for seed in range(6):
        match = Match(GAME, GAME.read_setup({**options, "seats": SEATS}), seed)
        match.play_out("random")
        for position in range(len(match.log) + 1):
            match.position = position
            steps.add(match.state.step)
            for seat, parts in (
                (AUDIENCE, ("table", "public")),
                (FACILITATOR, ("facilitator",)),
                ("s1", ("phone", "seat")),
            ):
                scene = Scene(seat, match.view(seat), match.waiting, dict.fromkeys(SEATS, "<i>"))
                drawn += "".join(BOARD.draw_all(parts, scene))
        assert [part.result for part in BOARD.outcomes(scene)[0].parts].count("won") == 1
    assert {"manual", "showdown", "over"} <= steps
    assert "<i>" not in drawn
    assert "&lt;i&gt;Zap" in drawn
    assert "&lt;i&gt;Bo" in drawn


def test_each_turn_is_announced_once_and_a_verdict_only_when_it_is_new():
    match, names = dealt(own_patients=("Gnome: ill", "Troll: ill")), {"s1": "Ada", "s2": "Ben"}

    def heard(seat, *parts):
        html = "".join(BOARD.draw_all(parts, Scene(seat, match.view(seat), match.waiting, names)))
        (said,) = re.findall(r"data-announce>(.*?)</p>", html, re.S)
        return Markup(said).striptags()

    take(match, Play(DRUGS), 2)
    assert heard(AUDIENCE, "facilitator", "table") == (
        "Ben rolled a 2. Gnome died. Jail for Ben: malpractice! "
        "The patient is Troll. Ben is in jail"
    )
    take(match, Wait())
    assert heard(AUDIENCE, "table") == "Ben waited in jail. Ada to operate"
    take(match, 3)
    assert heard(A, "phone", "seat").startswith("Ada rolled a 3, making 5. Ada cured Troll.")


def test_the_track_and_a_hand_follow_the_table_s_rules():
    match, names = dealt(cures_at=6, sentence=0, drug_bonus=4), {"s1": "Ada", "s2": "Ben"}

    def read(part, seat=AUDIENCE):
        return Markup(BOARD.draw(part, Scene.of(match, seat, names))).striptags()

    assert "Risk of death 69% 25/36" in read("table")
    assert "if it is 6 or more. If nobody reaches that, the patient dies." in read("table")
    assert "add 4 if you roll" in read("seat", A)
    take(match, 5, 1)
    assert "died. Nobody reached 6." in read("table")


@pytest.mark.parametrize(
    ("typed", "why"),
    [({"own_cards": "a\n" * 41}, "at most 40 cards"), ({"own_patients": "a" * 301}, "shorten")],
)
def test_too_much_of_a_class_s_own_is_refused(typed, why):
    with pytest.raises(Refusal, match=why):
        BOARD.prepare((), typed)
