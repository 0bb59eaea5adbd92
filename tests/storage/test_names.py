import pytest

from tablegames.engine import Refusal
from tablegames.storage.seats import seats_named, tidy_name

UNSEEN = ["\u3164", "\u115f\u1160", "\uffa0", "\u2800 \u2800", "\u0301\u0301", "\u034f", "\ufe0f"]
UNSEEN += ["\u200b", "\u200d\u0301\u200d", "\u17b4", "\u180b", "\U000e0100", "\U0001d159", "\u202e"]


@pytest.mark.parametrize("name", UNSEEN, ids=ascii)
def test_a_name_that_cannot_be_seen_is_refused(name):
    with pytest.raises(Refusal, match="can be seen"):
        tidy_name(name)
    assert tidy_name(f"Ada {name}") == "Ada"
    assert seats_named([name])[0].name == "Player 1"


@pytest.mark.parametrize(
    "name", ["Zoe\u0308", "민준", "अनन्या", "علی\u200cرضا", "👩\u200d🔬", "❤️", "⠁⠙⠁"]
)
def test_marks_and_joiners_that_spell_a_name_are_kept(name):
    assert tidy_name(name) == name
