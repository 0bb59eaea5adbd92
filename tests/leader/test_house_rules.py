"""Each house rule against a count made by hand, and what a playtest measures."""

from random import Random

import pytest

from tablegames.engine import Match, Refusal, seat_ids
from tablegames.leader import ANTIBODIES, GAME, PRESETS, Batch, LeaderSetup, Special, moves
from tablegames.leader.cells import MAX_CELLS
from tablegames.leader.commentary import commentary
from tablegames.leader.content import remarks
from tablegames.leader.experiments import finished_game, rerun
from tablegames.leader.house import Numbers
from tablegames.leader.preview import preview
from tablegames.leader.rule_language import PAIRS
from tablegames.leader.simulator.meetings import film
from tests.leader.crises import DOCTOR, VIRUS, at_turn, begin, orders, play_turn, send, virus_share

# Every meeting adds an antibody, so a location's growth counts its meetings.
COUNTING = "\n".join(
    f"{one} + {other} -> create {next(c for c in ANTIBODIES if c not in (one, other))}"
    for one, other in PAIRS
)
LOW = {name: rule.low for name, rule in GAME.house_rules.items()}
HIGH = {name: rule.high for name, rule in GAME.house_rules.items()}


@pytest.mark.parametrize(
    ("house", "placed"),
    [
        ({"turns": 1}, 10),
        ({"turns": 7}, 10 + 20 + 30 + 40 + 50 + 60 + 70),
        ({"new_cells": 3, "extra_cells": 0}, 15),
        ({"turns": 3, "new_cells": 50, "extra_cells": 1}, 50 + 51 + 52),
    ],
)
def test_l4_l5_the_turns_and_their_new_cells(house, placed):
    match = begin(**house)
    while not match.over:
        body = play_turn(match)
    assert body["brain"] == (placed,) * 6


@pytest.mark.parametrize(
    ("house", "cards", "meetings"),
    [
        ({"interactions": 37}, 0, 37),
        ({"interactions": 37}, 1, 148),
        ({"interactions": 10, "card_power": 3}, 2, 810),
        ({"stimulation_cards": 12}, 12, 2_048_000),
    ],
)
def test_l10_the_meetings_in_a_game_and_in_its_rerun_and_film(house, cards, meetings):
    match = begin(COUNTING, turns=1, **house)
    played = {"stimulate": ("brain",) * cards}
    assert sum(play_turn(match, played, played)["brain"]) == 60 + meetings
    game = finished_game(match)
    result = rerun(game, game.with_cards(game.cards), runs=2)
    assert result.before.counts.sum(axis=1).tolist() == [60 + meetings] * 2
    assert result.held("brain") == result.held("brain", 1)
    run = film({"red": 60}, game.rules, 2 * cards, house=game.house)
    assert sum(run.ends[0]) == 60 + meetings == 60 + run.numbers[-1]
    assert all(run.numbers[1:] > run.numbers[:-1])


def test_l10_a_logged_report_cannot_have_more_meetings_than_the_house_allows():
    match = begin(COUNTING, interactions=10)
    send(match, VIRUS)
    send(match, DOCTOR)
    (body,) = match.roll().bodies
    with pytest.raises(Refusal, match="could not have left"):
        match.play("chance", moves.Interact((body | {"brain": (10, 10, 10, 10, 10, 21)},)))


def test_l10_a_preview_has_the_houses_meetings():
    """Alone, 30 virus cells are overtaken once 31 meetings have each made an antibody."""

    def holds_the_brain(interactions):
        match = begin(COUNTING, mode="open", interactions=interactions)
        return preview(match.view(VIRUS), orders(match, VIRUS), runs=50).locations["brain"].yours

    assert holds_the_brain(31) == 0 < holds_the_brain(29)


def test_no_house_rules_can_breed_more_cells_than_an_order_may_destroy():
    house = Numbers(**HIGH)
    most = [0] * (2 * house.stimulation_cards + 1)  # Meetings in one location, by cards spent.
    for _ in range(house.turns):
        most = [
            max(most[spent - now] + house.meetings(now) for now in range(spent + 1))
            for spent in range(len(most))
        ]
    assert most[-1] + 6 * sum(map(house.allowance, range(1, house.turns + 1))) <= MAX_CELLS


@pytest.mark.parametrize("cards", [0, 9])
def test_l7_the_cards_in_a_hand(cards):
    match = begin(stimulation_cards=cards)
    send(match, VIRUS, stimulate=("brain",) * cards)
    with pytest.raises(Refusal, match=f"You have {cards} Stimulation cards left"):
        send(match, VIRUS, stimulate=("brain",) * (cards + 1))


@pytest.mark.parametrize(("split", "allowed"), [(1, "one location,"), (3, "up to 3 locations")])
def test_l5_how_far_a_colour_can_be_split(split, allowed):
    def spread(ways):
        places = ("brain", "heart", "lungs", "liver")[:ways]
        shares = [10 - (ways - 1)] + [1] * (ways - 1)
        black = map(Batch, ["black"] * ways, places, shares)
        return (*black, Batch("green", "brain", 10), Batch("yellow", "brain", 10))

    match = begin(split=split)
    send(match, VIRUS, place=spread(split))
    with pytest.raises(Refusal, match=allowed):
        send(match, VIRUS, place=spread(split + 1))


def test_l14_the_first_turn_for_specials():
    assert "testes" not in play_turn(begin(specials_from=1), doctor={"special": Special()})
    with pytest.raises(Refusal, match="before turn 6"):
        send(at_turn(5, specials_from=6), DOCTOR, special=Special())


def test_l16_the_commentator_knows_the_last_turn_and_what_can_be_placed():
    match = begin(turns=1, new_cells=100)
    play_turn(match)
    view = match.view()
    (said,) = commentary(view.leaders[0].reports, view.house)  # 600 new cells are no boom.
    assert said == remarks("dead_heat")[0].format(score="0–0", cells="300 to 300")


@pytest.mark.parametrize("bot", GAME.bots)
def test_any_house_rules_give_a_game_of_a_known_length(bot):
    rng = Random(1)
    mixes = [{name: rng.choice((LOW[name], HIGH[name])) for name in LOW} for _ in range(12)]
    mixes += [{name: rng.randint(LOW[name], HIGH[name]) for name in LOW} for _ in range(12)]
    for seed, house in enumerate((LOW, HIGH, *mixes)):
        match = Match(GAME, GAME.set_up(seat_ids(4), house), seed)
        match.play_out(bot)
        assert len(match.log) == 1 + 5 * house["turns"]
        assert sum(ending.of(match.state) for ending in GAME.endings) == 1
        scores = GAME.scores(match.state)
        for pair, end in zip(match.state.leaders, GAME.result(match.state).verdicts, strict=True):
            assert (scores[pair.virus] > scores[pair.doctor]) == (not end.lives)


@pytest.mark.parametrize(
    "house", [{"turns": 2, "split": 4, "new_cells": 7}, {"split": 1, "interactions": 50}]
)
def test_the_shrewd_bot_still_beats_the_random_one(house):
    assert virus_share(PRESETS[0].rules, "shrewd", "random", games=100, **house) > 0.65


def test_the_measures_of_a_scripted_game():
    match = begin(turns=1, specials_from=1)
    assert GAME.scores(match.state) == {VIRUS: 0, DOCTOR: 0}
    virus = {"to": "testes", "special": Special(), "stimulate": ("liver", "liver")}
    play_turn(match, virus, {"to": "heart", "stimulate": ("brain",)})
    assert {each.name: each.of(match.state) for each in GAME.measures} == {
        "lives": 0,
        "won_by": 1,
        "cells": 90,
        "cards_spent": 3,
        "specials": 1,
    }
    assert [each.name for each in GAME.endings if each.of(match.state)] == ["lost"]


def test_the_same_luck_draws_the_same_mystery_under_any_house_rules():
    plain, changed = (Match(GAME, LeaderSetup(seat_ids(2), **house), 5) for house in ({}, HIGH))
    assert plain.roll() == changed.roll()
