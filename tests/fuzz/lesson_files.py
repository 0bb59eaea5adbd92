"""A lesson's file, spoilt. One that is accepted can be written again, and taught to its end."""

import json
from contextlib import suppress

import msgspec
import tomlkit

from tablegames.engine import Refusal
from tablegames_widgets import site
from tablegames_widgets.lessons.plans import read_plan, shipped, write_plan
from tablegames_widgets.lessons.plans.files import FORMAT
from tablegames_widgets.lessons.taught import ClassView, Grid
from tests.fuzz.mutations import sometimes, spoilt_bytes, spoilt_json, spoilt_text
from tests.fuzz.oracles import check_page, trying, unless_refused
from tests.lessons.sample import FILE, PLAN, teach


def lesson_files(rng):
    data = _spoilt(rng)
    with trying(data):
        plan = unless_refused(read_plan, data)
        if plan:
            assert read_plan(write_plan(plan)) == plan
            _teach(rng, plan)
        return bool(plan)


def _spoilt(rng):
    if sometimes(rng, 0.6):
        head = json.loads(msgspec.json.encode(rng.choice((PLAN, *shipped().values()))))
        steps = head.pop("steps")
        at = rng.randrange(len(steps))
        steps[at] = spoilt_json(rng, steps[at])
        with suppress(ValueError, RecursionError):  # TOML cannot hold all that JSON can.
            return tomlkit.dumps({"format": FORMAT, "version": 1, **head, "step": steps}).encode()
    if sometimes(rng, 0.3):
        return spoilt_bytes(rng, FILE.read_bytes())
    return spoilt_text(rng, FILE.read_text(encoding="utf-8")).encode(errors="replace")


def _teach(rng, plan):
    classroom = site.classrooms().start("9B")
    (pupil,) = classroom.enrol(["Ada"])
    taught = teach(classroom, plan)
    sitting = taught.sitting([pupil.id])
    for step in plan.steps:
        taught.hold(step.id)
        right, wrong = step.examples()
        for value in (
            spoilt_text(rng, "1,000.5").encode(errors="replace").decode(),
            *wrong,
            *right,
        ):
            check_page(sitting.render())
            with suppress(Refusal):
                sitting.act("send", {"value": value})
        taught.reveal(step.id)
        picture = ClassView(taught, step, taught.names()).picture()
        check_page(sitting.render() + picture + step.on_paper(None) + step.on_paper(sitting.slot))
    assert Grid(taught).rows()
