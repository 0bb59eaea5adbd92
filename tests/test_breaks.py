"""`scripts/break_rules.py` takes too long to run here, so this only keeps its edits usable."""

import ast

import pytest

from scripts.break_rules import ROOT, breaks_by_game

BREAKS = breaks_by_game()


@pytest.mark.parametrize("game", BREAKS)
def test_each_break_fits_the_rules_as_they_are_now(game):
    for each in BREAKS[game]:
        source = (ROOT / "tablegames" / each.file).read_text(encoding="utf-8")
        broken = each.applied_to(source)
        assert broken != source
        if each.file.endswith(".py"):
            ast.parse(broken)
