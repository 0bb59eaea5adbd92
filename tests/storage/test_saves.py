import json

import pytest

from tablegames.engine import Match, Refusal, Setup
from tablegames.storage.saves import MAX_BYTES, Save, read_save, write_save
from tablegames.storage.seats import seats_named
from tests.engine.sealed import SEALED

GAMES = {"sealed": SEALED}
MATCH = Match(SEALED, Setup(("s1", "s2")), seed=3)
MATCH.play_out()
SAVE = write_save(Save(MATCH, seats_named(["Zoë", "Ali"]), real_dice=True))


def changed(**fields):
    return json.dumps(json.loads(SAVE) | fields).encode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_save_opens_whole_however_an_editor_wrote_it(encoding):
    save = read_save(SAVE.decode().replace("\n", "\r\n").encode(encoding), GAMES)
    assert (save.match.log, save.match.seed, save.real_dice) == (MATCH.log, 3, True)
    assert save.seats[0].name == "Zoë"


def test_a_save_that_is_not_unicode_opens_with_a_warning():
    with pytest.warns(UnicodeWarning, match="save is not Unicode.*Zoë"):
        save = read_save(SAVE.decode().encode("cp1252"), GAMES)
    assert (save.match.log, save.seats[0].name) == (MATCH.log, "Zoë")


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n", "not a tablegames save"),
        (b"[1]", "not a tablegames save"),
        (b"[" * 100_000, "not a tablegames save"),
        (b" " * (MAX_BYTES + 1), "at most 20 MB"),
        (changed(version=3, rounds=[]), "newer tablegames"),
        (changed(game="chess"), "“chess”"),
        (changed(seats=[{"id": "s1", "name": "\ud83d"}]), "broken text"),
        (changed(seats=[]), "seats"),
        (changed(game=None), "for “game”, text is needed"),
        (
            changed(moves=[{"seat": "Chance", "move": {}}]),
            "move 1. There is no seat called “Chance”",
        ),
        (changed(moves=[{"seat": "s1", "move": {"type": "bid", "amount": 44}}]), "move 1. Bid 0"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_save_is_refused_by_name(data, reason):
    with pytest.raises(Refusal, match=reason):
        read_save(data, GAMES)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_save_cut_short_anywhere_says_so(encoding):
    data = SAVE.decode().rstrip().encode(encoding)
    for length in range(1, len(data)):
        with pytest.raises(Refusal, match="save is cut short"):
            read_save(data[:length], GAMES)
