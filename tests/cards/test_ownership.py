"""Owners: tied to pupils, renamed, merged, divided and deleted, here and through files."""

import pytest

from tablegames.cards import Owner, export_library, import_library, ownership
from tablegames.cards.matching import suggest
from tablegames.engine import Refusal
from tests.cards.heroes import Hero, library_at


def with_card(library, name, title):
    owner = library.add_owner(name)
    library.add("hero", Hero("x", title), maker=owner.id)
    return owner


def titles(library, owner):
    return sorted(each.card.title for each in library.search(owner=owner.id).holdings)


def test_a_pupil_has_one_collection_whatever_it_is_called(library):
    first, second = library.add_owner("Ada", "A"), library.add_owner("Ada", "B")
    library.tie(first.id, "p1", "9B")
    library.rename_owner(first.id, " Ada  L ")
    assert library.owner_for("p1").label == "Ada L A (9B)"
    library.tie(second.id, "p1")
    assert (library.owner_for("p1").id, library.owner(first.id).pupils) == (second.id, ())
    library.delete_owner(second.id)
    assert library.owner_for("p1") is None


def test_namesakes_can_be_typed_with_their_symbols(library):
    _, second, _ = (library.add_owner(*each) for each in (("Ada", "A"), ("Ada", "B"), ("Cy", "C")))
    assert library.names_to_type() == ["Ada A", "Ada B", "Cy"]
    assert library.owner_named("ada b") == second


@pytest.mark.parametrize(
    ("names", "group", "expected"),
    [
        ({"p1": "Renamed"}, "9B", ["ours"]),
        ({"new": "ada"}, "9b", ["ours"]),
        ({"new": "Ada"}, "8C", [None]),
        ({"p1": "Ada", "new": "Ada"}, "9B", ["ours", None]),
        ({"new": "Ben"}, "8C", ["old"]),
        ({"new": "Ben", "newer": "Ben"}, "8C", [None, None]),
        ({"s1": "Ada", "s2": "Ben"}, "", [None, "old"]),
    ],
)
def test_a_tie_comes_before_a_name_and_a_name_stays_within_its_class(names, group, expected):
    owners = [
        Owner("ours", "Ada", "A", "9B", ("p1",)),
        Owner("theirs", "Ada", "B", "10A", ("p2",)),
        Owner("old", "Ben", "C"),
    ]
    found = suggest(owners, names, group).values()
    assert [each.owner and each.owner.id for each in found] == expected


def test_a_merge_takes_cards_pupils_and_ids_and_no_file_undoes_it(library, tmp_path):
    ada, adda = with_card(library, "Ada", "Moth"), with_card(library, "Adda", "Newt")
    library.tie(adda.id, "p1", "9B")
    before = export_library(library)
    kept = ownership.merge(library, ada.id, [ada.id, adda.id])
    assert library.owner(adda.id) == library.owner_for("p1") == kept
    laptop = library_at(tmp_path / "laptop")
    import_library(laptop, before)
    import_library(laptop, export_library(library))
    assert import_library(library, before) == (0, 0, 2)
    for each in (library, laptop):
        assert each.owners() == [kept]
        assert titles(each, ada) == ["Moth", "Newt"]
        assert each.search(maker=ada.id).total == 2


def test_merges_in_opposite_directions_lose_no_card(library, tmp_path):
    ada, adda = with_card(library, "Ada", "Moth"), with_card(library, "Adda", "Newt")
    laptop = library_at(tmp_path / "laptop")
    import_library(laptop, export_library(library))
    ownership.merge(library, ada.id, [adda.id])
    ownership.merge(laptop, adda.id, [ada.id])
    import_library(library, export_library(laptop))
    assert [owner.id for owner in library.owners()] == [ada.id]
    assert titles(library, ada) == ["Moth", "Newt"]


def test_a_shared_collection_is_divided_and_no_file_undoes_it(library):
    ada = with_card(library, "Ada", "Moth")
    newt, before = library.add("hero", Hero("x", "Newt"), maker=ada.id), export_library(library)
    other = ownership.divide(library, ada.id, [newt.id])
    with pytest.raises(Refusal, match="has left"):
        ownership.divide(library, ada.id, [newt.id])
    import_library(library, before)
    assert (titles(library, ada), titles(library, other)) == (["Moth"], ["Newt"])
    assert len(library.owners()) == 2


def test_a_full_library_names_the_remedy_and_it_works(library, data_dir, monkeypatch):
    monkeypatch.setattr("tablegames.cards.owners.MAX_OWNERS", 2)
    old, kept = with_card(library, "Zebedee", "Quagga"), with_card(library, "Ada", "Moth")
    with pytest.raises(Refusal, match="delete old collections under Owners"):
        library.add_owner("Ben")
    ownership.delete(library, [old.id], with_cards=True)
    library.add_owner("Ben")
    assert [each.owner for each in library.holdings()] == [kept.id]
    for gone in (b"Zebedee", b"Quagga"):
        assert not any(gone in file.read_bytes() for file in data_dir.iterdir())


def test_5_000_owners_each_have_a_symbol_of_their_own(library):
    library.admit(Owner(f"o{number}", "Pupil", "✚") for number in range(5000))
    library.add_owner("Ada")
    assert len({owner.symbol for owner in library.owners()}) == 5001
