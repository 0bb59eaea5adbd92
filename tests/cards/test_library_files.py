import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from tablegames.cards import Event, export_library, import_library, import_sheet, sheet_template
from tablegames.engine import Refusal
from tests.cards.heroes import HERO, WEBP, Hero, Room, library_at

SAMPLE = Path(__file__).with_name("cards_v1.json").read_bytes()


def test_the_version_1_sample_imports_whole_and_exports_all_that_it_held(library):
    assert import_library(library, SAMPLE) == (2, 0, 0)
    moth = library.get("moth")
    assert (moth.card.might, moth.signatures, moth.star) == (7, ("▲", "●"), True)
    assert library.owner(moth.owner).name == "Ben"
    assert library.picture(moth.card.picture) == WEBP
    assert [event.what for event in moth.history] == ["made", "signed", "won", "punished"]
    was = json.loads(SAMPLE)
    owners = [owner | {"group": "", "pupils": [], "merged": []} for owner in was["owners"]]
    assert json.loads(export_library(library)) == was | {"version": 2, "owners": owners}


def test_the_version_2_sample_imports_whole_and_exports_the_same(library):
    sample = Path(__file__).with_name("cards_v2.json").read_bytes()
    assert import_library(library, sample) == (2, 0, 0)
    assert library.owner_for("0a1b2c3d4e5f").label == library.owner("benn").label == "Ben ● (9B)"
    assert json.loads(export_library(library)) == json.loads(sample)


def test_importing_twice_changes_nothing(library):
    import_library(library, SAMPLE)
    revision = library.store.revision
    assert import_library(library, SAMPLE) == (0, 0, 2)
    assert library.store.revision == revision


@pytest.fixture
def laptop(library, tmp_path):
    """A second library. Both begin with the sample."""
    laptop = library_at(tmp_path / "laptop")
    for each in (library, laptop):
        import_library(each, SAMPLE)
    return laptop


def happen(library, card_id, what, day, **changes):
    library.record(replace(library.get(card_id), **changes), Event(18e8 + day * 86400, what))


def swap(library, laptop):
    files = export_library(laptop), export_library(library)
    imported = import_library(library, files[0])
    import_library(laptop, files[1])
    assert export_library(library) == export_library(laptop)
    return imported


def test_two_copies_of_a_card_keep_both_histories_and_both_changes(library, laptop):
    happen(library, "hall", "edited", 1, card=Room("hall", "Warm hall"))
    happen(laptop, "hall", "vetoed", 2, vetoed=True)
    happen(laptop, "moth", "ripped", 1, ripped=True)
    happen(library, "moth", "won", 2, owner="asha")
    assert swap(library, laptop) == (0, 2, 0)
    assert import_library(library, SAMPLE) == (0, 0, 2)
    hall, moth = library.get("hall"), library.get("moth")
    assert (hall.card.title, hall.vetoed) == ("Warm hall", True)
    assert [event.what for event in hall.history] == ["made", "edited", "vetoed"]
    assert (moth.ripped, moth.owner, len(moth.history)) == (True, "asha", 6)


def test_a_signed_card_outranks_a_later_edit_whose_picture_is_not_kept(library, laptop):
    happen(library, "hall", "signed", 1, signatures=("▲",))
    picture = laptop.put_picture(WEBP + b"!")
    happen(laptop, "hall", "edited", 2, card=Room("hall", "Warm hall", picture=picture))
    swap(library, laptop)
    assert (laptop.get("hall").card.title, laptop.get("hall").prototype) == ("Draughty hall", False)
    assert library.picture(picture) is laptop.picture(picture) is None


def test_an_imported_namesake_gets_a_symbol_of_their_own(library, laptop):
    here, there = library.add_owner("Sam"), laptop.add_owner("Sam")
    assert here.label == there.label
    import_library(library, export_library(laptop))
    assert library.owner(here.id) == here
    assert library.owner(there.id).label != here.label


def test_a_card_file_cut_short_anywhere_says_so(library):
    for length in range(1, len(SAMPLE.rstrip())):
        with pytest.raises(Refusal, match="card file is cut short"):
            import_library(library, SAMPLE[:length])


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n", "not a tablegames card file"),
        (SAMPLE.replace(b'"version": 1', b'"version": 3, "x": 0'), "newer tablegames"),
        (SAMPLE.replace(b'"might": 7', b'"might": 70'), "card 2.*most allowed is 9"),
        (SAMPLE.replace(b'"room"', b'"wand"'), "card 1.*no kind of card"),
        (SAMPLE.replace(b'"hall"', b'"moth"'), "one card twice"),
        (SAMPLE.replace(b"UklGRgQ", b"UklGRgU"), "damaged picture"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_card_file_leaves_the_library_untouched(library, data, reason):
    with pytest.raises(Refusal, match=reason):
        import_library(library, data)
    assert library.store.revision == 0


def test_a_filled_template_becomes_prototypes_once(library):
    template = sheet_template(HERO)
    assert template.decode("utf-8-sig") == '"title","might","home","flies","text","flavour"\r\n'
    sheet = template + b'Moth,7,Tower,yes,"Flaps, twice",\nNewt,2.0,,,,Damp\n'
    moth, newt = import_sheet(library, "hero", sheet)
    assert moth.card == Hero(moth.id, "Moth", "Flaps, twice", might=7, home="tower", flies=True)
    assert newt.card == Hero(newt.id, "Newt", flavour="Damp", might=2)
    assert import_sheet(library, "hero", sheet) == []


def test_headings_may_be_the_card_makers_own_words(library):
    [moth] = import_sheet(library, "hero", "Strength\tName\n4\tMoth")
    assert (moth.card.title, moth.card.might) == ("Moth", 4)


@pytest.mark.parametrize(
    ("sheet", "reason"),
    [
        ("title,might\nMoth,1\nNewt,12", "row 3.*most allowed is 9"),
        ("title,might\nMoth,1\nNewt,lots", "row 3.*not a number"),
        ("title,might\nMoth,1.000", "row 2.*not a number"),
        ("title,might\nMoth,1.5", "row 2.*whole number"),
        ("title,might\nMoth,", "row 2.*“might” is empty"),
        ("title,might\n,3", "row 2.*“title” is missing"),
        ("title,might,home\nMoth,1,moon", "row 2.*“moon”. The choices are: cave, tower"),
        ("title,might,flies\nMoth,9,yes", "row 2.*cannot fly"),
        ("title,mihgt,text\nMoth,1,Flaps", "no “might” column"),
        ("Moth,1\ntitle,might\nNewt,2", "Row 1 is above the headings"),
        ("Dear parents", "no row of headings"),
        ("title,might", "no cards"),
    ],
)
def test_a_bad_sheet_adds_nothing_and_says_where_and_why(library, sheet, reason):
    with pytest.raises(Refusal, match=reason):
        import_sheet(library, "hero", sheet)
    assert library.search().total == 0


def win_the_hall(library, owner, day, playing):
    signed = replace(library.get("hall"), signatures=(owner[0],))
    signed = library.record(signed, Event(18e8 + day * 86400, "signed", "", playing))
    library.record(replace(signed, owner=owner), Event(18e8 + day * 86400, "won", owner, playing))


def test_a_prototype_won_in_two_libraries_gives_the_second_winner_a_copy(library, laptop):
    win_the_hall(library, "asha", 1, "one game")
    win_the_hall(laptop, "ben", 2, "another")
    files = [export_library(library), export_library(laptop)]
    assert swap(library, laptop) == (1, 0, 1)
    halls = {hall.owner: hall for hall in library.holdings("room")}
    assert (halls["asha"].signatures, halls["ben"].signatures) == (("a",), ("b",))
    assert halls["asha"].id == "hall"
    for each in (library, laptop):
        revision = each.store.revision
        for file in (*files, export_library(library), SAMPLE):
            assert import_library(each, file)[:2] == (0, 0)
        assert each.store.revision == revision


def test_one_game_finished_in_two_libraries_has_one_trophy(library, laptop):
    win_the_hall(library, "asha", 1, "one game")
    win_the_hall(laptop, "asha", 2, "one game")
    swap(library, laptop)
    assert library.search("room").total == 1


def test_an_import_gives_a_deleted_owner_their_cards_back(library):
    import_library(library, SAMPLE)
    library.delete_owner("ben")
    assert library.get("moth").owner == ""
    import_library(library, SAMPLE)
    assert library.get("moth").owner == "ben"
