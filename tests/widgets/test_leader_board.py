"""Save our Leader's board, driven through its screens with no browser."""

import csv
import io
import re
from contextlib import suppress
from random import Random
from typing import get_args

import msgspec
import pytest

from tablegames.engine import AUDIENCE, FACILITATOR, Match, Refusal, seat_ids
from tablegames.leader import COLOURS, GAME, LOCATIONS, PRESETS, Batch, Orders, Rules, Special
from tablegames_widgets.boards import Scene
from tablegames_widgets.leader import BOARD, exports
from tablegames_widgets.leader.choices import AnyTap, Destroy, Touch, draft_of
from tablegames_widgets.pages.panel_screen import PanelScreen
from tablegames_widgets.pages.projector_screen import ProjectorScreen
from tablegames_widgets.pages.setup_screen import SetupScreen
from tablegames_widgets.web import Upload, wording
from tests.browser.driving import lay_table
from tests.leader.secrets import other_secrets

VIRUS, DOCTOR = seat_ids(2)
QUIET = Rules()
BLACK_MEETS_RED = {"first": "black", "second": "red", "effect": "destroy", "colour": "black"}


class Player:
    def __init__(self, panel, seat):
        self.panel, self.seat = panel, seat

    def tap(self, tap, **fields):
        self.panel.act("draft", {"by": self.seat, "tap": tap, **fields})

    def touch(self, *locations):
        for location in locations:
            self.tap("touch", location=location)

    def play(self, move, **fields):
        self.panel.act("play", {"at": self.panel.table.at, "by": self.seat, "type": move, **fields})

    def send(self, *locations):
        self.touch(*locations)
        self.play("send")

    @property
    def scene(self):
        return Scene.at(self.panel.table, self.seat)

    @property
    def orders(self):
        return draft_of(self.scene).orders

    def page(self):
        self.panel.act("choose", {"seat": self.seat})
        return self.panel.render()


def sit_down(turns_played=0, names=("Ada", "Ben"), rules=QUIET, **options):
    panel = PanelScreen(lay_table("leader", names, rules=rules, **options))
    virus, doctor = Player(panel, VIRUS), Player(panel, DOCTOR)
    for _ in range(turns_played):
        virus.send("brain", "brain", "testes")
        doctor.send("heart", "lungs", "testes")
    return panel, virus, doctor


def words(html):
    return " ".join(re.sub(r"<[^>]*>", " ", html).split())


def send_button(html):
    found = re.search(r'<div class="send row">\s*<button([^>]*)>(.*?)</button>', html, re.DOTALL)
    return words(found[2]), "disabled" not in found[1]


def every_page(view_of, seat, match):
    """All that can be drawn for a seat, whatever it or the referee asks to see."""
    names = {each: f"Name {each}" for each in match.setup.seats}
    view = view_of(seat)
    if seat in names:
        drafts = [{"turn": view.turn, "tab": tab} for tab in ("orders", "reports", "rules")]
        return [BOARD.draw("seat", Scene(seat, view, match.waiting, names, d)) for d in drafts]
    scenes = [
        Scene(seat, view, match.waiting, names, showing={"page": page})
        for page in ("report", "rules", "guesses", "orders")
    ]
    part = "table" if seat == AUDIENCE else "facilitator"
    return [*(BOARD.draw(part, scene) for scene in scenes), exports.reports(scenes[0]).data]


def test_l5_three_taps_make_a_plain_order_and_the_button_says_what_is_missing():
    _, virus, _ = sit_down()
    virus.touch("brain")
    assert send_button(virus.page()) == ("Still to place: green, yellow", False)
    virus.touch("liver", "brain")
    assert send_button(virus.page()) == ("Send my orders", True)
    assert virus.orders == Orders(
        (Batch("black", "brain", 10), Batch("green", "liver", 10), Batch("yellow", "brain", 10))
    )


@pytest.mark.parametrize(("asked", "second"), [("3", 3), ("0", 1), ("999", 9)])
def test_l5_a_split_always_adds_up(asked, second):
    _, virus, _ = sit_down()
    virus.touch("brain")
    virus.tap("pick", tool="black", splitting=True)
    virus.touch("colon")
    virus.tap("share", colour="black", count=asked)
    assert virus.orders.place == (
        Batch("black", "brain", 10 - second),
        Batch("black", "colon", second),
    )


@pytest.mark.parametrize("count", ["31", 10_000_000])
def test_l6_an_illegal_order_cannot_be_sent_and_the_draft_stays(count):
    _, virus, _ = sit_down(2)
    virus.touch("brain", "brain", "brain")
    virus.tap("destroy", colour="black", location="brain", count=count)
    draft = virus.orders
    reason, enabled = send_button(virus.page())
    with pytest.raises(Refusal) as refusal:
        virus.play("send")
    assert (reason, enabled, virus.orders) == (str(refusal.value), False, draft)
    virus.tap("destroy", colour="black", location="brain", count="30")
    virus.play("send")
    assert virus.scene.view.own.sent.destroy == (Batch("black", "brain", 30),)


def test_l7_there_is_no_seventh_card_and_one_can_be_taken_back():
    _, virus, _ = sit_down()
    virus.tap("pick", tool="card")
    virus.touch(*["heart"] * 6)
    with pytest.raises(Refusal, match="no Stimulation cards left"):
        virus.touch("heart")
    virus.tap("withdraw", location="heart")
    assert virus.orders.stimulate == ("heart",) * 5


def test_l8_sent_orders_can_be_seen_and_replaced():
    _, virus, doctor = sit_down()
    virus.send("brain", "brain", "brain")
    assert send_button(virus.page()) == ("✓ Orders sent", False)
    virus.tap("pick", tool="green")
    virus.touch("colon")
    assert send_button(virus.page()) == ("Replace my orders", True)
    virus.play("send")
    doctor.send("heart", "heart", "heart")
    assert virus.scene.view.leaders[0].body["colon"] == (0, 10, 0, 0, 0, 0)


def test_l9_the_referee_sees_who_has_sent_and_a_missed_turn_leaves_no_stale_draft():
    panel, virus, doctor = sit_down()
    virus.send("brain", "brain", "brain")
    doctor.touch("heart")
    assert "Ada ✓ sent Ben to send" in words(panel.render())
    Player(panel, FACILITATOR).play("resolve")
    assert (doctor.scene.view.turn, doctor.orders) == (2, Orders())


def test_in_a_crowd_the_referee_is_shown_only_those_who_have_yet_to_send():
    panel, virus, _ = sit_down(names=("Ada", "Ben", "Cy", "Di"))
    virus.send("brain", "brain", "brain")
    script = words(BOARD.draw("facilitator", Scene.at(panel.table, FACILITATOR)))
    assert "1 of 4 have sent" in script
    assert "Ada" not in script


def test_a_phone_says_how_its_own_side_stands():
    _, virus, doctor = sit_down(1)  # The virus has the brain, and the testes are level.
    assert "You trail 1–2." in words(BOARD.draw("phone", virus.scene))
    assert "You lead 2–1." in words(BOARD.draw("phone", doctor.scene))


def test_l15_the_doctor_nominates_a_pair_or_burns_a_card():
    _, virus, doctor = sit_down(2)
    virus.tap("choose", special={})
    virus.send("brain", "brain", "brain")
    doctor.send("heart", "heart", "heart")
    offered = re.findall(r"Remove (.*?), with every cell", doctor.page())
    assert offered == ["Testes", "Testes2", "Testes and Testes2"]
    doctor.tap("choose", special=msgspec.to_builtins(Special(burn=True)))
    assert "5 cards" in words(doctor.page())
    doctor.send("heart", "heart", "heart")
    virus.send("brain", "brain", "brain")
    assert "Testes removed Testes2 removed" in words(virus.page())


def test_a_guess_climbs_by_rungs_and_leaves_the_draft_and_the_page_alone():
    panel, virus, _ = sit_down()
    virus.send("brain", "brain", "brain")
    virus.tap("pick", tool="card")
    virus.touch("heart")
    virus.page()
    for step in (1, 1, 1, 1, -1):
        virus.play("guess", step=step, **BLACK_MEETS_RED)
    assert virus.scene.view.own.guess == Rules.parse("black + red -> destroy black 5%")
    assert virus.orders.stimulate == ("heart",)
    assert "Only Ada should look" in words(panel.render())


def test_l19_odds_are_for_open_games_and_go_when_the_draft_changes():
    _, virus, _ = sit_down(mode="open")
    virus.touch("brain", "heart", "lungs")
    virus.tap("forecast")
    assert re.search(r"Liver 0% \d+%", words(virus.page()))
    virus.tap("clear")
    assert "chance that you lead" not in virus.page()

    _, virus, _ = sit_down()
    virus.touch("brain", "heart", "lungs")
    assert "Preview" not in virus.page()
    with pytest.raises(Refusal, match="mystery"):
        virus.tap("forecast")


def test_the_projector_shows_the_report_picked_until_the_turn_ends():
    panel, virus, doctor = sit_down(2)
    projector = ProjectorScreen(panel.table)
    panel.act("show", {"choice": {"turn": 1}})
    virus.send("brain", "brain", "brain")
    assert "Report 1 of 5" in projector.render()
    doctor.send("heart", "heart", "heart")
    assert "Report 3 of 5" in projector.render()


def test_l16_two_tables_that_differ_only_in_secrets_look_the_same_to_everyone_else():
    def seen(seed, chance, location, cards):
        rules = Rules.parse(f"black + red -> destroy black {chance}%")
        panel, virus, doctor = sit_down(rules=rules, seed=seed)
        for _ in range(2):  # Black never meets red, so the reports match.
            virus.touch("brain", "brain", "brain")
            virus.tap("pick", tool="card")
            virus.send(*["colon"] * cards)
            doctor.send("heart", "heart", "heart")
        virus.play("guess", per_cent=str(chance), **BLACK_MEETS_RED)
        virus.send(location, location, location)
        virus.tap("choose", special={} if cards else None)
        pages = [virus.page()]
        panel.act("choose", {})
        pages += [panel.render(), ProjectorScreen(panel.table).render()]
        for tab in ("orders", "reports", "rules"):
            doctor.tap("look", tab=tab)
            pages.append(doctor.page())
        with pytest.raises(Refusal, match="mystery"):
            panel.act("export", {"number": 1})
        pages.append(panel.act("export", {"number": 0}).data.decode())
        return [str(page).replace(panel.table.id, "") for page in pages]

    (own, *others), (own_too, *others_too) = seen(1, 7, "liver", 0), seen(2, 31, "lungs", 2)
    assert own != own_too
    assert others == others_too


def test_l16_no_secret_changes_a_page_of_those_who_do_not_know_it():
    match, compared = Match(GAME, GAME.setup(seat_ids(2), rules=PRESETS[0].rules), 3), 0
    match.play_out("random")
    for position in range(1, len(match.log), 4):
        match.position = position
        for knowers, other in other_secrets(match.state, Random(0)):
            for seat in {VIRUS, DOCTOR, AUDIENCE, FACILITATOR} - set(knowers):
                changed = every_page(lambda seat, state=other: GAME.view(state, seat), seat, match)
                assert changed == every_page(match.view, seat, match)
                compared += 1
    assert compared


@pytest.mark.parametrize("players", [2, 6])
def test_school_wording_reaches_every_page_and_download(players):
    wording.use_school_wording(True)
    match = Match(GAME, GAME.setup(seat_ids(players), rules=PRESETS[0].rules), 5)
    match.play_out("random")
    shown = ""
    for position in range(len(match.log), 0, -players):
        match.position = position
        for seat in (VIRUS, DOCTOR, AUDIENCE, FACILITATOR):
            for page in every_page(match.view, seat, match):
                is_file = isinstance(page, bytes)
                shown += page.decode() if is_file else wording.worded_html(str(page), "leader")
    shown = re.sub(r'data-fields="[^"]*"', "", shown)
    assert "Tonsillectomy" in shown
    assert not re.search("testes|castrat|grow a pair", shown, re.IGNORECASE)


def test_reports_download_as_a_row_for_each_location_and_names_stay_text():
    panel, _, _ = sit_down(2, names=("=1+1", "<b>Ben</b>"))
    text = panel.act("export", {"number": 0}).data.decode("utf-8-sig")
    rows = list(csv.reader(io.StringIO(text)))
    assert len(rows) == 1 + 2 * 6
    assert ",".join(rows[7]) == "1,'=1+1,<b>Ben</b>,2,Brain,30,30,0,0,0,0,virus"
    assert "<b>Ben" not in panel.render()


def start(**options):
    fields = {"names": {VIRUS: "", DOCTOR: ""}, "bots": {}, "options": options}
    return SetupScreen(BOARD).act("start", fields).screen


def upload(text):
    return msgspec.to_builtins(Upload("secret-name.txt", text.encode()))


def test_rules_come_from_a_preset_a_file_or_the_generator():
    text = "red + black -> destroy red 37%"
    uploaded = start(source="file", file=upload(text))
    assert uploaded.table.match.state.rules == Rules.parse(text)
    assert not re.search("37%|secret-name", uploaded.render())
    assert start(source=PRESETS[1].name).table.match.state.rules == PRESETS[1].rules
    assert start(source="fresh", mode="open").table.match.view().rules.lines


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"source": "file"}, "Choose a rule file"),
        ({"source": "file", "file": upload("# nothing")}, "no rules"),
        ({"source": "file", "file": upload("red + blak -> destroy red")}, "black"),
        ({"source": "other"}, "no such rule set"),
    ],
)
def test_a_bad_rule_set_is_refused_with_its_reason(options, reason):
    with pytest.raises(Refusal, match=reason):
        start(**options)


def test_l9_a_seat_is_told_which_of_its_turns_were_placed_at_random():
    panel, virus, doctor = sit_down(1)
    doctor.send("brain", "brain", "brain")
    panel.act("play", {"at": panel.table.at, "type": "resolve"})
    for player, turn, missed in ((virus, 1, False), (virus, 2, True), (doctor, 2, False)):
        panel.act("choose", {})
        player.tap("look", tab="reports", reading={"turn": turn})
        page = words(player.page())
        assert ("your cells were placed at random" in page) == missed
        assert ("You played" in page) != missed


@pytest.mark.parametrize("count", [-1, 10**400], ids=["negative", "vast"])
def test_an_absurd_number_to_destroy_is_refused_and_the_draft_stays(count):
    _, virus, _ = sit_down(1)
    virus.tap("destroy", colour="black", location="brain", count=3)
    with pytest.raises(Refusal, match="from 0 to 10,000,000"):
        virus.tap("destroy", colour="black", location="brain", count=count)
    assert virus.orders.destroy == (Batch("black", "brain", 3),)


@pytest.mark.parametrize("turns_played", [0, 2, 4])
def test_no_tap_leaves_a_draft_that_cannot_be_drawn(turns_played):
    rng, (_, virus, _) = Random(turns_played), sit_down(turns_played, mode="open")
    numbers = [0, 1, 3, 7, 99_999, 10**7, -5, 10**30, 10**400, -(10**400), 2.5, "", None]
    choices = {
        "tool": [*COLOURS[:4], "card", "destroy"],
        "splitting": [True, False],
        "colour": COLOURS[:4],
        "location": LOCATIONS,
        "count": numbers,
        "place": [1, 1, 2, 0, -1, 10**30],
        "special": [None, {}, {"burn": True}, *({"nominate": at} for at in LOCATIONS)],
        "tab": ["orders", "orders", "reports", "rules"],
        "pair": [None, ["black", "red"], ["blue", "black"]],
        "reading": [{key: n} for key in ("turn", "leader", "label") for n in numbers[::2]],
    }
    kept = set()
    for kind in rng.choices([*get_args(AnyTap), *[Touch, Destroy] * 3], k=150):
        fields = {name: rng.choice(choices[name]) for name in kind.__struct_fields__}
        with suppress(Refusal):
            virus.tap(kind.__name__.lower(), **fields)
            kept.add(kind)
        assert "the virus" in BOARD.draw("seat", virus.scene)
    assert {Touch, Destroy} < kept


def test_undo_gives_back_the_orders_for_that_turn_alone():
    panel, virus, doctor = sit_down()
    virus.touch("brain", "liver", "heart")
    written = virus.orders
    virus.play("send")
    panel.act("undo", {"at": panel.table.at})
    doctor.send("heart", "lungs", "testes")
    assert virus.orders == written
    panel.act("play", {"at": panel.table.at, "type": "resolve"})
    assert virus.orders == Orders()


def test_hide_asks_first_if_changes_to_sent_orders_would_be_ignored():
    _, virus, _ = sit_down()
    virus.send("brain", "liver", "heart")
    for location, asks in (("lungs", True), ("brain", False)):
        virus.tap("pick", tool="black")
        virus.touch(location)
        hide = re.search(r"<button[^>]*>Hide<", virus.page())[0]
        assert ("earlier orders will be played" in hide) == asks


def test_l9_a_player_is_told_on_the_order_form_that_cells_were_placed_at_random():
    panel, virus, doctor = sit_down()
    virus.send("brain", "liver", "heart")
    panel.act("play", {"at": panel.table.at, "type": "resolve"})
    assert "no orders on turn 1, so your cells were placed at random" in doctor.page()
    assert "were placed at random" not in virus.page()


def test_l5_a_colour_is_split_as_many_ways_as_the_house_rule_allows():
    _, virus, _ = sit_down(split=3)

    def black():
        return {b.location: b.count for b in virus.orders.place if b.colour == "black"}

    virus.touch("brain")
    for location in ("heart", "lungs"):
        assert 'aria-label="Split black"' in virus.page()
        virus.tap("pick", tool="black", splitting=True)
        virus.touch(location)
    assert black() == {"brain": 4, "heart": 3, "lungs": 3}
    assert 'aria-label="Split black"' not in virus.page()
    virus.tap("share", colour="black", place=2, count=99)
    assert black() == {"brain": 1, "heart": 3, "lungs": 6}
    virus.send("liver", "liver")
    assert virus.scene.view.own.sent

    _, virus, _ = sit_down(split=1)
    virus.touch("brain")
    assert 'aria-label="Split black"' not in virus.page()


def test_the_form_and_the_replay_follow_the_house_rules():
    house = {"turns": 2, "interactions": 30, "card_power": 3, "new_cells": 7}
    panel, virus, doctor = sit_down(**house)
    for said in ("Where do 7 black", "after turn 2", "Each triples", "not in this game"):
        assert said in words(virus.page())
    for _ in range(2):
        virus.tap("pick", tool="card")
        virus.touch("brain", "brain")
        assert "270+ meetings" in words(virus.page())
        virus.tap("pick", tool="black")
        virus.send("brain", "brain", "brain")
        doctor.send("heart", "heart", "heart")
    panel.table.show({"page": "replay"})
    assert "After 270 meetings" in ProjectorScreen(panel.table).render()
