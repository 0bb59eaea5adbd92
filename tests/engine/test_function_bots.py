"""A plain function as a bot."""

import pytest

from tablegames import GAMES, Refusal, new_match
from tablegames.surgeon.moves import Roll


@pytest.mark.parametrize("game", GAMES)
def test_a_function_plays_the_same_game_as_the_bot_that_it_calls(game):
    def mine(view, rng):
        return GAMES[game].bots["random"](view, rng)

    by_function, by_name = new_match(game, seed=2), new_match(game, seed=2)
    by_function.play_out(mine)
    by_name.play_out("random")
    assert by_function.over
    assert by_function.log == by_name.log


def test_a_function_of_the_view_alone_may_return_a_moves_fields():
    match = new_match("surgeon", seed=1)
    (seat,) = match.waiting.seats
    match.settle({seat: lambda view: {"type": "roll"}})
    assert (seat, Roll()) in [(entry.seat, entry.move) for entry in match.log]


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        (lambda view: view.nothing, r"“lambda” stopped at line \d+ with AttributeError"),
        (lambda view: None, "returned None, and not a move. The moves of Surgeon Races are .*Roll"),
        (lambda view: Roll, "and not a move"),
        (lambda view: {"type": "dance"}, "'dance' is not one of the choices"),
        (lambda view: {"type": "dice", "faces": [6]}, "not a player's move"),
        (lambda view: Roll(), r"“lambda” played Roll\(\), which was refused. .*\(rule S"),
        (lambda: Roll(), "given its seat's view"),
        ("wise", "no bot called 'wise'. Choose from random"),
        ({"s7": "random"}, "no seat called 's7'"),
    ],
)
def test_a_mistake_is_named_and_the_game_can_go_on(bot, words):
    match = new_match("surgeon", seed=1)
    with pytest.raises(Refusal, match=words):
        match.play_out(bot)
    match.play_out()
    assert match.over


def test_a_match_starts_by_name_and_says_how_it_stands():
    match = new_match("surgeon", 3, {"cures_at": 5}, seed=987654, dibs=True)
    assert (match.setup.seats, match.setup.cures_at) == (("s1", "s2", "s3"), 5)
    assert match.setup.dibs
    assert repr(match).startswith("<Surgeon Races, 3 players, cures_at=5. ")
    assert "Waiting for s" in repr(match)
    with pytest.raises(Refusal, match="not over"):
        _ = match.result
    match.play_out()
    assert repr(match).endswith(f"Over, won by {' and '.join(match.game.winners(match.state))}>")
    assert "987654" not in repr(match)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("chess",), "no game called 'chess'"),
        (("surgeon", 99), "2 to 8 players"),
        (("surgeon", 2, {"cures": 5}), "no house rule “cures”"),
        (("surgeon", 2, {"cures_at": 9}), "from 2 to 6"),
    ],
)
def test_a_match_that_cannot_start_says_why(arguments, words):
    with pytest.raises(Refusal, match=words):
        new_match(*arguments)
