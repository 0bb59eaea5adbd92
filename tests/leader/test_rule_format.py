import math
import pickle
from contextlib import suppress
from pathlib import Path

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablegames.engine import Refusal
from tablegames.leader.rule_language import (
    PAIRS,
    Rule,
    RuleMistakes,
    Rules,
    read_cells,
    read_chance,
    results_of,
    set_chance_in_text,
    text_of_file,
)

SAMPLES = Path(__file__).parent / "samples"
HEADER = "first,second,effect,colour,chance\n"
HUNT = Rule("black", "red", "destroy", "black", 0.1)
seeded = settings(derandomize=True, deadline=None, max_examples=150)


def mistakes(text):
    with pytest.raises(RuleMistakes) as caught:
        Rules.parse(text)
    return caught.value.mistakes


@pytest.mark.parametrize("kind", ["txt", "csv", "tsv", "xlsx", "xls", "ods"])
def test_every_kind_of_file_gives_the_same_rules(kind):
    name = f"rules.{kind}"
    rules = Rules.load(SAMPLES / name)
    assert [msgspec.structs.astuple(rule) for rule in rules.lines] == [
        ("black", "red", "destroy", "black", 0.1),
        ("black", "red", "destroy", "red", 0.02),
        ("green", "yellow", "create", "black", 0.125),
        ("green", "white", "destroy", "green", 1),
        ("red", "white", "create", "blue", 0.04),
        ("blue", "blue", "destroy", "blue", 0.005),
    ]
    assert Rules.parse(text_of_file((SAMPLES / name).read_bytes(), name)) == rules


def test_l12_there_are_21_pairs_each_with_six_results():
    assert len({frozenset(pair) for pair in PAIRS}) == len(PAIRS) == 21
    assert results_of("red", "black") == (
        *[("destroy", colour) for colour in ("black", "red")],
        *[("create", colour) for colour in ("green", "yellow", "white", "blue")],
    )


@pytest.mark.parametrize(
    "text",
    [
        "black + red -> destroy black 10%",
        "RED+Black->DESTROY black10 %",
        "\ufeff  red\xa0+\tblack → destroy black 0,1  # why, oh why, oh why, oh why\r\n",
        "red + black –> destroys black 1/10",
        "red + black => destroy black ,1",
        "red + black - > destroyblack 10,0 per cent",
        '"red + black -> destroy black 0,1",,\n',
        "```\nred + black -> destroy black 1 in 10\n```",
        "red\tblack\tdestroy\tblack\t10%",
        "red;black;destroy;black;0,1",
        "red + black -> destroy black 0.1\nblue\tblue\tdestroy\tblue\t0",
        "first second effect color chance\nred black destroy black 1E-01",
        'My rules\n\nChance,Color,Effect,Second,First,Notes\n"0,1",black,Destroy,red,black,a->b',
        "first,second,effect,colour,chance (%)\n# note\nred,black,destroy,black,10",
        "red,black,destroy,black,10%\n" + HEADER,
        HEADER + "red,black,destroy.,black,10%.\nTotal,,,,10%",
    ],
)
def test_spelling_makes_no_difference(text):
    assert Rules.parse(text).lines == (HUNT,)


@pytest.mark.parametrize(
    "marker",
    [
        "- ",
        "-",
        "* ",
        "•\t",
        "– ",
        "o\t",
        "\uf0b7\t",
        "1. ",
        "1.",
        "12) ",
        "(3) ",
        "4\t",
        "b) ",
        "iv. ",
        "Rule 2: ",
        "  - 1. ",
    ],
)
@pytest.mark.parametrize("ending", ["10%", "10%.", "0.1.", "1/10.  # why."])
def test_a_lists_marker_and_a_full_stop_are_passed_over(marker, ending):
    text = f"{marker}red + black -> destroy black {ending}"
    assert Rules.parse(text).lines == (HUNT,)
    edited = set_chance_in_text(text, "red", "black", "destroy", "black", "20%")
    assert edited.startswith(f"{marker}red + black -> destroy black 20%")


@pytest.mark.parametrize(
    "line",
    [
        "10% red + red -> create blue",
        "0.5 red + red -> create blue",
        "2 red + 1 blue -> create white",
        "red + red -> create blue ...",
    ],
)
def test_a_number_that_is_no_marker_is_not_passed_over(line):
    assert len(mistakes(line)) == 1


@pytest.mark.filterwarnings("ignore::UnicodeWarning")
def test_the_alphabet_of_a_comment_does_not_matter():
    assert Rules.read("red + black -> destroy black 10% # Охота".encode("cp1251")).lines == (HUNT,)


@pytest.mark.parametrize(
    "text",
    [
        "red + red -> create blue",
        "red + red -> create blue.",
        "first,second,effect,color\nred,red,create,blue",
    ],
)
def test_no_chance_means_certain(text):
    assert Rules.parse(text).lines == (Rule("red", "red", "create", "blue", 1),)


@pytest.mark.parametrize("text", ["", " \n", "# nothing yet", HEADER])
def test_no_rules_is_a_rule_set(text):
    assert Rules.parse(text) == Rules.read(text.encode()) == Rules()


@pytest.mark.parametrize("chances", [(10, 20, 70), (33, 56, 11), (0.7, 99.2, 0.1)])
def test_chances_may_make_exactly_100(chances):
    lines = zip(("blue", "white", "green"), chances, strict=True)
    rules = Rules.parse("\n".join(f"red + red -> create {c} {chance}%" for c, chance in lines))
    assert len(rules.for_pair("red", "red")) == 3


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("red + balck -> destroy red 1%", "Did you mean “black”?"),
        ("red + pink -> destroy red 1%", "The colours are black, green"),
        ("red + blue -> distroy red 1%", "Did you mean “destroy”?"),
        ("red + blue -> destroy green 1%", "only red or blue can be destroyed"),
        ("red + blue -> create red 1%", "a parent's colour"),
        ("black + red -> destroy black 1%", "listed twice for black + red: here and on line 2"),
        ("black + red -> destroy red 90.1%", "add up to 100.1%"),
        ("black + red -> destroy red", "no chance counts as 100%"),
        ("red + blue -> destroy red 10", "Did you mean 10%?"),
        ("red + blue -> destroy red 101%", "more than certain"),
        ("red + blue -> destroy red -1%", "below zero"),
        ("red + blue -> destroy red 1/0", "divides by zero"),
        ("red + blue -> destroy red nan", "not a chance"),
        ("red + blue -> destroy red 1% 2%", "not a chance"),
        ("red + blue -> destroy", "Write a rule like"),
    ],
)
def test_l12_a_mistake_is_refused_at_its_line(line, reason):
    (mistake,) = mistakes(f"# rules\nred + black -> destroy black 10%\n\n{line}\n")
    assert mistake.line == 4
    assert reason in mistake.reason


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (HEADER + "red,black,destroy,black,0,5%", "more cells than there are headings"),
        ("\nred,black,destroy,black,0,5%", "With no headings"),
        (HEADER + "red,black,destroy,black,2026-10-01", "is a date"),
        (HEADER + "red,black,destroy,black,10-Jan", "is a date"),
        (HEADER + "red,black,destroy,black,=1/10", "formula"),
        (HEADER + "red,black,destroy,black,#DIV/0!", "not a chance"),
        (HEADER + "red,black,destroy,black,..", "not a chance"),
        (HEADER + "#REF!,black,destroy,black,1%", "not a colour"),
        ("first,second,effect,colour,odds\nred,black,destroy,black,1%", "headed “chance”"),
    ],
)
def test_a_doubtful_row_is_never_guessed_at(text, reason):
    (mistake,) = mistakes(text)
    assert mistake.line == 2
    assert reason in mistake.reason
    with pytest.raises(RuleMistakes):
        Rules.parse(text_of_file(text.encode()))


def test_every_mistake_is_listed_and_the_message_names_the_first():
    with pytest.raises(RuleMistakes, match=r"^Line 1: “rde”.* Also check lines 3, 4\.$") as caught:
        Rules.parse("rde + red -> destroy red\nred + red -> destroy red\noops\nred + red\n")
    assert [mistake.line for mistake in caught.value.mistakes] == [1, 3, 4]
    assert pickle.loads(pickle.dumps(caught.value)).mistakes == caught.value.mistakes


@pytest.mark.parametrize("data", [b"Dear all,\nNo homework.", b"a,b,c,d\n1,2,3,4", b'{"a": 1}'])
@pytest.mark.parametrize("read", [Rules.read, text_of_file])
def test_a_file_that_is_not_rules_is_refused(read, data):
    with pytest.raises(Refusal, match="does not look like meeting rules"):
        read(data)


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(Refusal, match="cannot be opened"):
        Rules.load(tmp_path / "none.txt")


@pytest.mark.parametrize("chance", [math.nan, math.inf, -0.1, 1.1, "0.1"])
def test_nonsense_cannot_be_constructed(chance):
    with pytest.raises(Refusal, match="from 0 to 1"):
        Rule("black", "red", "destroy", "red", chance)


def test_a_set_is_checked_however_it_is_made():
    with pytest.raises(Refusal, match="listed twice"):
        Rules((HUNT, Rule("red", "black", "destroy", "black", 0.2)))
    saved = msgspec.json.encode(Rules((HUNT, Rule("red", "black", "destroy", "red", 0.9))))
    with pytest.raises(msgspec.ValidationError, match="110%"):
        msgspec.json.decode(saved.replace(b"0.1", b"0.2"), type=Rules)


def test_with_chance_adds_changes_removes_and_refuses():
    rules = Rules().with_chance("red", "black", "destroy", "black", "10%")
    assert rules.for_pair("red", "black") == (HUNT,)
    changed = rules.with_chance("black", "red", "destroy", "black", 0.1 + 0.2)
    assert changed.to_text() == "black + red -> destroy black 30%\n"
    assert rules.with_chance("red", "black", "destroy", "black", 0) == Rules()
    with pytest.raises(Refusal, match="105%"):
        rules.with_chance("red", "black", "create", "blue", 0.95)


@pytest.mark.parametrize("typed", ["7%", "0.5%", "57%", "100%", "1/3", "0.0001%"])
def test_chances_are_written_tidily(typed):
    line = f"red + red -> destroy red {typed}\n"
    assert Rules.parse(line).to_text() == line


def test_a_fraction_may_have_thousands():
    assert read_chance("1/1,000") == 0.001


MINE = "# Mine\n  Red+Black → destroy black 10%  # hunt\nblue + blue -> destroy blue\noops\n"


@pytest.mark.parametrize(
    ("change", "old", "new"),
    [
        ("black red destroy black 0.25", "10%", "25%"),
        ("black red destroy black 0", "  Red+Black → destroy black 10%  ", ""),
        ("blue blue destroy blue 0", "blue + blue -> destroy blue\n", ""),
        ("blue blue destroy blue 5%", "destroy blue", "destroy blue 5%"),
        ("red black destroy red 2%", "hunt\n", "hunt\nblack + red -> destroy red 2%\n"),
        ("red red create blue 2%", "oops\n", "oops\nred + red -> create blue 2%\n"),
    ],
)
def test_setting_a_chance_touches_only_its_line(change, old, new):
    assert set_chance_in_text(MINE, *change.split()) == MINE.replace(old, new)


def test_a_pair_can_be_edited_down_from_over_100_but_not_up():
    text = "red + red -> destroy red 90%\nred + red -> create blue 90%"
    assert set_chance_in_text(text, "red", "red", "create", "blue", "50%").endswith("blue 50%")
    with pytest.raises(Refusal, match="185%"):
        set_chance_in_text(text, "red", "red", "create", "blue", "95%")


def test_an_uploaded_file_keeps_its_comments_and_mistakes():
    assert text_of_file(MINE.replace("\n", "\r\n").encode("utf-16")) == MINE
    sheet = (HEADER + "red,balck,destroy,red,1%").encode()
    assert text_of_file(sheet) == "red + balck -> destroy red 1%\n"


@pytest.mark.parametrize(
    "text", ["black=1000,red=30", " Black = 1,000 ; RED:30, ", "red 30 black 1000"]
)
def test_cells(text):
    assert read_cells(text) == {"black": 1000, "red": 30}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "No cells"),
        ("black", "not a colour and a count"),
        ("50", "not a colour and a count"),
        ("blak=5", "Did you mean “black”"),
        ("red=1,red=2", "twice"),
        ("red=-1", "whole number"),
        ("red=1,5", "whole number"),
    ],
)
def test_bad_cells(text, reason):
    with pytest.raises(Refusal, match=reason):
        read_cells(text)


results = st.sampled_from([(*pair, *result) for pair in PAIRS for result in results_of(*pair)])
rule_lists = st.dictionaries(results, st.floats(0, 1 / 6), max_size=12).map(
    lambda chances: [Rule(*words, chance) for words, chance in chances.items()]
)


@seeded
@given(rule_lists)
def test_rules_come_back_exactly_in_any_order(lines):
    rules = Rules.of(lines)
    assert set(rules.lines) == {rule for rule in lines if rule.chance}
    assert Rules.of(reversed(lines)) == rules
    assert Rules.parse(rules.to_text()) == rules
    assert Rules.read(rules.to_csv()) == rules


@seeded
@given(rule_lists, results, st.floats(0, 1 / 6))
def test_editing_the_text_agrees_with_editing_the_rules(lines, words, chance):
    rules = Rules.of(lines)
    expected = rules.with_chance(*words, chance)
    for text in (rules.to_text(), rules.to_csv().decode()):
        assert Rules.parse(set_chance_in_text(text, *words, chance)) == expected


@st.composite
def damaged_samples(draw):
    data = draw(st.sampled_from(sorted(SAMPLES.glob("rules.*")))).read_bytes()
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(data)))
        junk = st.binary(max_size=2) | st.text(',;\t\n"#%/.-e019 ', max_size=3).map(str.encode)
        data = data[:at] + draw(junk) + data[at + draw(st.integers(0, 8)) :]
    return data


def rules_or_none(read):
    with suppress(Refusal):
        return read()
    return None


@pytest.mark.filterwarnings("ignore::UnicodeWarning")
@settings(seeded, max_examples=500)
@given(st.binary() | st.text().map(str.encode) | damaged_samples())
def test_any_file_gives_rules_or_a_refusal_and_the_same_once_it_is_text(data):
    direct = rules_or_none(lambda: Rules.read(data))
    assert rules_or_none(lambda: Rules.parse(text_of_file(data))) == direct
