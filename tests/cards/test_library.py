import pytest
from msgspec.structs import replace

from tablegames.engine import Refusal
from tests.cards.heroes import WEBP, Hero, Room, library_at


def titles(page):
    return [holding.card.title for holding in page.holdings]


def test_a_card_and_its_history_last_across_a_restart(library, data_dir):
    asha = library.add_owner("Asha")
    made = library.add("hero", Hero("x", "Moth"), maker=asha.id)
    library.edit(made.id, Hero("y", "Moth", might=7))
    library.veto(made.id)
    library.veto(made.id)
    found = library_at(data_dir).get(made.id)
    assert found.card == Hero(made.id, "Moth", might=7)
    assert (found.maker, found.owner, found.vetoed) == (asha.id, asha.id, True)
    assert [event.told("Asha") for event in found.history] == ["Made by Asha", "Edited", "Vetoed"]


def test_d2_only_a_prototype_can_be_edited(library):
    made = library.add("hero", Hero("x", "Moth"))
    library.put(replace(made, signatures=("▲",)))
    with pytest.raises(Refusal, match="signed card cannot be changed"):
        library.edit(made.id, Hero("x", "Better moth"))


@pytest.mark.parametrize(
    ("kind", "card", "reason"),
    [
        ("hero", Hero("x", "Moth", might=10), "the most allowed is 9"),
        ("hero", Hero("x", "Moth", might=9, flies=True), "cannot fly"),
        ("hero", Hero("x", "  "), "title”, some words are needed"),
        ("hero", Hero("x", "\ud83d"), "broken text"),
        ("wand", Hero("x", "Moth"), "no kind of card called “wand”"),
    ],
)
def test_a_bad_card_is_refused(library, kind, card, reason):
    with pytest.raises(Refusal, match=reason):
        library.add(kind, card)
    assert library.search().total == 0


def test_search_by_kind_words_owner_and_veto(library):
    asha = library.add_owner("Asha")
    library.add("hero", Hero("x", "Café moth", flavour="100% wool"), maker=asha.id)
    newt = library.add("hero", Hero("x", "Newt", text="Eats a moth"))
    library.add("room", Room("x", "Moth hall"))
    library.veto(newt.id)
    assert titles(library.search("hero", "MOTH")) == ["Newt", "Café moth"]
    assert titles(library.search(words="wool cafe")) == ["Café moth"]
    assert titles(library.search(words="%")) == ["Café moth"]
    assert titles(library.search(owner=asha.id)) == ["Café moth"]
    assert titles(library.search("hero", vetoed=False)) == ["Café moth"]


def test_a_page_decodes_its_own_cards_alone_and_a_veto_moves_none(library):
    made = [library.add("hero", Hero("x", str(number))) for number in range(5)]
    library.veto(made[1].id)
    library.store.put("card", made[4].id, "unreadable")
    assert titles(library.search("hero", page=2, size=2)) == ["2", "1"]
    last = library.search("hero", page=99, size=2)
    assert (titles(last), last.number, last.pages, last.total) == (["0"], 3, 3, 5)


def test_a_picture_goes_with_the_last_card_that_has_it(library):
    picture = library.put_picture(WEBP)
    first, second = (library.add("hero", Hero("x", title, picture=picture)) for title in "AB")
    library.delete(first.id)
    assert library.picture(picture) == WEBP
    library.edit(second.id, Hero("x", "B"))
    assert library.picture(picture) is None


def test_namesakes_have_symbols_of_their_own_and_are_never_guessed_between(library):
    first = library.owner_named("Sam")
    assert library.owner_named(" sam ") == first
    second = library.add_owner("Sam")
    assert first.symbol != second.symbol
    with pytest.raises(Refusal, match="More than one"):
        library.owner_named("Sam")


def test_deleting_an_owner_leaves_their_name_in_no_file(library, data_dir):
    owner = library.add_owner("Zebedee")
    library.add("hero", Hero("x", "Moth"), maker=owner.id)
    library.delete_owner(owner.id)
    assert library.search().total == library.search(owner="").total == 1
    assert not any(b"Zebedee" in file.read_bytes() for file in data_dir.iterdir())


def test_a_full_library_says_so(library, monkeypatch):
    monkeypatch.setattr("tablegames.cards.library.MAX_CARDS", 1)
    library.veto(library.add("hero", Hero("x", "Moth")).id)
    with pytest.raises(Refusal, match="at most 1 cards"):
        library.add("hero", Hero("x", "Newt"))
