"""The balance lab's screens, without a browser."""

import pytest
from msgspec.structs import replace

from tablegames.cards.library import TRIES
from tablegames.dubious.balance import Playtest, block, make_card, playtest
from tablegames.dubious.content import starters
from tablegames.engine import Refusal
from tablegames_widgets import site
from tablegames_widgets.dubious.balance import balance_lab
from tablegames_widgets.dubious.playtest import BALANCE_LAB
from tablegames_widgets.dubious.playtest.screen import draw
from tablegames_widgets.labs import Bench, Logbook
from tests.labs.pressing import choose, open_lab, options, press, words


def made_by(pupil, card):
    library = site.library()
    owner = library.owner_for(pupil) or library.tie(library.add_owner(pupil).id, pupil)
    return library.add("dubious", card, maker=owner.id).card


def test_a_tuned_card_gets_the_playtest_that_a_notebook_gives_and_the_real_one_is_untouched():
    card = made_by("ana", make_card("<b>Prize</b>", 1, block("gain_vp", 9)))
    lab = open_lab(BALANCE_LAB, ("ana",), games=8)
    choose(lab, "Card", "<b>Prize</b>")
    press(lab, "Gain VP: more")
    expected = playtest(make_card("Prize", 1, block("gain_vp", 10)), games=8)
    assert replace(lab.bench.result(60), card=expected.card) == expected
    with pytest.raises(Refusal, match="any higher"):
        press(lab, "Gain VP: more")
    assert "<b>Prize" not in lab.render()
    csv = lab.do_csv().data.decode()
    assert all(part in csv for part in ("<b>Prize</b>", "Gain VP: 9 → 10", expected.span))
    assert site.library().get(card.id).card == card


def test_a_clear_verdict_beside_overlapping_brackets_is_explained():
    pairs = Playtest(starters()[0], 2, 1, 100, 100, wins_with=60, wins_without=50, wins_in_both=50)
    assert pairs.verdict == "stronger"
    assert "brackets overlap" in draw(pairs)
    assert "brackets overlap" not in draw(replace(pairs, wins_with=90))


def test_a_pair_is_offered_its_own_cards_and_nobody_elses():
    made_by("ana", make_card("Ana's", 1))
    made_by("ben", make_card("Ben's", 1))
    secret = made_by("cy", make_card("Secret", 1))
    lab = open_lab(BALANCE_LAB, ("ana", "ben"), games=1)
    assert {"Ana's", "Ben's", "Seagull"} <= options(lab, "Card").keys()
    with pytest.raises(Refusal, match="not in your list"):
        lab.act("choose", {"id": secret.id})
    forged = {"id": secret.id, "title": "x"}
    with pytest.raises(Refusal):
        lab.act("set", {"card": forged, "made": forged, "tuned": forged})
    assert "Secret" not in lab.render()
    assert "Secret" in options(balance_lab().screen, "Card")


def test_a_copied_starter_is_listed_once_its_cost_is_changed():
    starter = starters()[0]
    same = made_by("ana", starter)
    dearer = made_by("ana", replace(starter, cost=starter.cost + 1))
    for page in (open_lab(BALANCE_LAB, ("ana",), games=1).render(), balance_lab().html):
        assert dearer.id in page
        assert same.id not in page


def test_the_teacher_can_fix_the_card_or_its_numbers_apart():
    lab = open_lab(BALANCE_LAB, free={"numbers"}, games=1)
    press(lab, "Mana cost: more")
    with pytest.raises(Refusal, match="fixed “Card”"):
        choose(lab, "Card", "Glitter")
    lab = open_lab(BALANCE_LAB, free={"card"}, games=1)
    choose(lab, "Card", "Glitter")
    with pytest.raises(Refusal, match="fixed “The card's numbers”"):
        press(lab, "Mana cost: more")


def test_free_text_and_missing_cards_are_explained():
    lab = balance_lab(made_by("ana", make_card("Song", 1, text="Sing.")).id).screen.screen
    with pytest.raises(Refusal, match="cannot be simulated"):
        lab.bench.result(60)
    assert "no longer in the library" in balance_lab("nothing").html


def test_a_vetoed_card_is_never_shown_again():
    card = made_by("ana", make_card("Rude", 1, block("gain_vp"), text="Ruder."))
    lab = open_lab(BALANCE_LAB, ("ana",), games=1)
    choose(lab, "Card", "Rude")
    site.library().veto(card.id)
    assert "Rude" not in lab.render()
    lab.act("start_again", {})
    with pytest.raises(Refusal, match="vetoed"):
        lab.act("go_back", {"number": 2})
    page = balance_lab(card.id).html
    assert "vetoed" in page
    assert "Rude" not in page


def test_a_deleted_card_leaves_none_of_its_words_in_a_kept_try(data_dir):
    rude = made_by("ana", make_card("Unrepeatable", 1, block("gain_vp"), text="Unrepeatable."))
    made_by("ana", make_card("Polite", 1))
    bench = Bench(BALANCE_LAB, BALANCE_LAB.briefs()[0], Logbook.in_store("ana"), pupils=("ana",))
    bench.adjust(games=2)
    choose(BALANCE_LAB.screen(bench), "Card", "Unrepeatable")
    bench.result(60)
    site.library().delete(rude.id)
    on_disk = b"".join(path.read_bytes() for path in data_dir.iterdir() if path.is_file())
    assert b"Polite" in on_disk
    assert b"unrepeatable" not in on_disk.lower()


def test_a_try_that_the_first_release_kept_is_listed_and_run_again():
    card = made_by("ana", make_card("Prize", 1, block("gain_vp", 2)))
    kept = playtest(replace(card, cost=4), games=3, players=3, seed=7)
    site.store().put(TRIES, f"{card.id}/digest", kept)
    page = balance_lab().screen
    assert kept.span in words(page)
    press(page, "Prize")
    assert "Mana cost: 1 → 4" in page.screen.bench.changes
    assert replace(page.screen.bench.result(60), card=kept.card) == kept
    press(page, "Forget these")
    assert "earlier version" not in words(page)
