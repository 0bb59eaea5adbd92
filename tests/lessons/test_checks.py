"""The notebooks' checks pass the answers in the teacher's notes, and give wrong ones a hint."""

import importlib
import json
import re
from itertools import pairwise

import pytest

from tablegames.leader import Rules
from tablegames_widgets.lessons import Lesson, printouts
from tablegames_widgets.lessons.plans import shipped
from tablegames_widgets.server.notebooks import originals

pytestmark = pytest.mark.slow

ESSAY = "tuning-a-rule"
NAMES = sorted({path.stem for path in (originals() / "lessons").glob("*.ipynb")} - {ESSAY})
DUEL = "black + red -> destroy black {}%\nblack + red -> destroy red {}%\n"
MIRRORED = DUEL.format(5, 5) + "green + yellow -> create black 1%\nwhite + blue -> create red 1%\n"


def fresh(name):
    module = f"tablegames_widgets.lessons.checks.{name.replace('-', '_')}"
    lesson = importlib.import_module(module).lesson
    return Lesson(lesson.predictions, tuple(lesson.exercises.values()))


def notes(name):
    return (printouts.NOTES / f"{name}.md").read_text(encoding="utf-8")


def cells(name):
    notebook = json.loads((originals() / "lessons" / f"{name}.ipynb").read_bytes())
    return ["".join(cell["source"]) for cell in notebook["cells"]]


@pytest.mark.parametrize("name", NAMES)
def test_the_answers_in_the_notes_pass(name):
    lesson = fresh(name)
    exec("".join(re.findall(r"```python\n(.*?)```", notes(name), re.DOTALL)), {"lesson": lesson})
    assert lesson.progress().heading == "All done", lesson.progress()
    for letter in lesson.predictions:
        assert lesson.reveal(letter).mood == "right", lesson.reveal(letter)


@pytest.mark.parametrize("name", NAMES)
def test_the_notebook_asks_every_question_and_offers_every_choice(name):
    lesson, text = fresh(name), "\n".join(cells(name))
    assert re.findall(r"lesson\.check\((\d+)", text) == list(map(str, lesson.exercises))
    for call in ("predict", "reveal"):
        assert re.findall(rf'lesson\.{call}\("(\w)"', text) == list(lesson.predictions)
    for prediction in lesson.predictions.values():
        assert all(f'`"{choice}"`' in text for choice in prediction.choices)


def test_the_run_sheet_fills_its_45_minutes():
    rows = re.findall(r"^\| (\d+)–(\d+) ", notes("ward-run-sheet"), re.M)
    spans = [tuple(map(int, span)) for span in rows]
    assert (spans[0][0], spans[-1][1]) == (0, 45)
    assert all(earlier[1] == later[0] for earlier, later in pairwise(spans))


@pytest.mark.parametrize("name", NAMES)
def test_no_blank_or_nonsense_passes_or_raises(name):
    lesson = fresh(name)
    odd = [
        "pink",
        "# nothing",
        -1,
        2.5e300,
        10**400,
        float("nan"),
        True,
        (1, 2, "3"),
        [],
        {},
        print,
    ]
    for number in lesson.exercises:
        assert {lesson.check(number, blank).mood for blank in (..., None, "", "\n...\n")} == {
            "waiting"
        }
        assert {lesson.check(number, answer).mood for answer in odd} == {"hint"}


@pytest.mark.parametrize(
    ("name", "number", "answer", "hint"),
    [
        ("stimulation", 1, 4000, "virus's cards alone"),
        ("stimulation", 1, 1000, "never cancel"),
        ("stimulation", 1, 3000, "does not add"),
        ("stimulation", 1, 6000, "one pile"),
        ("stimulation", 2, 1, "first pass 50%"),
        ("stimulation", 2, 3, "fewer"),
        ("stimulation", 2, 63, "not a percentage"),
        ("stimulation", 3, 40, "Equal numbers"),
        ("stimulation", 3, 70, "needs more"),
        ("stimulation", 3, 90, "too many"),
        ("hidden-rules", 1, "black", "one colour at a time"),
        ("hidden-rules", 1, "bleu", "blue"),
        ("hidden-rules", 2, "yellow and red", "either parent"),
        ("hidden-rules", 2, "black, red", "no yellow appears"),
        ("hidden-rules", 2, "black + green", "do nothing"),
        ("hidden-rules", 3, 4, "all 500"),
        ("hidden-rules", 3, 0.08, "Multiply by 100"),
        ("hidden-rules", 3, 20, "how many cells burst"),
        ("hidden-rules", 4, "white + blue -> destroy blue 2%", "each colour alone"),
        ("hidden-rules", 4, "black + red -> destroy red 8%", "which way"),
        ("hidden-rules", 4, "black + red -> destroy black", "Put a chance"),
        ("hidden-rules", 4, "blue + blue -> destroy blue 8%", "too high"),
        ("hidden-rules", 4, "blue + blue -> destroy blue 4%", "1 of the 4"),
        ("fair-rules", 1, "# nothing", "no rules"),
        ("fair-rules", 1, DUEL.format(0, 0), "no rules"),
        ("fair-rules", 1, DUEL.format(0.05, 0.05), "hardly anything"),
        ("fair-rules", 1, "green + white -> destroy white", "hardly anything"),
        ("fair-rules", 1, "black + black -> destroy black\nred + red -> destroy red", "end level"),
        ("fair-rules", 1, DUEL.format(6, 5), "its cells less often"),
        ("fair-rules", 2, DUEL.format(4, 4), "its cells more often"),
        ("fair-rules", 3, DUEL.format(5, 5), "green, yellow, white, blue"),
        ("fair-rules", 3, MIRRORED, "mirror"),
        ("fair-rules", 3, MIRRORED + "blue + blue -> destroy blue 0.001%", "at least 1%"),
        ("fair-rules", 3, MIRRORED + "green + blue -> destroy blue 9%", "its cells more often"),
    ],
)
def test_a_wrong_answer_gets_the_hint_that_fits(name, number, answer, hint):
    feedback = fresh(name).check(number, answer)
    assert feedback.mood == "hint"
    assert hint in feedback.text


@pytest.mark.parametrize(
    ("name", "number", "answer"),
    [
        ("stimulation", 1, "16,000"),
        ("stimulation", 3, 78),
        ("stimulation", 3, 81),
        ("hidden-rules", 1, " Blue "),
        ("hidden-rules", 2, ("white", "green")),
        ("hidden-rules", 3, "7%"),
        ("hidden-rules", 3, 9),
        ("fair-rules", 2, DUEL.format(9, 6)),
    ],
)
def test_other_right_answers_pass(name, number, answer):
    assert fresh(name).check(number, answer).mood == "right"


def test_sixteen_thousand_can_be_typed_with_its_comma():
    assert eval("lesson.check(1, 16,000)", {"lesson": fresh("stimulation")}).mood == "right"


@pytest.mark.parametrize("name", NAMES)
def test_a_notebook_embeds_labs_of_its_paced_lesson(name):
    embedded = re.findall(r'^lab\("(.*)"\)', "\n".join(cells(name)), re.M)
    assert {shipped()[name].step(each).kind for each in embedded} == {"lab"}


def test_the_stimulation_notebook_shows_the_duel_that_is_checked():
    from tablegames_widgets.lessons.checks.stimulation import DUEL, FEVER, Location

    shown = {"Location": Location}
    exec(next(cell for cell in cells("stimulation") if "duel = " in cell), shown)
    assert (shown["duel"].cells, shown["duel"].rules) == (DUEL.cells, DUEL.rules)
    counts = list(FEVER.cells.values())
    assert f"by {sum(counts[3:])} cells\nto {sum(counts[:3])}" in "".join(cells("stimulation"))


def test_the_box_behaves_as_the_notes_say_and_shows_no_rule():
    from tablegames_widgets.lessons.checks.hidden_rules import box, mystery_box

    for colours, words in [
        (("black", "red"), 20),
        (("green", "white"), 15),
        (("yellow", "red"), 30),
        (("blue",), 20),
    ]:
        result = repr(box.test(runs=2000, seed=1, **dict.fromkeys(colours, 5000)))
        assert [round(float(n)) for n in re.findall(r"(?:up|down) ([\d.]+)", result)] == [words]
    assert not re.search("destroy|create", repr(box) + repr(mystery_box(1)))
    examples = re.findall(r"^\w+ \+ \w+ -> .*", "\n".join(cells("hidden-rules")), re.M)
    assert examples
    for rule in Rules.parse("\n".join(examples)).lines:
        assert "Not real: 1. Still hidden: 4" in box.guess(Rules.of([rule]).to_text()).text
