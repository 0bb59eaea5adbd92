import base64
import io
import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from PIL import Image

from tablegames_widgets.lessons.plans import Mistakes, read_plan, read_step, shipped, write_plan
from tablegames_widgets.lessons.steps import KINDS, pictures
from tablegames_widgets.lessons.steps.fields import fields_of
from tablegames_widgets.lessons.taught import ALONE, Taught
from tests.lessons.sample import FILE, PLAN

TEXT = FILE.read_text(encoding="utf-8")
MANUAL = Path(__file__).parents[2] / "docs" / "reference" / "lesson-files.md"


def mistakes_in(text):
    with pytest.raises(Mistakes) as raised:
        read_plan(text.encode() if isinstance(text, str) else text)
    return raised.value.all


def test_the_first_version_reads():
    assert (PLAN.title, PLAN.minutes) == ("Two dice", 12)
    assert [step.kind for step in PLAN.steps] == ["read", "choose", "number", "choose", "write"]
    assert PLAN.step("rolls").key() == "16,000 sevens, give or take 100"


def test_every_lesson_and_every_new_step_is_written_and_read_back():
    blanks = replace(PLAN, steps=tuple(kind.blank(name) for name, kind in KINDS.items()))
    for plan in (PLAN, blanks, *shipped().values()):
        assert read_plan(write_plan(plan)) == plan


@given(st.text(st.sampled_from("\"'\\\n\r\t #[]=aé\x00\x1b\x7f\u2028🎲"), max_size=12))
def test_any_words_are_written_and_read_back(words):
    plan = replace(PLAN, notes=words, steps=(replace(PLAN.steps[0], text=words),))
    assert read_plan(write_plan(plan)) == plan


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_notepad_is_the_same_lesson(encoding):
    assert read_plan(TEXT.replace("\n", "\r\n").encode(encoding)) == PLAN


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("answer = 16000", 'answer = "lots"', "step 3, “answer”: a number is needed."),
        ("answer = 16000", "answer = 16,000", "Write numbers with no commas"),
        ("answer = 16000", "answer = nan", "step 3, “answer”"),
        ("within = 100", "witin = 100", "step 3, “witin”: there is no such field here. Did you"),
        ("within = 100", "within = -1", "the least allowed is 0"),
        ('kind = "write"', 'kind = "essay"', "step 5, “kind”: a step's kind is one of read,"),
        ('id = "rolls"', 'id = "dice"', "step 3, “id”: step 1 has the same id."),
        ('id = "rolls"', 'id = "../pace"', "step 3, “id”: use up to 40 small letters"),
        ('reveals = "likeliest"', 'reveals = "rolls"', "no prediction with the id “rolls”"),
        ('{ text = "12" }', '{ text = "7" }', "step 2, “choices”, item 2, “text”: an earlier"),
        ('{ text = "12" }', "{ right = true }", "item 2, “text”: this is missing."),
        ("answer = 8727", "answer = 16050", "this would count as the right answer"),
        ('unit = "sevens"', "unit = “sevens”", "straight quotation marks"),
        ('unit = "sevens"', 'unit = "sevens', "a quotation mark is missing"),
        ('unit = "sevens"', 'check = "os.system"', "no check called “os.system”"),
        ('unit = "sevens"', 'check = "stimulation.experiment"', "no check called"),
        ('unit = "sevens"', 'picture = "https://example.org/a.png"', "fetches none from outside"),
        ('unit = "sevens"', 'picture = "data:image/svg+xml;base64,AA=="', "must be a PNG"),
        ('unit = "sevens"', 'picture = "data:image/png;base64,AA=="', "cut short or damaged"),
        ('unit = "sevens"', "a." * 300_000 + "a = 1", "joined by dots"),
        ('game = "surgeon"', 'game = "chess"', "“game”: a game is one of ward,"),
        ("version = 1", "version = 2", "from a newer tablegames"),
        ("marks = 2", "marks\xa0= 2", "no-break space"),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistake_is_told_at_its_line(old, new, told):
    (mistake,) = mistakes_in(TEXT.replace(old, new))
    assert told in str(mistake)
    assert str(mistake).startswith(f"Line {TEXT[: TEXT.index(old)].count(chr(10)) + 1}")


def test_lines_are_right_below_text_that_looks_like_a_step_and_in_the_long_form():
    tricky = replace(PLAN.steps[0], text='[[step]]\nid = "x" # ]\n"""')
    text = write_plan(replace(PLAN, steps=(tricky, *PLAN.steps[1:]))).decode()
    text = text.replace('text = "An even total"', "text = 2").replace("marks = 2", "marks = 2.5")
    lines = text.split("\n")
    assert [(lines[each.line - 1], each.step) for each in mistakes_in(text)] == [
        ("text = 2", 4),
        ("marks = 2.5", 5),
    ]


def test_a_missing_field_is_told_at_its_step():
    (mistake,) = mistakes_in(TEXT.replace('title = "Two dice, one total"\n', ""))
    assert str(mistake) == "Line 10, step 1, “title”: this is missing."


@pytest.mark.parametrize(
    ("data", "told"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x00\x00", "not a tablegames lesson"),
        (b'{"format": "tablegames-save"}', "not a tablegames lesson"),
        (b" " * 2_000_001, "at most 2 MB"),
        (TEXT.partition("[[step]]")[0], "at least one step"),
        (TEXT + '[[step]]\nid = "a"\n' * 96, "at most 100 steps"),
        (TEXT.replace("[[step]]", "[[steps]]"), "begins with [[step]]"),
        (TEXT + "a = " + "[" * 50_000, "nests too deeply"),
    ],
    ids=range(8),
)
def test_what_is_no_lesson_is_refused(data, told):
    assert told in str(mistakes_in(data)[0])


def test_a_lessons_text_runs_and_fetches_nothing():
    text = (
        "<script>alert(1)</script> <img src=//example.org/a> ![a](//example.org/b) "
        "[c](javascript:alert(1)) <https://example.org> {{ 7 * 7 }} **bold**"
    )
    step = read_step({"kind": "read", "id": "a", "title": "<b>", "text": text})
    html = Taught.alone(replace(PLAN, steps=(step,)), "test").sitting([ALONE]).render()
    page = BeautifulSoup(html, "html.parser")
    assert {tag.name for tag in page.find_all()} == {"article", "div", "h2", "p", "strong"}
    assert "{{ 7 * 7 }}" in page.text


def test_a_teachers_photograph_is_made_small_enough_to_embed():
    photograph = io.BytesIO()
    Image.effect_noise((900, 700), 90).save(photograph, "PNG")
    fields = {"kind": "read", "id": "a", "title": "Look"}
    whole = f"data:image/png;base64,{base64.b64encode(photograph.getvalue()).decode()}"
    with pytest.raises(Mistakes, match="at most 60 kB"):
        read_step(fields | {"picture": whole})
    step = read_step(fields | {"picture": pictures.embedded(photograph.getvalue())})
    assert step.drawing.startswith('<img src="data:image/webp;base64,')


def test_the_manuals_examples_make_one_lesson_with_every_kind():
    text = "\n".join(
        re.findall(r"```toml lesson\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.S)
    )
    assert {step.kind for step in read_plan(text.encode()).steps} == set(KINDS)


@pytest.mark.parametrize("kind", KINDS.values())
def test_the_manual_names_every_field(kind):
    manual = MANUAL.read_text(encoding="utf-8")
    assert [each.name for each in fields_of(kind) if f"`{each.name}`" not in manual] == []


@pytest.mark.parametrize("edge", ["", "> "])
def test_a_short_text_cannot_make_a_table_that_stalls_a_page(edge):
    def table(columns, rows):
        lines = ["|a" * columns, "|-" * columns, *["x"] * rows]
        text = "\n".join(edge + line for line in lines)
        return read_step({"kind": "read", "id": "a", "title": "?", "text": text}).html

    assert table(10, 50).count("<td>") == 500
    assert "<td>" not in table(300, 300)
