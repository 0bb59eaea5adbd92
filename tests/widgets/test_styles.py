"""A game's styles reach all that the game draws, and nothing else."""

import re
from functools import cache

import pytest
from bs4 import BeautifulSoup

from tablegames.dubious.balance import playtest
from tablegames.dubious.content import starters
from tablegames.engine import AUDIENCE
from tablegames.games import GAMES
from tablegames.leader.experiments import Location, experiment
from tablegames_widgets.boards import Scene
from tablegames_widgets.cards.maker_screen import MakerScreen
from tablegames_widgets.classroom.class_screen import ClassScreen
from tablegames_widgets.classroom.paper import printout
from tablegames_widgets.classroom.projecting import ClassProjectorScreen
from tablegames_widgets.dubious.balance import balance_lab
from tablegames_widgets.dubious.playtest.screen import draw
from tablegames_widgets.leader.experiments import rerun_page
from tablegames_widgets.leader.findings.drawing import draw as draw_finding
from tablegames_widgets.leader.lab import Lab
from tablegames_widgets.pages.setup_screen import SetupScreen
from tablegames_widgets.registry import BOARDS
from tablegames_widgets.surgeon.lab import strategy_lab
from tablegames_widgets.web import assets
from tablegames_widgets.web.scoping import scoped
from tests.widgets.hosts import send
from tests.widgets.walking import Walk, drawn

IN_PIG = ":where(.game-pig, .game-pig *)"


def sheets_of(game):
    return sorted((assets.PACKAGE / game).rglob("*.css"))


def classes_in(sheets):
    css = "".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
    return set(re.findall(r"\.([a-z][\w-]*)(?=[^{};/]*\{)", css))


@cache
def own_classes(game):
    """Those that the game alone styles. Its emblem, which any page may show, needs none."""
    shared = set(assets.PACKAGE.rglob("*.css")).difference(*map(sheets_of, GAMES))
    emblem = (assets.PACKAGE / game / "emblem.svg").read_text(encoding="utf-8")
    in_emblem = set(re.findall(r'class="(.*?)"', emblem))
    return classes_in(sheets_of(game)) - classes_in(shared) - in_emblem


def assert_styled(game, pages):
    styled = set()
    for page in pages:
        soup = BeautifulSoup(page, "html.parser")
        for marked in soup.select(f".game-{game}"):
            for element in [marked, *marked.find_all()]:
                styled.update(element.attrs.pop("class", ()))
        outside = {name for element in soup.select("[class]") for name in element["class"]}
        assert outside & own_classes(game) == set()
        assert (styled | outside) & {f"game-{other}" for other in GAMES} <= {f"game-{game}"}
    assert styled & own_classes(game)


def pages_of(board, stops=2):
    walk = Walk(board.game)
    yield drawn(SetupScreen(board))
    teacher = ClassScreen(walk.classroom)
    teacher.do_open_step("game")
    teacher.act("game", {"name": board.game.name})
    yield drawn(teacher)
    teacher.do_class_sees("game")
    for _ in walk.stops(most=stops):
        yield from walk.pages()
        yield drawn(ClassProjectorScreen(walk.classroom))
    for activity in board.activities:
        yield drawn(activity.for_teacher(walk.classroom))
        yield drawn(activity.for_projector(walk.classroom))
        yield drawn(activity.for_pupil(walk.classroom, walk.phones[0].pupil.id))
    files = [export.make(Scene.at(walk.table, AUDIENCE)) for export in board.exports]
    files += [printout(walk.classroom, board.game.name, n) for n in range(len(board.papers))]
    yield from (file.data.decode() for file in files if file.name.endswith(".html"))


def finished_lab():
    lab = Lab(runs=3)
    send(lab, "run")
    lab.screen.bench.result()
    lab.redraw()
    return lab.html


def card_with_a_block():
    maker = MakerScreen("dubious")
    maker.do_arrange(maker.draft.id, {"title": "Goo", "_layout": "0"}, "add")
    return drawn(maker)


LABS = {
    "leader lab": finished_lab,
    "leader reruns": lambda: rerun_page().html,
    "leader result": lambda: draw_finding(experiment(Location.preset("duel"), runs=5)),
    "surgeon lab": lambda: strategy_lab().html,
    "dubious lab": lambda: balance_lab().html,
    "dubious result": lambda: draw(playtest(starters()[0], games=2), alone=True),
    "dubious card": card_with_a_block,
}


@pytest.mark.parametrize("game", BOARDS)
def test_a_games_pages_and_papers_bear_its_mark(game):
    assert_styled(game, pages_of(BOARDS[game]))


@pytest.mark.parametrize("name", LABS)
def test_a_games_labs_and_results_bear_its_mark(name):
    assert_styled(name.split()[0], [LABS[name]()])


@pytest.mark.parametrize("game", BOARDS)
def test_every_rule_of_a_game_is_served_and_asks_for_its_mark(game):
    css = assets.styles(sheets_of(game))
    assert css in assets.stylesheet()
    rules = [rule.strip() for rule in re.findall(r"([^{};]+)\{", css)]
    colour = f'.game-{game},\n[data-words="{game}"]'  # A game need not have one of its own.
    rules = [rule for rule in rules if rule != colour]
    unmarked = [rule for rule in rules if f".game-{game} *)" not in rule]
    assert [rule for rule in unmarked if not re.match(r"@|from$|to$|\d", rule)] == []
    assert not any(re.search(r"(^|, ):root\S*(,|$)", rule) for rule in rules), "It bears no mark."


def contrast(*colours):
    """WCAG 2's ratio between two colours, each given as three bytes."""

    def luminance(colour):
        linear = [c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


def test_every_band_bears_white_words_on_a_dim_projector():
    white = bytes.fromhex("ffffff")
    assert contrast(white, bytes.fromhex("767676")) == pytest.approx(4.54, abs=0.01)
    bands = re.findall(r"--tg-band: #(\w{6});", assets.stylesheet())
    assert len(bands) > len(GAMES)
    assert [band for band in bands if contrast(white, bytes.fromhex(band)) < 6] == []


def test_every_animation_is_defined_once():
    css = assets.stylesheet()
    used = set(re.findall(r"animation(?:-name)?: ([\w-]+)", css)) - {"none"}
    assert sorted(re.findall(r"@keyframes (\S+)", css)) == sorted(used)


@pytest.mark.parametrize(
    ("written", "served"),
    [
        (".a > b, .c { top: 0 }", ".a > b§, .c§ { top: 0 }"),
        (":is(a, :not(b, c)) d{}", ":is(a, :not(b, c)) d§ {}"),
        ('a[b="},;"] { content: "/* x { */"; }', 'a[b="},;"]§ { content: "/* x { */"; }'),
        ("a:hover::after, a:before, a ::marker {}", "a:hover§::after, a§:before, a §::marker {}"),
        ("/* It's a, b { */a {}", "a§ {}"),
        ("@media print, (hover) { tr, top {} }", "@media print, (hover) { tr§, top§ {} }"),
        (
            ".hop { animation: 1s hop, shared-hop 2s } @keyframes hop { from, 5.5% {} to {} }",
            ".hop§ { animation: 1s pig-hop, shared-hop 2s } "
            "@keyframes pig-hop { from, 5.5% {} to {} }",
        ),
    ],
)
def test_selectors_and_keyframes_are_scoped_and_nothing_else_changes(written, served):
    assert scoped(written, "pig") == served.replace("§", IN_PIG)
