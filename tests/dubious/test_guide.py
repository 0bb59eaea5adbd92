"""The guide to making cards says what the game does."""

import re

from tablegames.dubious.card_text import KEYWORDS, describe
from tablegames.dubious.content import starters
from tablegames_widgets.web.assets import PACKAGE

GUIDE = (PACKAGE / "dubious" / "guide.md").read_text(encoding="utf-8")


def test_d5_the_glossary_has_every_keyword_as_the_cards_explain_it_and_a_clarification():
    assert dict(re.findall(r"^\| \*\*(.+?)\*\* \| (.+?) \| .+ \|$", GUIDE, re.M)) == KEYWORDS


def test_d18_each_example_block_is_worded_as_on_a_starter_card():
    examples = re.findall(
        r"^\| (?:On play|Triggered|Activated|Passive) .* \| (.+) \|$", GUIDE, re.M
    )
    assert len(examples) == 4
    assert set(examples) <= {line for card in starters() for line in describe(card)}
