"""Walking through a game with no browser, and reading what each page shows."""

from html.parser import HTMLParser
from urllib.parse import unquote

from tablegames.engine import Match
from tablegames_widgets import site
from tablegames_widgets.pages.panel_screen import PanelScreen
from tablegames_widgets.pages.projector_screen import ProjectorScreen
from tablegames_widgets.web.visit import Visit
from tests.browser.driving import lay_table
from tests.widgets.phones import Phone

# These hold ids, addresses and geometry. Any other attribute may be shown or read out.
_UNSPOKEN = ("id", "class", "name", "value", "href", "src", "for", "data-fields", "style", "d")


class Reader(HTMLParser):
    """What a person could see or hear of a page, apart from its users' own words."""

    def __init__(self, html):
        super().__init__()
        self.tags, self._words, self._within = set(), [], ""
        self.feed(html)

    @property
    def words(self):
        return " ".join(self._words)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self._within = tag
        self._words += [unquote(value or "") for name, value in attributes if name not in _UNSPOKEN]

    def handle_endtag(self, tag):
        self._within = ""

    def handle_data(self, data):
        if self._within not in ("style", "bdi", "textarea"):
            self._words.append(data)


def drawn(screen):
    pages = []
    Visit(screen, pages.append).redraw()
    return pages[0]


class Walk:
    """A class of one table, with a phone on each seat, whose random game is known ahead."""

    def __init__(self, game, name="Ada", seed=1, **options):
        self.table = lay_table(game.name, [""] * game.usual_seats, seed, **options)
        self.classroom = site.classrooms().around(self.table)
        self.phones = [Phone(self.classroom.register.code, seat.id) for seat in self.table.seats]
        for phone in self.phones:
            self.classroom.rename(phone.pupil.id, name)
        self.rehearsal = rehearsal = Match(game, self.table.match.setup, seed)
        rehearsal.play_out("random")
        self.choices = [entry for entry in rehearsal.log if not entry.automatic]

    def stops(self, most=25):
        """Plays the game, stopping at the start, at the end and at points between."""
        for number, entry in enumerate(self.choices):
            if number % (1 + len(self.choices) // most) == 0:
                yield
            self.table.play(entry.seat, entry.move, self.table.at)
        assert self.table.match.over
        yield

    def pages(self):
        yield from (drawn(PanelScreen(self.table)), drawn(ProjectorScreen(self.table)))
        yield from (phone.page for phone in self.phones)
