"""The balance lab's page, without a browser."""

import pytest

from tablegames.dubious.balance import block, make_card
from tablegames.engine import Refusal
from tablegames_widgets import site
from tablegames_widgets.dubious.balance import balance_lab, tries


def lab_of(card):
    return balance_lab(site.library().add("dubious", card).id).screen


def run(lab, games=6):
    with site.store().lock:
        lab.act("run", {"games": games, "players": "2", "seed": "1"})
    assert lab.runner.wait(30)


def test_tries_outlast_the_page_and_the_real_card_is_untouched():
    lab = lab_of(make_card("<b>Prize</b>", 1, block("gain_vp", 9)))
    run(lab)
    lab.act("nudge", {"name": "amount", "block": 0, "by": 1})
    assert "before you changed the card" in lab.render()
    run(lab)
    run(lab)
    lab = balance_lab(lab.card.id).screen
    assert "Your tries" in lab.render()
    assert [each.card.abilities[0].amount for each in lab.tries] == [9, 10]
    lab.act("recall", {"number": 1})
    with pytest.raises(Refusal, match="any higher"):
        lab.act("nudge", {"name": "amount", "block": 0, "by": 1})
    assert site.library().get(lab.card.id).card.abilities[0].amount == 9
    lab.act("recall", {"number": 0})
    assert lab.card == lab.original
    assert "<b>Prize" not in lab.render()
    assert "&lt;b&gt;Prize" in lab.render()
    lab.act("clear", {})
    assert "Your tries" not in lab.render()


def test_a_bad_seed_loses_nothing():
    lab = balance_lab().screen
    run(lab)
    with pytest.raises(Refusal, match="A seed is"):
        lab.act("run", {"games": 200, "players": 2, "seed": -1})
    assert lab.shown.games == 6


def test_free_text_and_missing_cards_are_explained():
    assert "cannot be simulated" in lab_of(make_card("Song", 1, text="Sing.")).render()
    assert "no longer in the library" in balance_lab("nothing").screen.render()


def test_a_vetoed_card_is_never_shown():
    card = site.library().add("dubious", make_card("Rude", 1)).id
    run(balance_lab(card).screen)
    site.library().veto(card)
    page = balance_lab(card).screen.render()
    assert "vetoed" in page
    assert "Rude" not in page


def test_a_deleted_card_leaves_none_of_its_words_on_disk(data_dir):
    rude, polite = lab_of(make_card("Unrepeatable", 1)), lab_of(make_card("Polite", 1))
    run(rude)
    run(polite)
    site.library().delete(rude.card.id)
    tries.keep(rude.shown)  # As when a playtest ends just after the deletion.
    on_disk = b"".join(path.read_bytes() for path in data_dir.iterdir() if path.is_file())
    assert b"Polite" in on_disk
    assert b"unrepeatable" not in on_disk.lower()
    assert [each.card.title for each in tries.kept()] == ["Polite"]
