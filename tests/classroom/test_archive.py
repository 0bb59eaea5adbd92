import csv
import io
import json
import re
import time
import zipfile
from pathlib import Path

import pytest

from tablegames.classroom.archive import MANIFEST
from tablegames.classroom.zip_files import MAX_UNPACKED_BYTES
from tablegames.engine import Refusal
from tablegames.storage.saves import write_save
from tablegames.storage.table import MAX_DRAFT_BYTES
from tablegames_widgets import site
from tablegames_widgets.classroom import archive
from tablegames_widgets.classroom.archive import download_everything, restore
from tablegames_widgets.classroom.paper import printout
from tablegames_widgets.web import wording
from tests.classroom.classes import class_of
from tests.widgets.phones import Phone

SAMPLE = Path(__file__).with_name("class_file_v1")
FIRST_SAVE = "games/ward-table-01-game-1/save.json"


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as file:
        return {name: file.read(name) for name in file.namelist()}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as file:
        for name, contents in files.items():
            file.writestr(name, contents)
    return data.getvalue()


def files_of(classroom):
    return unzipped(download_everything(classroom).data)


def results_of(classroom):
    return list(csv.DictReader(io.StringIO(files_of(classroom)["results.csv"].decode("utf-8-sig"))))


def contents(classroom):
    """All that should survive, with table ids as their places in the class."""
    places = ["", *classroom.register.tables]
    store = classroom.store
    return (
        classroom.register.name,
        [(p.id, p.name, places.index(p.table), p.seat) for p in classroom.register.pupils],
        [
            len(classroom.games_at(t))
            for t in classroom.register.earlier + classroom.register.tables
        ],
        [
            (write_save(t.save()), t.conditions.paused, t.draft("s1"))
            for t in classroom.every_game()
        ],
        {
            k.partition("/")[2]: store.get("work", k, object)
            for k in store.keys("work", classroom.id)
        },
    )


@pytest.fixture
def classroom():
    classroom = class_of("ward", tables=2, seats=3, unfinished=1)
    finished, unfinished = classroom.tables().values()
    site.tables().play_again(finished)
    unfinished.keep_draft("s1", {"ideas": 2})
    unfinished.pause(True)
    classroom.store.put("work", f"{classroom.id}/poll/answers", {"yes": 3})
    return classroom


def test_a_class_comes_back_whole_on_a_new_server(classroom, tmp_path, monkeypatch):
    Phone(classroom.register.code, "Ada")
    classroom.change(locked=True)
    before, data = contents(classroom), download_everything(classroom).data
    monkeypatch.setenv("TABLEGAMES_DATA_DIR", str(tmp_path / "new"))

    back = restore(data)

    assert contents(back) == before
    assert {table.conditions.classroom for table in back.every_game()} == {back.id}
    pupil = Phone(back.register.code, "Ada").pupil
    assert (pupil.id, pupil.seat) == (classroom.register.pupils[0].id, "s1")


def test_games_from_before_the_class_was_split_again_come_back(classroom):
    classroom.lay([])
    assert "earlier-games/ward-table-01-game-2/save.json" in files_of(classroom)
    assert contents(restore(download_everything(classroom).data)) == contents(classroom)


def test_a_game_cut_off_by_an_undo_is_kept_among_the_earlier_games(classroom):
    first, second, _ = classroom.every_game()
    seat = second.match.waiting.seats[0]
    second.play(seat, second.match.bot_move(seat, "random"), second.at)
    first.undo(first.at)
    files = files_of(classroom)
    assert files["earlier-games/ward-table-01-game-1/save.json"] == write_save(second.save())
    assert restore(zipped(files)).every_game()[0].match.log == second.match.log


def test_a_game_cut_off_before_anybody_moved_is_left_out(classroom):
    first = classroom.every_game()[0]
    first.undo(first.at)
    assert not [name for name in files_of(classroom) if "earlier" in name]


def test_no_draft_is_nested_so_deeply_that_the_class_cannot_come_back(classroom):
    phone = Phone(classroom.register.code, "Ada")
    assert phone.do("draft", x=json.loads("[" * 30 + "]" * 30)) is None
    assert "nested too deeply" in phone.do("draft", x=json.loads("[" * 31 + "]" * 31))
    assert contents(restore(download_everything(classroom).data)) == contents(classroom)


def test_a_download_cut_short_anywhere_says_so():
    data = download_everything(site.classrooms().start("9B")).data
    for length in range(1, len(data)):
        with pytest.raises(Refusal, match="cut short"):
            restore(data[:length])


def test_a_safety_pause_is_kept_but_a_pause_of_the_whole_class_is_not(classroom):
    time.sleep(0.02)
    classroom.change(paused_at=time.time())
    time.sleep(0.02)
    next(iter(classroom.tables().values())).pause(True)
    back = restore(download_everything(classroom).data)
    assert [table.conditions.paused for table in back.tables().values()] == [False, True]
    assert back.register.paused_at is None


def test_a_copy_beside_its_original_shares_nothing(classroom):
    phone = Phone(classroom.register.code, "Ada")
    before = contents(classroom)
    copy = restore(download_everything(classroom).data)
    assert copy.register.code != classroom.register.code
    site.classrooms().delete(copy)
    assert contents(classroom) == before
    assert phone.pupil.name == "Ada"


def test_the_file_holds_no_way_into_the_class(classroom):
    phone = Phone(classroom.register.code, "Ada")
    everything = b"".join(files_of(classroom).values()).decode()
    assert phone.device not in everything
    assert classroom.register.code not in everything


@pytest.mark.parametrize("slash", ["/", "\\"])
def test_it_can_be_unpacked_and_zipped_again_inside_a_folder(classroom, slash):
    files = {f"Année 9/{n}".replace("/", slash): d for n, d in files_of(classroom).items()}
    files[f"__MACOSX/Année 9/._{MANIFEST}"] = b"\0"
    assert contents(restore(zipped(files))) == contents(classroom)


def test_version_1_still_opens():
    files = {
        path.relative_to(SAMPLE).as_posix(): path.read_bytes() for path in SAMPLE.rglob("*.json")
    }
    classroom = restore(zipped(files))
    (table,) = classroom.tables().values()
    assert [pupil.name for pupil in classroom.register.pupils] == ["Ada", "Benedict"]
    assert table.match.waiting.step == "Turn 1 of 5"
    assert b"black + red: destroy red" in files_of(classroom)["handout/handout-results.csv"]


def test_version_2_opens_with_who_played_and_who_plays_next():
    folder = SAMPLE.with_name("class_file_v2")
    classroom = restore(
        zipped({p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*.json")})
    )
    classroom.rename(classroom.register.pupils[0].id, "Bea")
    assert [row["pupils"] for row in results_of(classroom)] == ["Zoë", "Bea", "Cy"]
    following = site.tables().play_again(*classroom.every_game())
    assert [seat.name for seat in following.seats] == ["Late", "Bea", "Cy"]


def edited(files, change):
    manifest = json.loads(files[MANIFEST])
    change(manifest)
    return zipped(files | {MANIFEST: json.dumps(manifest)})


def overfill_the_last_draft(manifest):
    list(manifest["runs"].values())[-1][0]["drafts"] = {"s1": {"x": "x" * MAX_DRAFT_BYTES}}


def with_a_huge_save(files):
    data = io.BytesIO(zipped({path: each for path, each in files.items() if path != FIRST_SAVE}))
    with zipfile.ZipFile(data, "a") as file:
        file.writestr(FIRST_SAVE, files[FIRST_SAVE])
        file.getinfo(FIRST_SAVE).file_size = MAX_UNPACKED_BYTES
    return data.getvalue()


BAD_FILES = {
    "empty": lambda files: b"",
    "not a class file. Choose": lambda files: files[FIRST_SAVE],
    "cut short": lambda files: zipped(files)[:-200],
    "has no tablegames-class.json": lambda files: zipped({"essay.txt": "Once"}),
    "2 classes": lambda files: zipped({f"{d}/{n}": files[n] for d in "ab" for n in files}),
    "is missing": lambda files: zipped({n: files[n] for n in files if n != FIRST_SAVE}),
    "game-1/save.json” in this": lambda files: zipped(
        files | {FIRST_SAVE: files[FIRST_SAVE][:999]}
    ),
    "is damaged in": lambda files: zipped(files, zipfile.ZIP_STORED).replace(b"Year 9", b"Year 8"),
    "at most 200 MB": with_a_huge_save,
    "unusual way": lambda files: zipped(files, zipfile.ZIP_BZIP2),
    "newer tablegames": lambda files: edited(files, lambda m: m.update(version=3)),
    "not those of its games": lambda files: edited(files, lambda m: m["runs"].popitem()),
    "seat of “Ada”": lambda f: edited(f, lambda m: m["register"]["pupils"][0].update(seat="s9")),
    "A draft can hold": lambda files: edited(files, overfill_the_last_draft),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_refused_by_name_and_leaves_nothing_behind(classroom, cause):
    data, revision = BAD_FILES[cause](files_of(classroom)), classroom.store.revision
    with pytest.raises(Refusal, match=cause):
        restore(data)
    assert classroom.store.revision == revision
    assert site.classrooms().all() == [classroom]


def test_results_have_a_row_for_each_seat_of_each_game(classroom):
    rows = results_of(classroom)
    assert [(row["table"], row["game number"]) for row in rows] == (
        [("1", "1")] * 3 + [("1", "2")] * 3 + [("2", "1")] * 3
    )
    assert [row["pupils"] for row in rows[:3]] == ["Ada", "Benedict", "Chidi"]
    assert [row["role"] for row in rows[:3]] == ["patient", "doctor", "doctor"]
    assert {row["outcome"] for row in rows[3:]} == {"Unfinished"}


def test_results_name_a_whole_team_and_run_no_formula():
    classroom = class_of("leader", tables=1, seats=2)
    (table,) = classroom.tables().values()
    names = [f"Pupil number {n}" for n in range(6)]
    table.undo(table.at)
    classroom.seat({pupil.id: (table.id, "s2") for pupil in classroom.enrol(names)})
    table.redo(table.at)
    classroom.rename(classroom.register.pupils[0].id, "=1+1")
    virus, doctor = results_of(classroom)
    assert virus["pupils"] == "'=1+1"
    assert doctor["pupils"].split("; ") == ["Benedict", *names]
    lives = table.match.view().leaders[0].verdict.lives
    assert (virus["result"], doctor["result"]) == (("lost", "won") if lives else ("won", "lost"))


def test_reports_are_in_the_wording_in_force_and_a_mystery_is_not_exported():
    classroom = class_of("leader", tables=2, seats=2, unfinished=1)
    wording.use_school_wording(True)
    files = files_of(classroom)
    assert b"Testes" not in files["games/leader-table-01-game-1/leader-reports.csv"]
    assert [name for name in files if "rules" in name] == [
        "games/leader-table-01-game-1/leader-rules.txt"
    ]


def test_a_class_name_makes_a_safe_file_name():
    name = download_everything(site.classrooms().start('../9B: "Zoë"\\')).name
    assert name.startswith("tablegames-9b-zoë-2")


@pytest.mark.parametrize("limit", ["MAX_GAMES", "MAX_FILE_BYTES", "MAX_UNPACKED_BYTES"])
def test_a_class_too_big_to_restore_is_still_given_and_says_so(classroom, monkeypatch, limit):
    monkeypatch.setattr(archive, limit, 1)
    with pytest.warns(UserWarning, match="cannot be restored whole"):
        assert FIRST_SAVE in files_of(classroom)


def test_tables_keep_their_numbers_after_a_deletion_until_a_restore():
    classroom = class_of("ward", tables=3, seats=4, unfinished=3)
    site.tables().delete(classroom.register.tables[0])
    assert set(re.findall(rb"Table (\d)", printout(classroom, "ward", 0).data)) == {b"2", b"3"}
    assert {row["table"] for row in results_of(classroom)} == {"2", "3"}
    assert FIRST_SAVE not in files_of(classroom)
    restored = restore(download_everything(classroom).data)
    assert {row["table"] for row in results_of(restored)} == {"1", "2"}
