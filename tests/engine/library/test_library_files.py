import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from tablegames.engine import Refusal
from tablegames.engine.library import export_library, import_library, import_sheet, sheet_template
from tests.engine.library.heroes import HERO, WEBP, Hero, library_at

SAMPLE = Path(__file__).with_name("cards_v1.json").read_bytes()


def test_the_version_1_sample_imports_whole_and_exports_the_same(library):
    assert import_library(library, SAMPLE) == (2, 0, 0)
    moth = library.get("moth")
    assert (moth.card.might, moth.signatures, moth.star) == (7, ("▲", "●"), True)
    assert library.owner(moth.owner).name == "Ben"
    assert library.picture(moth.card.picture) == WEBP
    assert [event.what for event in moth.history] == ["made", "signed", "won", "punished"]
    assert json.loads(export_library(library)) == json.loads(SAMPLE)


def test_importing_twice_changes_nothing(library):
    import_library(library, SAMPLE)
    revision = library.store.revision
    assert import_library(library, SAMPLE) == (0, 0, 2)
    assert library.store.revision == revision


def test_of_two_copies_the_later_stays_unless_the_other_is_ripped(library, tmp_path):
    laptop = library_at(tmp_path / "laptop")
    for each in (library, laptop):
        import_library(each, SAMPLE)
    library.put(replace(library.get("moth"), ripped=True))
    laptop.veto("moth")
    laptop.veto("hall")
    assert import_library(library, export_library(laptop)) == (0, 1, 1)
    assert import_library(library, SAMPLE) == (0, 0, 2)
    assert library.get("moth").ripped
    assert library.get("hall").vetoed


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n", "not a tablegames card file"),
        (SAMPLE[:-40], "cut short"),
        (SAMPLE.replace(b'"version": 1', b'"version": 2'), "newer tablegames"),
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
        ("title,might,home\nMoth,1,moon", "row 2.*not one of the choices"),
        ("title,might,flies\nMoth,9,yes", "row 2.*cannot fly"),
        ("title,mihgt,text\nMoth,1,Flaps", "no “might” column"),
        ("Moth,1\ntitle,might\nNewt,2", "Row 1 is above the headings"),
        ("title,might\nMoth,1\nTotal,1", "row 3.*looks like a total"),
        ("Dear parents", "no row of headings"),
        ("title,might", "no cards"),
    ],
)
def test_a_bad_sheet_adds_nothing_and_says_where_and_why(library, sheet, reason):
    with pytest.raises(Refusal, match=reason):
        import_sheet(library, "hero", sheet)
    assert library.search().total == 0
