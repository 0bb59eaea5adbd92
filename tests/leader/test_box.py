"""The sealed box, as a lab."""

import re

from tablegames_widgets.labs import Bench
from tablegames_widgets.leader.box.kind import BOX


def test_a_tap_changes_the_filling_and_no_rule_is_ever_sent():
    bench = Bench(BOX, BOX.briefs()[0])
    screen = BOX.screen(bench)
    for colour, inside in [
        ("black", False),
        ("red", False),
        ("white", True),
        *[("green", True)] * 2,
    ]:
        screen.act("put", {"colour": colour, "inside": inside})
    screen.act("set", {"each": 5000})
    green, yellow, white = bench.result(timeout=60).counts
    assert (green, white) == (("green", 5000, 5000), ("white", 5000, 5000))
    assert abs(yellow.change - 250 * 0.06) < 1
    sent = screen.render() + bench.csv().data.decode()
    assert "Green + white: yellow ▲ up 1" in sent
    assert not re.search("destroy|create|6%", sent)
