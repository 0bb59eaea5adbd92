"""Ceremonies written out by hand, against a library that may have moved on."""

import pytest
from msgspec.structs import replace

from tablegames.cards import export_library, import_library
from tablegames.dubious import collection, state
from tablegames.dubious.cards import DubiousCard
from tablegames.dubious.collection_changes import keep
from tablegames.dubious.content import starters
from tablegames.storage.store import Store


class Game:
    """Asha, with one signed card, beats Ben to a prototype. Ben judges."""

    def __init__(self, library, guests=()):
        self.library = library
        self.asha, self.ben = library.add_owner("Asha", "A"), library.add_owner("Ben", "B")
        moth = library.add("dubious", DubiousCard("x", "Moth"), maker=self.asha.id)
        library.put(replace(moth, signatures=("A",)))
        self.moth = moth.card
        self.cup = library.add("dubious", DubiousCard("x", "Cup"), maker=self.ben.id).card
        owners = {"s1": self.asha, "s2": self.ben}
        entrants = [collection.entrant(library, s, owners[s]) for s in owners if s not in guests]
        self.setup = state.DubiousSetup(("s1", "s2"), tuple(entrants), self.cup)

    def end(self, playing="first", library=None, *, punish=False, lose=False, win=False):
        starter = starters()[0]
        transfers = [state.Transfer(self.moth, "s1", "", "s2", "")] * lose
        transfers += [state.Transfer(starter, "s2", "", "s1", "")] * win
        outcome = state.Result(
            winner="s1",
            won_by="points",
            judge="s2",
            rounds=5,
            vp={},
            decks={},
            dealt=(state.Holding(starter, "s2", ""),),
            punished=state.Holding(self.moth, "s1", "") if punish else None,
            ripped=False,
            trophy=state.Holding(self.cup, "s1", ""),
            signatures=(state.Signature("s1", "", "A"), state.Signature("s2", "", "B")),
            transfers=tuple(transfers),
        )
        return keep((library or self.library).store, self.setup, outcome, playing)

    def titles(self, owner):
        cards = collection.entrant(self.library, "s1", owner).cards
        return sorted(signed.card.title for signed in cards)


@pytest.fixture
def library(data_dir):
    return collection.library_in(Store(data_dir))


def test_d3_d16_d17_the_ceremony_reaches_both_collections(library):
    game = Game(library)
    game.end(punish=True, lose=True, win=True)
    assert game.titles(game.asha) == sorted(["Cup", starters()[0].title])
    assert game.titles(game.ben) == ["Moth"]
    cup, moth = library.get(game.cup.id), library.get(game.moth.id)
    assert (cup.signatures, cup.star, cup.maker) == (("A", "B"), False, game.ben.id)
    assert [event.what for event in moth.history] == ["made", "punished", "won"]


def test_a_guest_can_lose_a_card_but_cannot_take_or_punish_one(library):
    game = Game(library, guests=["s2"])
    assert "its owner keeps it" in game.end(punish=True, lose=True, win=True)
    assert game.titles(game.asha) == sorted(["Cup", "Moth", starters()[0].title])
    assert not library.get(game.moth.id).star


def test_a_guest_who_wins_leaves_the_trophy_a_prototype(library):
    game = Game(library, guests=["s1"])
    game.end()
    assert collection.prototypes(library) == [game.cup]


def test_guests_alone_change_nothing(library):
    game = Game(library, guests=["s1", "s2"])
    revision = library.store.revision
    assert (game.end(win=True), library.store.revision) == ("", revision)


def test_two_tables_share_a_trophy_by_copy_and_cannot_both_win_one_card(library):
    game = Game(library)
    game.end(lose=True)
    notice = game.end("second", lose=True)
    assert "has a copy" in notice
    assert "“Moth” had left its collection" in notice
    assert game.titles(game.asha) == ["Cup", "Cup"]
    assert library.search(words="moth", owner=game.ben.id).total == 1


def test_d15_punishments_at_two_tables_rip_a_card(library):
    game = Game(library)
    game.end(punish=True)
    assert "ripped up" in game.end("second", punish=True)
    assert "Moth" not in game.titles(game.asha)


def test_what_was_deleted_during_the_game_stays_deleted(library):
    game = Game(library)
    library.delete(game.cup.id)
    library.delete(game.moth.id)
    game.end(punish=True, lose=True)
    assert [holding.card.title for holding in library.holdings()] == [starters()[0].title]


def test_an_imported_library_knows_which_games_it_has_seen(library, tmp_path):
    game = Game(library)
    game.end(punish=True)
    laptop = collection.library_in(Store(tmp_path / "laptop"))
    import_library(laptop, export_library(library))
    assert game.end(library=laptop, punish=True) == ""
    assert not laptop.get(game.moth.id).ripped
