import pytest

from tablegames.engine import Refusal
from tablegames.engine.cards import Card
from tablegames.mechanics.hands import take_from

ACE, KING, QUEEN = HAND = tuple(Card(name, name.title()) for name in ("ace", "king", "queen"))


def test_a_card_leaves_the_hand_and_the_rest_keep_their_order():
    assert take_from(HAND, "king", "card", "H1") == (KING, (ACE, QUEEN))


def test_a_card_that_is_not_held_is_refused_in_the_games_words():
    with pytest.raises(Refusal, match=r"That honour is not in your hand. \(rule H1\)"):
        take_from(HAND, "jack", "honour", "H1")
