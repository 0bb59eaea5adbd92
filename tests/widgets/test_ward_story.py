"""A case as a story and as a play."""

import re

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from msgspec.structs import replace

from tablegames.engine import AUDIENCE, FACILITATOR, Match
from tablegames.storage.moderation import HIDDEN
from tablegames.storage.saves import read_save
from tablegames.ward import GAME, moves
from tablegames.ward.content import sample_case
from tablegames.ward.settings import Setting, shipped
from tablegames_widgets.boards import Scene
from tablegames_widgets.ward import BOARD, exports
from tablegames_widgets.ward.story import Telling
from tablegames_widgets.ward.story.sentences import sentence
from tests.ward.cases import ANA, BEN, CAL, PATIENT, Script, with_words

NAMES = dict(zip(("s1", "s2", "s3", "s4", "s5"), ("Mo", "Ana", "Ben", "Cal", "Dee"), strict=True))
FORMS = ("story", "script")
DICE_TALK = re.compile(r"(?i)\b(dice|a die|roll\w*|pool|player|keeps a|gives a|issue)\b|\{|\d")


def sample():
    return read_save(sample_case(), {"ward": GAME}).match


def told(match, form="story", names=NAMES):
    return Telling(match.view(), names).markdown(form).replace("\\", "")


def letters(text):
    return "".join(filter(str.isalnum, text.lower()))


@pytest.mark.parametrize("form", FORMS)
def test_all_that_was_typed_is_told_in_the_order_in_which_it_was_said(form):
    match = sample()
    text, at = letters(told(match, form)), 0
    for entry in match.log:
        fields = ("character", "symptom", "cause", "words")
        for words in (letters(getattr(entry.move, name, "")) for name in fields):
            assert words in text
            if not isinstance(entry.move, moves.StateIssue):  # It comes with its first scene.
                at = text.index(words, at)


@pytest.mark.parametrize("seed", range(6))
def test_no_words_are_lost_wherever_a_case_is_cut_short(seed):
    case = Match(GAME, Script(3 + seed, acts=1 + seed % 3).setup, seed=seed)
    case.settle(dict.fromkeys(case.setup.seats, "random"))
    for position in range(0, len(case.log), 5):
        case.position = position
        view = case.view()
        if view.fate is None:
            view = GAME.view(GAME.apply(case.state, FACILITATOR, moves.GoToEnding()), AUDIENCE)
        for form in FORMS:
            text = letters(Telling(view, {}).markdown(form))
            assert [words for words in view.written if letters(words) not in text] == []


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("words", ["", "  ", HIDDEN])
def test_a_table_that_only_talked_gets_a_story_with_no_dice_and_no_gaps(form, words):
    numbered = {seat: f"Player {number}" for number, seat in enumerate(NAMES, 1)}
    match = with_words(sample(), words)
    text = told(match, form, numbered)
    assert not DICE_TALK.search(re.sub(r"Act \d", "", text))
    assert not re.search(r"“|hidden|:\s*$|  |[.*] the patient|^\*?[a-z]", text, re.M)
    assert text.startswith("# The Mystery Patient")
    assert re.search("Dr Finch.*Dr Heron.*the patient (was|is) cured", text, re.S)


def test_a_class_s_stories_do_not_all_begin_alike():
    openings = set()
    for patient in shipped().ideas("patients.ordinary_patient")[:7]:
        case = Script()
        case.play(PATIENT, moves.Tease(character=patient))
        openings.add(told(case).partition("Prologue")[2][:20])
    assert len(openings) >= 4


def test_a_case_that_goes_straight_to_its_ending_has_no_acts():
    case = Script()
    case.play(FACILITATOR, moves.GoToEnding())
    assert re.findall("## (.*)", told(case.finishes())) == ["Prologue", "Epilogue"]
    assert "no more time" in told(case)


def test_the_story_of_an_unfinished_case_says_so():
    match = sample()
    for position in range(len(match.log) + 1):
        match.position = position
        assert ("still open" in told(match)) is not match.over


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("he ate a  frog", "He ate a frog."),
        ("i think i'm ill, ", "I think I’m ill."),
        ('"look at his feet!"', "Look at his feet!"),
        ("'tis the fairies' fault", "'Tis the fairies' fault."),
        ('she says "no" and "never"', "She says ‘no’ and ‘never’."),
        ("iPad poisoning. very sad", "iPad poisoning. Very sad."),
        ("spots, i.e. measles (e.g. big ones)", "Spots, i.e. measles (e.g. big ones)."),
        ("ITS A CURSE", "ITS A CURSE."),
        ("well…", "Well…"),
        ("frogs 🐸", "Frogs 🐸"),
        ("¿quién sabe?", "¿Quién sabe?"),
        ("風邪です", "風邪です。"),
        (",", ","),
    ],
)
def test_whatever_was_typed_stands_as_a_sentence(typed, printed):
    assert sentence(typed, english=True) == printed


def test_a_play_has_a_cast_speeches_and_directions():
    case = Script()
    case.play(PATIENT, moves.Tease(character="Sir Pip, a small knight", symptom="rust"))
    case.opens(ANA, 4, "rain").agrees(BEN, 4).disagrees(CAL, 1, 1, symptom="dry", cause="tears")
    case.play(ANA, moves.Scorn("knights never cry"))
    script = told(case, "script", NAMES | {BEN: "Doctor Who"})
    assert "- **Sir Pip** – a small knight (Mo)\n- **Dr Ana** (Ana)\n- **Doctor Who**" in script
    assert script.partition("## Act 1\n\n")[2].split("\n\n")[:5] == [
        "*The doctors gather at the whiteboard.*",
        "**Dr Ana:** *(seizing the pen)* Rain.",
        "*Doctor Who checks the chart, and nods.*",
        "**Dr Cal:** *(objecting)* Dry. *(offering a rival theory)* Tears.",
        "**Dr Ana:** *(to Dr Cal, witheringly)* Knights never cry.",
    ]


def test_a_setting_in_another_language_gets_its_own_joining_words_and_none_of_ours():
    lines = {"story.opened": "{words} dit {who}.", "story.speech": "« {words} »"}
    french = Setting("La cour", language="fr", lines=lines | {"story.act": "Acte {number}"})
    case = Script(setting=french)
    case.play(PATIENT, moves.Tease(symptom="je tousse"))
    case.opens(ANA, 4, "un rhume").agrees(BEN, 4).agrees(CAL, 4, "il éternue")
    assert told(case).split("\n\n") == [
        *("# Je tousse", "Mo · Ana · Ben · Cal", "## ⁂", "Mo: « Je tousse. »", "## Acte 1"),
        *("« Un rhume, » dit Dr Ana.", "Dr Cal: « Il éternue. »", "…"),
    ]


def test_a_setting_s_own_ending_is_the_one_told():
    own = replace(shipped(), lines={"gentle.death.meaning": "The patient goes into stasis."})
    case = Script(setting=own, gentle_endings=True).acts(*[(ANA, 1, True)] * 3)
    assert all("goes into stasis" in told(case, form) for form in FORMS)


@pytest.mark.parametrize("export", BOARD.exports, ids=lambda export: export.label)
def test_players_words_and_a_setting_s_stay_text(export):
    markup = "<script>x</script> [a](b) ![c](d) *e* `f` | # &lt; {{ 1 }} {who}\n\n# g"
    setting = replace(shipped(), title="<script>", lines={"story.arrival": "<script>*a* {who}"})
    match = with_words(Script(setting=setting, acts=1).finishes(), markup)
    file = export.make(Scene.of(match, AUDIENCE, dict.fromkeys(NAMES, "<script>")))
    text = file.data.decode()
    html = MarkdownIt("commonmark").render(text) if file.name.endswith(".md") else text
    page = BeautifulSoup(html, "html.parser")
    assert not page.select("script, a, img, code")
    assert len(page.select("h1")) == 1
    assert "[a](b) ![c](d) *e* `f` | # &lt; {{ 1 }} {who} # g" in page.text


def test_the_story_s_files_keep_their_names():
    scene = Scene.of(sample(), AUDIENCE, NAMES)
    assert exports.as_markdown(scene).name == "diagnostic-ward-story.md"
    assert exports.as_page(scene).name == "diagnostic-ward-story.html"
