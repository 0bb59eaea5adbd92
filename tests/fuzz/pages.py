"""Every page that shows a table or a class, each of which must still draw."""

from tablegames.games import GAMES
from tablegames.storage.saves import read_save, write_save
from tablegames_widgets import site
from tablegames_widgets.boards import Scene
from tablegames_widgets.classroom.archive import download_everything
from tablegames_widgets.classroom.class_screen import STEPS, ClassScreen
from tablegames_widgets.classroom.projecting import ClassProjectorScreen
from tablegames_widgets.classroom.summary import summary
from tablegames_widgets.pages.panel_screen import PanelScreen
from tablegames_widgets.pages.projector_screen import ProjectorScreen
from tablegames_widgets.phones.phone_screen import PhoneScreen
from tablegames_widgets.registry import BOARDS
from tests.fuzz.oracles import check_page, draw

MOVES_ONWARD = 12


def check_table(table):
    """It saves and loads, it draws for everybody, and bots can carry on from it."""
    match, again = table.match, read_save(write_save(table.save()), GAMES).match
    assert (again.log, again.state) == (match.log[: match.position], match.state)
    draw(PanelScreen(table), ProjectorScreen(table))
    for seat in table.seats:
        scene = Scene.at(table, seat.id)
        check_page("".join(BOARDS[table.game.name].draw_all(("phone", "seat"), scene)))
    for _ in range(MOVES_ONWARD):
        again.settle()
        for seat in again.waiting.seats[:1]:
            again.play(seat, again.bot_move(seat, table.game.best_bot))


def check_class(classroom):
    """Its pages draw, and it can be downloaded."""
    teacher = ClassScreen(classroom)
    for step in STEPS:
        teacher.do_open_step(step)
        draw(teacher)
    draw(ClassProjectorScreen(classroom))
    check_page(summary(classroom))
    return download_everything(classroom).data


def phone_of(classroom, pupil):
    site.classrooms().join(classroom.register.code, f"phone of {pupil.id}", pupil_id=pupil.id)
    return PhoneScreen(f"phone of {pupil.id}", "here")
