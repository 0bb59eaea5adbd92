"""A class that makes cards: the brief, drafts, comments, the gallery, the vote and the bots."""

import json
import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from msgspec.structs import replace

from tablegames.dubious.balance import playtest
from tablegames.dubious.balance.results import signed
from tablegames.engine import Refusal
from tablegames_widgets import site
from tablegames_widgets.cards.activity import ACTIVITY
from tablegames_widgets.cards.review import Review
from tablegames_widgets.cards.workshop import Workshop
from tablegames_widgets.classroom.archive import download_everything, restore
from tablegames_widgets.dubious.card_design import DubiousDesign
from tablegames_widgets.dubious.playtest import BALANCE_LAB
from tests.classroom.test_archive import files_of, zipped
from tests.labs.classes import settled
from tests.lessons.embedded import field, words
from tests.widgets.phones import Phone, add_partner

GAMES = 6
WINS = [{"effect": "gain_vp", "amount": "10"}]


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    [brief, *_] = BALANCE_LAB.briefs()
    quick = type(brief)(replace(brief.start, games=GAMES))
    lab = type(BALANCE_LAB)(
        **vars(BALANCE_LAB) | {"briefs": lambda: [quick], "in_processes": False}
    )
    monkeypatch.setattr(DubiousDesign, "bots_lab", lab)


class Room:
    def __init__(self):
        self.classroom = site.classrooms().start("9B")
        self.classroom.change(activity=ACTIVITY.name)
        self.ada, self.ben, self.cy = map(self.join, ("Ada", "Ben", "Cy"))
        self.teacher = ACTIVITY.for_teacher(self.classroom)
        self.projector = ACTIVITY.for_projector(self.classroom)
        self.review = Review(Workshop(self.classroom))

    def join(self, name):
        return Phone(self.classroom.register.code, name)

    def part(self, selector):
        self.classroom.refresh()
        return part(self.teacher.render(), selector)

    def button(self, label):
        """What pressing it would do, as the teacher's page now stands."""
        self.classroom.refresh()
        buttons = BeautifulSoup(self.teacher.render(), "html.parser").select("button")
        found = next(each for each in buttons if words(each) == label)
        return lambda: self.teacher.act(found["data-action"], json.loads(found["data-fields"]))


@pytest.fixture
def room():
    return Room()


def part(html, selector):
    return " ".join(map(words, BeautifulSoup(str(html), "html.parser").select(selector)))


def send(phone, action, title, test=False, **card):
    draft = field(phone.page, "[name=draft]")
    assert phone.do(action, draft=draft, card={"title": title, **card}, test=test) is None


def make(phone, title, edit="", **card):
    phone.do("edit", card=edit) if edit else phone.do("new")
    send(phone, "save", title, **card)
    return site.library().search(words=title).holdings[0].card


def gallery(phone):
    phone.do("turn_to", gallery=True)
    return part(phone.page, ".workshop-gallery")


def test_the_teacher_sees_who_has_nothing_and_each_draft_as_it_is_typed(room):
    send(room.ada, "revise", "Half a go")
    moth = make(room.ben, "Moth")
    room.button("Drafts (1)")()
    assert "Half a go" in room.part("#drafts")
    assert room.part("#idle button") == "Comment to Cy"
    assert "Half a go" not in room.ben.page + room.projector.render()
    before = site.store().revision
    room.ada.do("discard")
    assert site.store().has_changed(room.teacher.topics, before)
    room.teacher.do_veto(moth.id, True)
    assert room.part("#idle button") == "Comment to Ada Comment to Ben Comment to Cy"


def test_a_comment_reaches_its_pupil_alone_and_a_newer_one_is_not_read_by_accident(room):
    moth = make(room.ada, "Moth")
    room.teacher.do_comment(room.ada.pupil.id, moth.id, "Too <b>cheap</b>")
    assert "about Moth Too <b>cheap</b>" in part(room.ada.page, "#teachers-comment")
    assert "cheap" not in room.ben.page + room.projector.render()
    seen = json.loads(field(room.ada.page, "#teachers-comment button", "data-fields"))
    room.teacher.do_comment(room.ada.pupil.id, moth.id, "Too dear")
    room.ada.do("got_it", **seen)
    assert "Sent: Too dear" in room.part("#saved")
    room.ada.do(
        "got_it", **json.loads(field(room.ada.page, "#teachers-comment button", "data-fields"))
    )
    assert "Read: Too dear" in room.part("#saved")
    assert words(room.ada.page).count("Too dear") == 1
    room.teacher.do_comment(room.ada.pupil.id, moth.id, " ")
    assert "Too dear" not in room.ada.page


def test_the_gallery_has_only_cards_as_the_teacher_saw_and_shared_them(room):
    moth = make(room.ada, "Moth")
    assert not gallery(room.ben)
    assert "not in the gallery" in room.ben.do("vote", card=moth.id, vote="fair")
    share, show = room.button("Share all below"), room.button("Show Moth")
    make(room.ada, "Rude", edit=moth.id)
    share()
    with pytest.raises(Refusal, match="just been changed"):
        show()
    assert not gallery(room.ben)
    for take_out in (
        lambda: room.button("Share Rude")(),
        lambda: make(room.ada, "Rude", edit=moth.id, flavour="Ruder"),
        lambda: room.button("Veto Rude")(),
    ):
        room.button("Show Rude")()
        assert "Rude" in gallery(room.ben)
        take_out()
        assert "Rude" not in room.ben.page + room.projector.render()
    for action in ("share", "brief", "comment", "results"):
        assert "cannot be done" in room.ada.do(action)


def test_each_has_one_vote_on_what_another_s_card_does(room):
    def tally():
        room.classroom.refresh()
        return room.review.tally(site.library().get(moth.id).card)

    moth = make(room.ada, "Moth")
    room.button("Share Moth")()
    assert "your own" in room.ada.do("vote", card=moth.id, vote="fair")
    for vote in ("weak", "weak", "strong"):
        room.ben.do("vote", card=moth.id, vote=vote)
    add_partner(room.cy, "Di")
    room.cy.do("vote", card=moth.id, vote="fair")
    assert tally() == {"strong": 1, "fair": 2}
    room.classroom.remove(room.ben.pupil.id)
    make(room.ada, "Big Moth", edit=moth.id)
    assert tally() == {"fair": 2}
    make(room.ada, "Big Moth", edit=moth.id, cost="9")
    assert not tally()


def test_votes_go_on_the_projector_beside_the_bots_finding_when_the_teacher_asks(room):
    cheat = make(room.ada, "Cheat", cost="0", abilities=WINS)
    make(room.ben, "Song", text="Sing.")
    room.button("Share all below")()
    room.cy.do("vote", card=cheat.id, vote="strong")
    assert "Cheat" not in room.projector.render()
    room.button("Project the votes")()
    settled(lambda: "Playing it" not in room.projector.render())
    change = signed(round(playtest(cheat, games=GAMES, players=2, seed=1).change, 1))
    first, second = (part(room.projector.render(), f"tbody tr:nth-child({n})") for n in (1, 2))
    assert first.startswith("Cheat 0 0 1")
    assert f"{change} wins per 100 games" in first
    assert f"{change} wins per 100 games" in room.part("#saved")
    assert second == "Song 0 0 0 No result. Bots cannot read its own words."


def test_a_pupil_tests_her_card_from_the_maker_and_keeps_the_numbers(room):
    send(room.ada, "save", "Cheat", test=True, cost="0", abilities=WINS, flavour="Ha.")
    [holding] = site.library().holdings()
    assert room.ada.do("nudge", name="cost", block=0, by=1) is None
    assert "own cards" in room.ben.do("test", card=holding.id)
    again = Phone(device=room.ada.device)
    assert "Put these numbers on my card" in again.page
    for _ in range(2):
        assert again.do("retune") is None
    assert site.library().get(holding.id).card == replace(holding.card, cost=1)
    room.teacher.do_veto(holding.id, True)
    assert "Balance lab" not in again.page


def said_in(classroom):
    review = Review(Workshop(classroom))
    [holding] = review.gallery()
    comments = review.comments(classroom.register.pupils[0].id)
    return review.brief(), review.tally(holding.card), comments[holding.id].text


def test_the_brief_comments_and_votes_travel_in_the_download(room, monkeypatch, tmp_path):
    moth = make(room.ada, "Moth")
    room.teacher.act("brief", {"text": "Insects"})
    assert "and the projector: Insects" in re.sub("<.*?>", "", room.teacher.render())
    assert "Insects" in room.ben.page
    assert "Insects" in room.projector.render()
    room.teacher.do_comment(room.ada.pupil.id, moth.id, "=Good")
    room.button("Share Moth")()
    room.ben.do("vote", card=moth.id, vote="weak")
    assert b"Ada,Moth,1,0,0,,'=Good" in files_of(room.classroom)["cards/votes.csv"].replace(
        b'"', b""
    )
    data = download_everything(room.classroom).data
    monkeypatch.setenv(site.DATA_DIR, str(tmp_path / "another-server"))
    assert said_in(restore(data)) == ("Insects", {"weak": 1}, "=Good")


def test_a_kept_download_opens_with_what_was_said_of_its_cards():
    folder = Path(__file__).parents[1] / "formats" / "class-v2-cards-reviewed"
    files = {f.relative_to(folder).as_posix(): f.read_bytes() for f in folder.rglob("*.json")}
    classroom = restore(zipped(files))
    assert said_in(classroom) == ("Insects", {"weak": 1}, "Good")
    assert "wins per 100 games" in ACTIVITY.for_teacher(classroom).render()
