import pytest

from tablegames.classroom.roster import enrol_missing, read_roster
from tablegames.engine import Refusal
from tablegames_widgets import site


@pytest.mark.parametrize(
    "text",
    [
        "Ada Byron\n\nZoë Li\n",
        "Ada Byron, Zoë Li",
        "1. Ada Byron\n2. Zoë Li",
        "Ada\tByron\nZoë\tLi",
        "Ada Byron,9B,ada@example.org\nZoë Li,9B,zoe@example.org",
        "Class 9B\nNo;Student name;Notes\n1;Ada Byron;asthma\n2;Zoë Li;",
        "Surname,Forename,Born\nByron,Ada,2011-01-02\nLi,Zoë,2011-03-04",
        "Name,Surname\nAda,Byron\nZoë,Li",
    ],
)
def test_only_the_names_are_read(text):
    assert read_roster(text) == read_roster(text.encode("cp1252")) == ["Ada Byron", "Zoë Li"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("12\n13", "no names"),
        ("Ada\n" + "x" * 41, "Line 2.*40 characters"),
        ("Ada Byron,asthma\nZoë Li,none", "no heading says which is the name"),
    ],
)
def test_a_doubtful_list_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_roster(text)


def test_a_joiner_inside_a_word_is_kept_since_it_is_part_of_the_spelling():
    assert read_roster("علی\u200cرضا\n\u200dAda \u200c") == ["علی\u200cرضا", "Ada"]


def test_pasting_again_adds_nobody_twice_but_two_sams_stay_two():
    classroom = site.classrooms().start("9B")
    assert enrol_missing(classroom, ["Sam", "Ada", "Sam"]) == 3
    assert enrol_missing(classroom, ["sam", "Ada", "Sam", "Ben"]) == 1
    assert [pupil.name for pupil in classroom.register.pupils] == ["Sam", "Ada", "Sam", "Ben"]
