"""The board's templates and the story, with no browser."""

import json
import re
from html.parser import HTMLParser

import pytest
from bs4 import BeautifulSoup

from tablegames.engine import AUDIENCE, FACILITATOR, Call, Match
from tablegames.storage.saves import read_save
from tablegames.ward import GAME, moves
from tablegames.ward.content import MILDER_PROMPTS, sample_case
from tablegames.ward.settings import shipped
from tablegames.ward.state import Step
from tablegames_widgets.boards import Scene
from tablegames_widgets.pages.setup_screen import SetupScreen
from tablegames_widgets.ward import BOARD, exports
from tablegames_widgets.web import assets, wording
from tests.ward.cases import ANA, BEN, PATIENT, Script, with_words

MARKUP = "<script>x</script> [a](b) ![c](d) *e* `f` | # &lt; {{ 1 }}\n\n# g"


def sample():
    return read_save(sample_case(), {"ward": GAME}).match


def scene(match, seat=AUDIENCE, name="", **draft):
    names = {seat: name or f"Name {seat}" for seat in match.setup.seats}
    return Scene(seat, match.view(seat), match.waiting, names, draft)


def each_position(match):
    for position in range(len(match.log) + 1):
        match.position = position
        yield match


class Offered(HTMLParser):
    """The move behind each button."""

    def __init__(self, html):
        super().__init__()
        self.moves, self.form = [], None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        own = json.loads(attrs["data-fields"]) if attrs.get("data-action") == "play" else None
        if tag == "form":
            self.form = own
        elif tag == "button" and (own or attrs.get("type") != "button"):
            self.moves.append(GAME.read_move(own or self.form))


@pytest.mark.parametrize("case", [sample, lambda: Script().acts(*[(ANA, 4, False)] * 3).finishes()])
def test_every_awaited_seat_is_offered_a_move_and_every_offer_is_legal(case):
    for match in each_position(case()):
        for seat in (*match.setup.seats, FACILITATOR):
            part = "facilitator" if seat == FACILITATOR else "seat"
            offered = Offered(BOARD.draw(part, scene(match, seat))).moves
            assert offered or seat not in match.waiting.seats
            for move in offered:
                assert isinstance(move, Call) or seat in match.waiting.seats + match.waiting.also
                GAME.apply(match.state, seat, move)


def test_the_tracker_shows_a_rival_cause_while_its_dice_are_awaited():
    case = Script().opens(ANA, 2)
    case.play(BEN, moves.Disagree(cause="Too much homework"))
    assert "Too much homework" in BOARD.draw("table", scene(case))


def test_every_step_has_a_headline_a_line_to_read_and_a_hint_of_its_own():
    scripts = {}
    for match in each_position(sample()):
        html = BOARD.draw("facilitator", scene(match, FACILITATOR))
        scripts[match.state.step] = re.search(r'class="aloud".*?class="hint">(.+?)<', html, re.S)[1]
        assert ("Case closed" in html) is match.over
    assert set(scripts) == set(Step)
    assert len(set(scripts.values())) == len(Step)


def test_players_words_stay_text_on_every_page():
    for match in each_position(with_words(sample(), MARKUP)):
        for part, seat in (("table", AUDIENCE), ("facilitator", FACILITATOR), ("seat", PATIENT)):
            assert "<script" not in BOARD.draw(part, scene(match, seat, name="<script>"))


def test_w6_the_exact_odds_are_offered_to_a_doctor():
    case = Script().opens(ANA, 3).agrees(BEN, 4)
    assert "<strong>5/12</strong>, or about 41.7%" in BOARD.draw("seat", scene(case, "s4"))


@pytest.mark.parametrize("gentle", [False, True])
def test_w21_with_gentle_endings_nobody_dies_on_the_tracker_or_in_the_story(gentle):
    told = scene(Script(gentle_endings=gentle).acts(*[(ANA, 1, True)] * 3))
    for text in (BOARD.draw("table", told), exports.script_as_markdown(told).data.decode()):
        assert ("patient dies" in text) is not gentle


@pytest.mark.parametrize("draft", [{"ideas": "many"}, {"ideas": -(10**30)}, {"kind": ["x"]}])
def test_a_draft_that_makes_no_sense_still_gives_ideas(draft):
    match = Match(GAME, Script().setup)
    assert BOARD.draw("seat", scene(match, PATIENT, **draft)).count("data-fill") == 4


def test_a_waiting_phone_follows_the_story():
    case = Script().opens(ANA, 4).agrees(BEN, 4, "Spots").treats()
    so_far = BOARD.draw("common", scene(case, AUDIENCE)).partition("ward-so-far")[2]
    assert all(words in so_far for words in ("Spots", f"Issue of {BEN}", "an extra"))


def test_the_rules_page_has_every_clause_and_credits_the_designer():
    rules = (assets.PACKAGE / "ward/rules.md").read_text(encoding="utf-8")
    assert re.findall(r"^- \*\*W(\d+)\*\*", rules, re.M) == [str(n) for n in range(1, 22)]
    assert "James Mullen" in rules
    wording.use_school_wording(True)
    for term in GAME.school_words.keys() - MILDER_PROMPTS:
        assert term in rules
        assert term not in wording.worded(rules, "ward")


def shown(match):
    """Every page and download of a case, as a class would get them."""
    parts = [("table", AUDIENCE), ("common", AUDIENCE), ("facilitator", FACILITATOR), ("seat", ANA)]
    pages = [BOARD.draw(part, scene(match, seat)) for part, seat in parts]
    story = exports.as_markdown(scene(match)).data.decode()
    return " ".join([*(wording.worded_html(str(page), "ward") for page in pages), story])


def test_no_fairy_tale_prompt_is_about_religion_or_the_occult():
    offered = " / ".join(idea for ideas in shipped().prompts.values() for idea in ideas)
    assert not re.search(r"(?i)\b(pray|god|tarot|ghost|imp|summon|crystal|chalk circle)\b", offered)


@pytest.mark.parametrize(
    ("words", "changes"), [("Pray to the minor god of waiting rooms", True), ("Pray hard", False)]
)
def test_school_wording_changes_a_prompt_once_used_but_not_a_players_own_words(words, changes):
    case = Script().opens(ANA, 4, cause=words).agrees(BEN, 4).agrees("s4", 4)
    case.play(ANA, moves.Treat(words))
    before = shown(case).count("Pray")
    wording.use_school_wording(True)
    assert before >= 7
    assert shown(case).count("Pray") == (0 if changes else before)


@pytest.mark.parametrize("part", ["table", "common"])
def test_w18_when_the_last_act_decides_both_counts_are_shown(part):
    case = Script(last_act_decides=True).acts((ANA, 6, True), (ANA, 6, True))
    case.play(PATIENT, moves.Relapse())
    case.opens(ANA, 1).agrees(BEN, 1).treats().takes(ANA, 1, give=True)
    html = BOARD.draw(part, scene(case))
    assert "Act 3 decides" in html
    assert {"2 better, 1 worse", "0 better, 1 worse"} <= set(re.findall('label="(.*?)"', html))


@pytest.mark.parametrize("chosen", [False, True])
def test_the_papers_follow_the_set_up_page(chosen):
    screen = SetupScreen(BOARD)
    form = BeautifulSoup(screen.render(), "html.parser").find("form")
    assert len(form.select("[data-action=print]")) == 2  # So each button sends the form.
    options = dict.fromkeys(("gentle_endings", "last_act_decides", "short_scenes"), chosen)
    fields = {"names": {"s1": "Ada", "s2": "Ben", "s3": ""}, "options": options | {"patient": "s2"}}
    cards, sheet = (
        BeautifulSoup(screen.act("print", fields | {"number": number}).data, "html.parser")
        for number in (0, 1)
    )
    played_by = [card.select_one(".write-in span").text for card in cards.select("article")]
    assert played_by == ["Ben", "Ada", ""]
    assert ("patient dies" in sheet.text) is not chosen
    assert ("Nobody dies" in cards.text) is chosen
    assert ("twice as many" in cards.text) is not chosen
    assert [("in act 3" in paper.text) for paper in (cards, sheet)] == [chosen, chosen]


def test_w1_set_up_has_a_note_outside_four_to_six_players():
    assert [count for count in range(3, 9) if BOARD.seats_note(count)] == [3, 7, 8]


def drawn(part, match, seat=AUDIENCE):
    names = {seat: f"Name {seat}" for seat in match.setup.seats}
    return BeautifulSoup(BOARD.draw(part, Scene.of(match, seat, names)), "html.parser")


def texts(page, selector):
    return [" ".join(each.text.split()) for each in page.select(selector)]


@pytest.mark.parametrize(("acts", "played"), [(1, 1), (4, 2), (8, 5), (8, 8)])
def test_the_tracker_counts_every_die_of_any_number_of_acts(acts, played):
    case = Script(acts=acts, last_act_decides=True).acts(*[(ANA, 6, True)] * played)
    page = drawn("table", case)
    assert texts(page, ".ward-condition > p") == [f"▲{played} ▼0"]
    deciding = [f"Act {acts} decides ▲{int(played == acts)} ▼0"] if acts > 1 else []
    assert texts(page, ".ward-condition > small") == deciding
    assert len(page.select(".ward-progress li")) == acts + 2
    assert texts(page, "[aria-current]") == ["Ending" if played == acts else f"Act {played}"]


def test_dice_odds_and_the_story_follow_the_table_s_rules():
    case = Script(better_from=6, challenge_margin=2).opens(ANA, 4)
    assert len(drawn("table", case).select(".ward-pool .ward-die.worse")) == 1
    assert texts(drawn("table", case), ".ward-key") == ["▲ 6 better ▼ 1–5 worse"]
    (odds,) = texts(drawn("seat", case, BEN), "#ward-odds p")
    assert "beating 5 with 1 die is exactly 1/6" in odds
    case.treats().takes(ANA, 4, give=True)
    names = {seat: seat for seat in case.setup.seats}
    story = exports.script_as_markdown(Scene.of(case, AUDIENCE, names)).data.decode()
    assert "tends the patient, who gets worse" in story
    assert "House rules: lowest better die 6; lead that wins a challenge 2." in story
