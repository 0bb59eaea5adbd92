import pytest

from tablegames.engine import Refusal
from tablegames_widgets.lessons import Lesson, Prediction, hint_unless, read_number
from tablegames_widgets.lessons.slips import explain


def _sixth(answer):
    hint_unless(read_number(answer) == 1 / 6, f"{answer} is not it.")
    return "One face of six."


@pytest.fixture
def lesson():
    return Lesson({"A": Prediction(("odd", "even"), lambda: ("even", "Twice."))}, (_sixth,))


def test_nothing_is_revealed_before_a_prediction(lesson):
    assert lesson.predict("A", ...).mood == "waiting"
    assert '"odd" or "even"' in lesson.predict("A", "both").text
    assert repr(lesson.reveal("A")).startswith("Predict first")
    lesson.predict("A", " ODD")
    assert lesson.reveal("A").text == "You said “odd”, and it is “even”. Twice."


def test_progress_follows_the_latest_answer(lesson):
    lesson.check(1, "1/6")
    assert lesson.progress().text == "Still to do: prediction A."
    lesson.check(1, 0.5)
    assert lesson.progress().text == "Still to do: prediction A, exercise 1."


def test_a_question_that_does_not_exist_is_refused(lesson):
    with pytest.raises(Refusal, match="exercise's number"):
        lesson.check(16000)
    with pytest.raises(Refusal, match="prediction's letter"):
        lesson.predict("odd")


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("16,050", 'marks, "16,050", or write it as 16050.'),
        ("16 000", 'marks, "16 000", or write it as 16000.'),
        ("1,000,050", "as 1000050."),
        ("16,000%", "cannot read line 1"),
        ("8%", "cannot read line 1"),
    ],
)
def test_a_number_that_python_cannot_read_gets_its_cure(typed, advice):
    with pytest.raises(SyntaxError) as slip:
        compile(f"lesson.check(1, {typed})", "cell", "exec")
    assert advice in explain(slip.value)


def test_an_answer_stays_text():
    echo = Lesson({}, (str,))
    assert "&lt;b&gt;" in echo.check(1, "<b>")._repr_html_()
