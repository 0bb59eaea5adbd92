import pytest

from tablegames.classroom import read_roster
from tablegames.classroom.roster import RosterPreview, enrol_missing
from tablegames.engine import Refusal
from tablegames_widgets import site

pytestmark = pytest.mark.filterwarnings("ignore:.*was not read|.*not Unicode")

LISTS = {
    "a name a line": "Ada Byron\n\nZoë Li\n",
    "one line": "Ada Byron, Zoë Li",
    "numbered": "1. Ada Byron\n2) Zoë Li",
    "a title and a count": "Year 9 Maths\nTeacher: Mr Gray\nAda Byron\nZoë Li\n2 pupils",
    "two halves": "Ada\tByron\nZoë\tLi",
    "two halves in a CSV": "Ada,Byron\nZoë,Li",
    "last, first": "Byron, Ada\nLi, Zoë",
    "last, first, numbered": "1\tByron, Ada\n2\tLi, Zoë",
    "last, first under a heading": "Pupil,Form\nByron, Ada,9B\nLi, Zoë,9B",
    "ids and addresses": "S001,Ada Byron,9B,ada@example.org\nS002,Zoë Li,9B,zoe@example.org",
    "an address beside": "Ada Byron (ada@example.org)\nzoe@example.org Zoë Li",
    "recipients": 'To: "Byron, Ada" <ada@example.org>, Zoë Li <zoe@example.org>',
    "recipients, Outlook's way": "Byron, Ada <ada@example.org>; Li, Zoë <zoe@example.org>",
    "recipients, one unnamed": "Ada Byron <a@example.org>; c@example.org; Zoë Li <z@example.org>",
    "names and addresses by turns": "Ada Byron, ada@example.org, Zoë Li, zoe@example.org",
    "titles": "9B Maths\nMr Gray's class\nAda Byron\nZoë Li",
    "whose name": "Student last,Student first,Parent name\nByron,Ada,Jo Byron\nLi,Zoë,Wei Li",
    "summaries that could be names": "Name,Quiz\nAda Byron,7\nZoë Li,8\nMax,8\nMin,7",
    "notes in a column": "Ada Byron,asthma\nZoë Li,none",
    "notes beside": "Ada Byron - sits at the front\nZoë Li (nut allergy)",
    "notes run on": "Ada Byron dyslexia\nZoë Li EAL",
    "notes after a comma": "Name\nAda Byron, Dyslexia\nZoë Li, new this term",
    "a title above": "Class 9B\nNo;Student name;Notes\n1;Ada Byron;asthma\n2;Zoë Li;",
    "a title like a heading": "Students\nSurname,Forename\nByron,Ada\nLi,Zoë",
    "a merged title": "Blue House,Blue House\nName,Name\nFirst,Last\nAda,Byron\nZoë,Li",
    "a merged heading": "Name,Name,Form\nAda,Byron,9B\nZoë,Li,9B",
    "headings sorted in": "Byron,Ada,9B\nLast name,First name,Form\nLi,Zoë,9B",
    "name and surname": "Name,Surname\nAda,Byron\nZoë,Li",
    "every form at once": "Name,First name,Last name\nAda Byron,Ada,Byron\nZoë Li,Zoë,Li",
    "preferred": "Forename,Known as,Surname\nAugusta,Ada,Byron\nZoë,,Li",
    "preferred, with a whole name": "Full name\tGoes by\nAugusta Byron\tAda\nZoë Li\tZoë Li",
    "German": "Name;Vorname;Klasse\nByron;Ada;9b\nLi;Zoë;9b\nDurchschnitt;;",
    "French": "NOM;PRENOM;Note\nByron;Ada;12\nLi;Zoë;14\nMoyenne de la classe;;13",
    "Italian": "Cognome,Nome\nByron,Ada\nLi,Zoë",
    "Spanish": 'Apellidos y nombre,Curso\n"Byron, Ada",3A\n"Li, Zoë",3A',
    "a language that is not listed": "Jina,Umri\nAda Byron,14\nZoë Li,15",
    "a gradebook": (
        'Student,ID,Quiz\nPoints Possible,,10\n"Byron, Ada",1,7\n"Li, Zoë",2,8\nTest Student,3,'
    ),
    "summaries": "Name,Quiz\nMax score,10\nAda Byron,7\nZoë Li,8\nMedian,7.5\nPrinted 3 May,",
    "a summary that is not listed": (
        "Surname,Forename,Email,Quiz\nByron,Ada,a@example.org,7\nLi,Zoë,z@example.org,8\nWastani,,,7"
    ),
    "staff and leavers": (
        "Name,Role,Status\nJo Gray,Teacher,\nAda Byron,Student,\nZoë Li,Student,\nCy Fox,,Withdrawn"
    ),
    "a row a visit": "Name,Join time\nAda Byron,9:00\nZoë Li,9:01\nAda Byron,9:20",
    "two sections": "Name\tIn\nAda Byron\t9\nZoë Li\t9\n\nActivities\nName\tOut\nZoë Li\t10",
}


@pytest.mark.parametrize("text", LISTS.values(), ids=LISTS)
def test_only_the_names_are_read(text):
    for data in (text, text.encode(), text.encode("cp1252"), text.encode("utf-16")):
        assert read_roster(data) == ["Ada Byron", "Zoë Li"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ada\tneeds a laptop\nZoë\tEHCP", ["Ada", "Zoë"]),
        ("Ada\tDyslexia\nZoë\tAsthma", ["Ada", "Zoë"]),
        ("Ada\tBlue\nZoë\tBlue\nCy\tRed\nDi\tRed", ["Ada", "Zoë", "Cy", "Di"]),
        ("Ada\tMoved\nZoë\nCy", ["Ada", "Zoë", "Cy"]),
        ("Ada\tdyslexia", ["Ada"]),
        ("ada, zoë, cy", ["ada", "zoë", "cy"]),
        ("Ada, Zoë, Cy\nDi, Ed", ["Ada", "Zoë", "Cy", "Di", "Ed"]),
        ("ADA\tBYRON\nZOË\tLI", ["ADA BYRON", "ZOË LI"]),
        ("Name,Quiz\nMax,7\nAda,8", ["Max", "Ada"]),
        ("Mark Low\nPage Smith", ["Mark Low", "Page Smith"]),
        ("Pupil Number1\nPupil Number2", ["Pupil Number1", "Pupil Number2"]),
        ("Ada\tabsent\nZoë\t7\nCy\t8", ["Ada", "Zoë", "Cy"]),
        ("BYRON\tAda\nLI\tZoë", ["Ada BYRON", "Zoë LI"]),
        ("Max\nMin Li\nMark\nSam\nSam\nSam 2", ["Max", "Min Li", "Mark", "Sam", "Sam", "Sam 2"]),
        ("Name\nde la Cruz, Ana María\nKing, Jr., Al", ["Ana María de la Cruz", "Al King Jr."]),
        (
            "Voornaam;Tussenvoegsel;Achternaam\nBas;van;Dijk\nEva;;Smit",
            ["Bas van Dijk", "Eva Smit"],
        ),
        ("Nombre,Primer apellido,Segundo apellido\nAna,Ruiz,Gil", ["Ana Ruiz Gil"]),
        ("Фамилия;Имя\nПетров;Иван", ["Иван Петров"]),
        ("First,Last,Quiz\nSuharti,,7\nLi,Li,8", ["Suharti", "Li Li"]),
        ("Name,Email\nSam,a@example.org\nSam,b@example.org\nSam,a@example.org", ["Sam", "Sam"]),
        ("علی\u200cرضا\n\u200dAda \u200c", ["علی\u200cرضا", "Ada"]),
    ],
)
def test_a_note_is_never_a_surname_and_an_unusual_name_is_kept(text, names):
    assert read_roster(text) == names


@pytest.mark.parametrize("text", ["12\n13", "", "Name", "ada@example.org"])
def test_a_list_with_no_names_is_refused(text):
    with pytest.raises(Refusal, match="no names"):
        read_roster(text)


@pytest.mark.parametrize(
    ("text", "limit"),
    [("Ada\n" * 2001, "2,000 rows"), ("Ada," * 501, "500 columns")],
    ids=["rows", "columns"],
)
def test_a_list_past_a_limit_is_refused(text, limit):
    with pytest.raises(Refusal, match=limit):
        read_roster(text)


def test_a_long_name_is_shortened_and_says_so():
    text = "Ada\nMaria Fernanda Albuquerque Vasconcelos Figueiredo\n" + "X" * 41
    assert read_roster(text) == ["Ada", "Maria Fernanda Albuquerque Vasconcelos", "X" * 40]
    assert "Shortened" in RosterPreview(text).entries()[1].remark


def test_python_is_warned_of_an_unread_column_and_of_a_guessed_alphabet():
    with pytest.warns(UserWarning, match="“Medical”|“9B.csv” is not Unicode") as caught:
        read_roster("Name,Medical\nZoë,asthma".encode("cp1252"), name="9B.csv")
    assert [warning.filename for warning in caught] == [__file__] * 2


def test_a_pupil_who_is_taken_for_headings_can_be_ticked():
    preview = RosterPreview("Ada\tLate\nZoë\t7\nCy\t8")
    preview.tick(0, True)
    assert [entry.title for entry in preview.entries() if entry.ticked] == ["Ada", "Zoë", "Cy"]


def test_first_names_are_told_apart_by_as_little_as_will_do():
    preview = RosterPreview("Name\nSam Khan\nSam Lee\nSam Long\nRuiz, Ana María\nClass average")
    preview.first_names = True
    ticked = [entry.title for entry in preview.entries() if entry.ticked]
    assert ticked == ["Sam K", "Sam Le", "Sam Lo", "Ana María"]


def test_pasting_again_adds_nobody_twice_but_two_sams_stay_two():
    classroom = site.classrooms().start("9B")
    assert enrol_missing(classroom, ["Sam", "Ada", "Sam"]) == 3
    assert enrol_missing(classroom, ["sam", "Ada", "Sam", "Ben"]) == 1
    assert [pupil.name for pupil in classroom.register.pupils] == ["Sam", "Ada", "Sam", "Ben"]
