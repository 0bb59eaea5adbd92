"""Names that a board has no room for. No server is needed."""

from tablegames.engine import seat_ids
from tablegames.games import GAMES
from tablegames.storage.seats import seats_named
from tablegames_widgets import site
from tablegames_widgets.pages.projector_screen import ProjectorScreen
from tablegames_widgets.web import assets, render

ENDINGS = ("Red", "Blue", "1", "12")
SHOW = 'new Host(document.querySelector(".tg"), () => {});'


def test_teams_whose_names_begin_alike_keep_their_endings(visit):
    game, names = GAMES["surgeon"], [f"Year 9 Science Table {ending}" for ending in ENDINGS]
    table = site.tables().start(game, game.setup(seat_ids(5)), seats_named([*names, "Ada"]))
    page = visit("about:blank")
    page.set_content(
        f"<!doctype html><style>{assets.stylesheet()}</style><body class=tg-page>"
        f"{render('web/frame.html')}<script type=module>{assets.script('plain')}{SHOW}</script>"
    )
    for _ in range(2):  # A redraw starts from the whole names again.
        html = str(ProjectorScreen(table).render())
        page.evaluate("html => document.querySelector('.tg').tablegames.show(html)", html)
        lanes = page.locator(".surgeon-name bdi")
        assert lanes.all_text_contents() == [*names, "Ada"]
        *shown, ada = lanes.evaluate_all("all => all.map(name => name.dataset.short)")
        assert [short.partition("…")[2] for short in shown] == list(ENDINGS)
        assert all(short.startswith("Year") for short in shown)
        assert ada is None
        boxes = page.locator(".surgeon-name > *")
        assert boxes.evaluate_all("all => all.every(box => box.scrollWidth <= box.clientWidth)")
