import pytest
from hypothesis import given
from hypothesis import strategies as st

from tablegames.engine import Refusal
from tablegames_widgets.lessons import Lesson, hint_unless, read_number
from tablegames_widgets.lessons.steps.number.spread import columns
from tablegames_widgets.lessons.typed_numbers import read_typed

TYPED = {
    16_000: [
        "16000",
        "16,000",
        "16 000",
        "16\u202f000",
        "16'000",
        " 16000. ",
        "1.6e4",
        "１６０００",
    ],
    1_234_567.5: ["1,234,567.5", "1.234.567,5", "1 234 567,50", "12,34,567.5"],
    0.5: ["0,5", ".5", "0,500", "0.500", "1/2", "1 / 2", "½", "1 in 2", "0·5"],
    1.5: ["1,5", "1 1/2", "1½", "1.500", "3/2"],
    45: ["45%", "45 %", "45 per cent", "about 45", "=45", "+45"],
    -3: ["-3", "−3", "- 3"],
}


@pytest.mark.parametrize("number", TYPED)
def test_a_number_is_read_as_pupils_type_it(number):
    assert {text: read_number(text) for text in TYPED[number]} == dict.fromkeys(
        TYPED[number], number
    )


@pytest.mark.parametrize(
    ("text", "near", "unit", "number"),
    [
        ("16.000", 16_000, "", 16_000),
        ("4.000", 16_000, "", 4_000),
        ("16.000", 16, "", 16),
        ("3,142", 3.14, "", 3.142),
        ("45%", 0.5, "", 0.45),
        ("45%", 50, "", 45),
        ("45%", 0.5, "%", 45),
        ("1/4", 25, "%", 25),
        ("47/2", 23.4, "%", 23.5),
        ("16,000 Meetings", None, "meetings", 16_000),
        ("1 card", None, "cards", 1),
        ("3 m²", None, "m²", 3),
        ("£4", None, "£", 4),
    ],
)
def test_the_question_settles_what_could_be_read_two_ways(text, near, unit, number):
    assert read_typed(text, near, unit) == number


@pytest.mark.parametrize(
    "text",
    ["", "%", "lots", "1/0", "3 or 4", "3 4", "1,2,3", "2⁵", "nan", "inf", "1e999", "9" * 99],
)
def test_what_is_not_one_number_is_refused(text):
    with pytest.raises(Refusal, match="one number"):
        read_number(text)


@given(st.integers(-(10**12), 10**12), st.sampled_from([",", " ", ".", ""]))
def test_thousands_are_read_however_they_are_parted(number, gap):
    assert read_number(f"{number:,}".replace(",", gap), near=number) == number


def test_a_notebook_takes_a_number_with_a_comma_in_it():
    def check(answer):
        hint_unless(read_number(answer) in (16_000, 0.5), "No.")
        return "Yes."

    lesson = Lesson({}, (check,))
    assert lesson.check(1, 16, 000).mood == lesson.check(1, (0, 5)).mood == "right"
    assert lesson.check(1, 16, 500).text == "No."


@given(st.lists(st.floats(-1e15, 1e15) | st.integers(0, 40).map(float)), st.floats(-1e15, 1e15))
def test_a_spread_counts_everyone_once_in_a_few_columns(numbers, truth):
    drawn = columns(sorted(numbers), truth)
    assert sum(column.count for column in drawn) == len(numbers)
    assert sum(column.holds_truth for column in drawn) == 1
    assert len(drawn) <= 9


def test_one_wild_guess_does_not_squash_a_spread():
    drawn = columns([*range(10, 40), 1e9], truth=22)
    assert [(column.label, column.count) for column in drawn] == [
        *((f"{low} to {low + 5}", 5) for low in range(10, 40, 5)),
        ("40 or more", 1),
    ]
    assert [column.label for column in drawn if column.holds_truth] == ["20 to 25"]
