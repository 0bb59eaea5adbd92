"""House rules on every game's pages, and on their way from set-up to a class's results."""

import csv
import io
import re
import zipfile
from itertools import islice
from pathlib import Path

import pytest

from tablegames.crawl import LOCATION, Location
from tablegames.engine import AUDIENCE, Refusal
from tablegames.games import GAMES
from tablegames.storage.saves import read_save, write_save
from tablegames_widgets import site
from tablegames_widgets.boards import Scene
from tablegames_widgets.classroom.archive import download_everything, restore
from tablegames_widgets.classroom.class_screen import ClassScreen
from tablegames_widgets.classroom.paper import printout
from tablegames_widgets.classroom.projecting import ClassProjectorScreen
from tablegames_widgets.classroom.summary import summary
from tablegames_widgets.house import House
from tablegames_widgets.house.rules_page import rules_text
from tablegames_widgets.house.sets import kept_sets
from tablegames_widgets.pages.setup_screen import SetupScreen, first_screen
from tablegames_widgets.registry import BOARDS
from tablegames_widgets.web import Upload
from tablegames_widgets.web.articles import article
from tests.fuzz.controls import Page
from tests.house_rules import every_rule, highest, lowest, nudged
from tests.lessons.embedded import field, in_class, plan, words
from tests.widgets.walking import Walk, drawn

FORMATS = Path(__file__).parents[1] / "formats"
SURGEON = GAMES["surgeon"]
NO_CARDS = {"jail_free_weight": 0, "miss_a_turn_weight": 0, "drugs_weight": 0}
"""They cannot go together: there would be nothing to deal."""
every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def type_in(screen, **rules):
    for name, value in rules.items():
        screen.act("house_type", {"rule": name, "house": {name: str(value)}})


def start(screen):
    button = next(each for each in Page(drawn(screen)).controls if each.action == "start")
    return screen.act("start", button.fields())


def changes_at(table):
    return table.game.changes_in(table.match.setup)


@every_game
def test_the_rules_page_has_each_rules_clause_and_follows_and_marks_its_value(game):
    designers = rules_text(game.name, House.of(game))
    assert "house-mark" not in designers
    for name, rule in game.house_rules.items():
        assert not hasattr(House, name)
        assert re.search(rf"\*\*{rule.clause}\b", designers), name
        for value in {rule.low, rule.high} - {rule.default}:
            page = rules_text(game.name, House.of(game, {name: value}))
            assert f'The designer’s is {rule.default}.">' in page, (name, value)
            assert re.sub("</?mark.*?>", "", page) != designers, name
    all_changed = rules_text(game.name, House.of(game, every_rule(game, nudged)))
    assert article(all_changed).count("<mark") == all_changed.count("<mark")


@every_game
@pytest.mark.parametrize("pick", [lowest, highest])
def test_every_page_draws_at_the_extremes_and_says_that_there_are_house_rules(game, pick):
    rules, board = every_rule(game, pick), BOARDS[game.name]
    walk = Walk(game, **rules)
    first = House.of(game, rules).changes[0]
    said = f"{first.rule.title} <mark"
    for _ in islice(walk.stops(most=len(walk.choices) // 15 + 1), 4):
        for page in walk.pages():
            assert said in page.replace("&#39;", "'")
    for number in range(len(board.papers)):
        assert said in printout(walk.classroom, game.name, number).data.decode()
    ended, names = walk.rehearsal, dict.fromkeys(walk.table.match.setup.seats, "Ada")
    for position in (len(ended.log) // 2, len(ended.log)):
        ended.position = position
        for seat, part in ((AUDIENCE, "table"), ("s1", "phone")):
            assert board.draw(part, Scene.of(ended, seat, names)).strip()
    assert board.outcomes(Scene.of(ended, AUDIENCE, names))


@every_game
def test_set_up_and_a_class_start_their_tables_by_the_rules_that_were_typed(game):
    rules = every_rule(game, nudged)
    screen = SetupScreen(BOARDS[game.name])
    type_in(screen, **rules)
    table = start(screen).screen.table
    resumed = site.tables().resume(read_save(write_save(table.save()), GAMES))
    assert changes_at(table) == changes_at(resumed) == rules

    classroom, page = at_game_step(game.name, pupils=game.usual_seats)
    type_in(page, **rules)
    start(page)
    assert {*map(str, map(changes_at, classroom.tables().values()))} == {str(rules)}


def at_game_step(game, pupils):
    classroom = site.classrooms().start("9B")
    classroom.enrol(f"Pupil {number}" for number in range(pupils))
    page = ClassScreen(classroom)
    page.act("open_step", {"step": "game"})
    page.act("game", {"name": game})
    return classroom, page


def test_a_set_is_kept_handed_to_a_class_and_named_in_its_results():
    screen = SetupScreen(BOARDS["surgeon"])
    type_in(screen, patients=2, cures_at=5)
    screen.act("house_keep", {"name": "<i>Harsh"})
    classroom, page = at_game_step("surgeon", pupils=8)
    assert "&lt;i&gt;Harsh" in drawn(page)
    page.act("house_pick", {"name": "<i>Harsh"})
    start(page)
    table = next(iter(classroom.tables().values()))
    while not table.match.over:
        seat = table.match.waiting.seats[0]
        table.play(seat, table.match.bot_move(seat, "random"), table.at)
    assert changes_at(site.tables().play_again(table)) == {"patients": 2, "cures_at": 5}
    for html in (drawn(page), drawn(ClassProjectorScreen(classroom)), summary(classroom)):
        assert "House rules Patients 2 Roll that cures 5" in words(html)

    page.act("open_step", {"step": "game"})
    page.act("game", {"name": "surgeon"})
    assert "Patients: 2; Roll that cures: 5" in drawn(page)

    data = download_everything(classroom).data
    results = zipfile.ZipFile(io.BytesIO(data)).read("results.csv").decode("utf-8-sig")
    said = {row["house rules"] for row in csv.DictReader(io.StringIO(results))}
    assert said == {"Patients: 2; Roll that cures: 5"}
    assert all(changes_at(each)["cures_at"] == 5 for each in restore(data).every_game())


@pytest.mark.parametrize("rules", [{"cures_at": 9}, {"cures_at": 4.5}, NO_CARDS])
def test_rules_that_are_refused_say_why_and_stay_as_they_were_typed(rules):
    with pytest.raises(Refusal) as reason:
        SURGEON.set_up(("s1", "s2"), {name: str(value) for name, value in rules.items()})
    screen = SetupScreen(BOARDS["surgeon"])
    type_in(screen, sentence=1, **rules)
    with pytest.raises(Refusal, match=re.escape(str(reason.value))):
        start(screen)
    page = drawn(screen)
    assert str(reason.value) in words(page)
    for name, value in (rules | {"sentence": 1}).items():
        assert field(page, f"[name='house.{name}']") == str(value)


def test_the_warning_of_too_few_cards_counts_the_players_own():
    screen = SetupScreen(BOARDS["crawl"], rules={"locations_each": 7})
    screen.act("players", {"count": 5})
    site.library().add_all(LOCATION.name, [Location("own", f"Cave {n}") for n in range(2)])
    assert "need 35, and there are only 34" in words(drawn(screen))
    site.library().add(LOCATION.name, Location("own", "Last cave"))
    assert "house-problem" not in drawn(screen)
    start(screen)
    (table,) = site.tables().recent()
    assert len(table.match.state.locations) == 35


def test_steppers_stop_at_a_rules_ends_and_each_rule_goes_back_by_itself():
    screen = SetupScreen(BOARDS["surgeon"], rules={"sentence": 1})
    for _ in range(3):
        screen.act("house_step", {"rule": "cures_at", "up": True})
        screen.act("house_step", {"rule": "sentence", "up": False})
        screen.act("house_step", {"rule": "patients", "up": True})
    assert screen.house_editor.rules() == {"patients": 28, "cures_at": 6, "sentence": 0}
    screen.act("house_type", {"rule": "cures_at"})
    assert screen.house_editor.rules() == {"patients": 28, "sentence": 0}


def test_a_refresh_of_set_up_finds_its_rules_in_the_address(monkeypatch):
    page = drawn(SetupScreen(BOARDS["surgeon"], rules={"cures_at": 5, "sentence": 0}))
    monkeypatch.setenv("QUERY_STRING", field(page, "#setup", "data-address"))
    assert first_screen("surgeon", None).house_editor.rules() == {"cures_at": 5, "sentence": 0}
    monkeypatch.setenv("QUERY_STRING", "cures_at=9")
    assert "from 2 to 6, not 9" in drawn(first_screen("surgeon", None))


def test_no_set_replaces_another_unless_it_began_as_that_one():
    screen = SetupScreen(BOARDS["surgeon"], rules={"cures_at": 5})
    screen.act("house_keep", {"name": "Harsh"})
    file = screen.act("house_download", {"name": "Harsh"})
    type_in(screen, cures_at=6)
    screen.act("house_keep", {"name": "Harsh"})
    other = SetupScreen(BOARDS["surgeon"], rules={"sentence": 9})
    with pytest.raises(Refusal, match="other rules called"):
        other.act("house_keep", {"name": "harsh"})
    for _ in range(2):
        other.house_editor.do_house_upload(Upload(file.name, file.data))
    kept = {each.name: each.rules for each in kept_sets().of(SURGEON)}
    assert kept == {"Harsh": {"cures_at": 6}, "Harsh (2)": {"cures_at": 5}}
    assert other.house_editor.rules() == {"cures_at": 5}


def test_a_browsers_copy_brings_a_set_back_but_neither_an_older_nor_a_deleted_one():
    screen, key = SetupScreen(BOARDS["surgeon"]), "surgeon/harsh"
    copy = {"text": (FORMATS / "kept-house-rules-v1.json").read_text(encoding="utf-8")}

    def compared():
        return screen.act("house_sets_compare", {"held": {key: 1798685000.5}}).value

    assert compared()["wanted"] == [key]
    screen.act("house_sets_restore", copy)
    screen.act("house_pick", {"name": "Harsh"})
    type_in(screen, sentence=1)
    screen.act("house_keep", {"name": "Harsh"})
    screen.act("house_sets_restore", copy)
    assert kept_sets().named(SURGEON, "Harsh").rules == {"cures_at": 5, "sentence": 1}
    assert list(compared()["newer"]) == [key]
    screen.act("house_forget", {"name": "Harsh"})
    assert compared() == {"newer": {}, "deleted": [key], "wanted": []}


def test_a_lessons_tables_have_its_house_rules():
    taught, ada, _ = in_class({"kind": "game", "game": "dubious", "options": {"vp_to_win": 4}})
    assert not site.library().owners()
    assert "VP to win 4" in words(ada.page)
    taught.step("s1").for_teacher(taught).act("step_lay", {})
    assert "rules/dubious?vp_to_win=4" in ada.page
    assert [changes_at(table) for table in taught.classroom.every_game()] == [{"vp_to_win": 4}]


def test_a_lesson_refuses_rules_that_cannot_go_together_and_its_editor_holds_them():
    with pytest.raises(Refusal, match=r"options.*S1"):
        plan({"kind": "game", "game": "surgeon", "options": NO_CARDS})
    saved = [plan({"kind": "game", "game": "surgeon", "options": {"dibs": True}}).steps[0]]
    editor = saved[0].editor(saved.append)
    type_in(editor, **NO_CARDS)
    assert "That cannot be kept" in editor.render()
    assert "drugs_weight" not in saved[-1].options
    type_in(editor, jail_free_weight=1)
    assert "That cannot be kept" not in editor.render()
    assert saved[-1].options == {"dibs": True, "miss_a_turn_weight": 0, "drugs_weight": 0}
