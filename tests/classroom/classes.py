"""Classes whose games bots have played."""

from tablegames.engine import Match, seat_ids
from tablegames.games import GAMES
from tablegames.storage.saves import Save
from tablegames.storage.seats import seats_named
from tablegames_widgets import site

NAMES = ("Ada", "Benedict", "Chidi", "Dara", "Eleni", "Farouk", "Grace", "Hana", "Ivo")


def class_of(game_name, tables, seats, unfinished=0, name="Year 9"):
    """The last few tables have not made a move."""
    game, laid = GAMES[game_name], []
    for seed in range(tables):
        match = Match(game, game.read_setup({"seats": seat_ids(seats)}), seed)
        match.settle()
        if seed < tables - unfinished:
            match.play_out(next(iter(game.bots)))
        laid.append(site.tables().resume(Save(match, seats_named([""] * seats))))
    classroom = site.classrooms().start(name)
    classroom.lay(laid)
    places = [(table.id, seat) for table in laid for seat in seat_ids(seats)]
    pupils = classroom.enrol(NAMES[n % len(NAMES)] for n in range(len(places)))
    classroom.seat({pupil.id: place for pupil, place in zip(pupils, places, strict=True)})
    return classroom
