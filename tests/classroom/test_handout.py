import csv
import io
import json

import pytest

from tablegames.classroom.archive import MANIFEST
from tablegames.engine import Refusal
from tablegames.leader import Rules
from tablegames_widgets import site
from tablegames_widgets.classroom.archive import download_everything, restore
from tablegames_widgets.leader.handout import ACTIVITY
from tablegames_widgets.web import Upload
from tests.classroom.test_archive import files_of, zipped
from tests.widgets.phones import Phone

# One cell each, so the first death decides it: the virus wins 1 time in 4.
DUEL = "black + red -> destroy black 30%\nblack + red -> destroy red 10%\n"
START = {"black": 1, "red": 1}
KILL_RED = {"first": "black", "second": "red", "effect": "destroy", "colour": "red"}


@pytest.fixture
def classroom():
    classroom = site.classrooms().start("Year 9")
    classroom.change(activity=ACTIVITY.name)
    return classroom


@pytest.fixture
def teacher(classroom):
    teacher = ACTIVITY.for_teacher(classroom)
    teacher.act("hand_out", {"text": DUEL, "cells": START, "question": "Make it\nfair"})
    return teacher


def handed_in(classroom, name, per_cent):
    phone = Phone(classroom.register.code, name)
    assert phone.do("chance", **KILL_RED, per_cent=per_cent) is None
    assert phone.do("hand_in") is None
    return phone


def results(teacher):
    text = teacher.act("results", {}).data.decode("utf-8-sig")
    return {row["name"]: row for row in csv.DictReader(io.StringIO(text))}


def test_what_a_pupil_handed_in_stays_after_they_are_removed(classroom, teacher):
    classroom.remove(handed_in(classroom, "Ada", "30").pupil.id)
    assert "Ada" in results(teacher)


def test_results_agree_with_the_exact_odds(classroom, teacher):
    handed_in(classroom, "Ada", "30")
    rows = results(teacher)
    for name, exact in (("The original", 1 / 4), ("Ada", 1 / 2)):
        assert float(rows[name]["95% low"]) < exact < float(rows[name]["95% high"])
    assert rows["Ada"]["changes"] == "black + red: destroy red 10% → 30%"


def test_a_phone_waits_for_the_handout(classroom):
    phone = Phone(classroom.register.code, "Ada")
    assert "choosing some rules" in phone.page
    assert "No rules" in phone.do("run")


def test_a_pupil_sees_a_result_only_for_the_rules_that_made_it(classroom, teacher):
    phone = handed_in(classroom, "Ada", "60")
    assert "wins more often" in phone.page
    phone.do("nudge", **KILL_RED, by=1)
    assert "wins more often" not in phone.page
    assert "10% → 61%" in Phone(device=phone.device).page
    assert results(teacher)["Ada"]["changes"].endswith("60%")


def test_a_phone_cannot_break_the_rules_or_act_as_the_teacher(classroom, teacher):
    phone = Phone(classroom.register.code, "Ada")
    assert "most is 100%" in phone.do("chance", **KILL_RED, per_cent="71")
    assert "Change at least one" in phone.do("hand_in")
    for action in ("hand_out", "hide", "enlarge", "results", "add_file"):
        assert "cannot be done" in phone.do(action)


def test_one_phone_cannot_keep_the_server_busy(classroom, teacher):
    phone = Phone(classroom.register.code, "Ada")
    refusals = [phone.do("nudge", **KILL_RED, by=1) or phone.do("run") for _ in range(40)]
    assert refusals[:20] == [None] * 20
    assert any("a lot of runs" in refusal for refusal in filter(None, refusals))


def test_a_hidden_rule_set_stays_off_the_projector(classroom, teacher):
    phone, projector = handed_in(classroom, "<Ada>", "30"), ACTIVITY.for_projector(classroom)
    teacher.act("enlarge", {"entry": phone.pupil.id})
    assert "&lt;Ada&gt;</bdi>’s rules" in projector.render()
    teacher.act("hide", {"entry": phone.pupil.id, "hidden": True})
    phone.do("nudge", **KILL_RED, by=1)
    phone.do("hand_in")
    assert "Ada" not in projector.render()
    assert "Ada" in teacher.render()


def test_a_rule_file_goes_out_and_comes_back_on_the_same_chart(classroom, teacher):
    file = teacher.act("rule_file", {})
    assert Rules.read(file.data) == Rules.parse(DUEL)
    handed_in(classroom, "Ada", "30")
    for per_cent in (b"30%", b"30%", b"50%"):
        teacher.do_add_file(Upload("Ben.txt", file.data.replace(b"10%", per_cent)))
    rows = teacher.work.rows(teacher.work.current())
    assert [row.name for row in rows] == ["Ben", "Ada", "Ben"]
    assert rows[1].trial == rows[2].trial


def test_a_new_handout_starts_a_new_chart_and_loses_nothing(classroom, teacher):
    phone = handed_in(classroom, "Ada", "30")
    teacher.act("hand_out", {"text": DUEL, "cells": START, "cards": 5})
    assert "Nothing has been changed" in phone.page
    rows = results(ACTIVITY.for_teacher(restore(download_everything(classroom).data)))
    assert (rows["Ada"]["handout"], rows["The original"]["runs"]) == ("1", "200")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"text": ""}, "no rules"),
        ({"cells": {"black": 1}}, "two cells"),
        ({"cells": {"pink": 5}}, "not a colour"),
        ({"cards": 6}, "most allowed is 5"),
    ],
)
def test_a_bad_handout_is_refused(teacher, fields, cause):
    with pytest.raises(Refusal, match=cause):
        teacher.act("hand_out", {"text": DUEL, "cells": START} | fields)
    assert teacher.work.current().number == 1


def test_an_entry_edited_to_hold_absurdly_many_runs_is_left_off_the_chart(classroom, teacher):
    ada = handed_in(classroom, "Ada", "30").pupil
    handed_in(classroom, "Ben", "20")
    files = files_of(classroom)
    manifest = json.loads(files[MANIFEST])
    manifest["work"][f"handout/1/entry/{ada.id}"]["trial"]["virus_wins"]["runs"] = 10**400
    restored = ACTIVITY.for_teacher(restore(zipped(files | {MANIFEST: json.dumps(manifest)})))
    assert "Ben" in restored.render()
    assert set(results(restored)) == {"The original", "Ben"}
