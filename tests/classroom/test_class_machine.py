"""A class, through its own pages, in any order of the things that happen in a lesson."""

import html
import json
import re
from dataclasses import dataclass, field
from itertools import count

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tablegames.classroom import splitting
from tablegames.classroom.register import team_name
from tablegames.engine import Refusal
from tablegames.leader import PRESETS, Rules
from tablegames.leader.moves import Guess
from tablegames_widgets import site
from tablegames_widgets.classroom.archive import download_backup, restore
from tablegames_widgets.classroom.class_screen import ClassScreen
from tests.browser.driving import lay_table
from tests.widgets.phones import Phone

ANY = st.integers(0, 11)
SEEDS = count()


@dataclass
class Person:
    name: str
    phone: Phone
    id: str = ""


@dataclass
class Secret:
    text: str
    game: int
    seat: str
    may_see: set[str] = field(default_factory=set)


def one_of(items, number):
    items = list(items)
    return items[number % len(items)]


def warns(page, action):
    return re.search(rf'data-action="{action}"[^>]*data-confirm="[^"]*secrets', page)


class Lesson(RuleBasedStateMachine):
    """A game goes by its seed, which a restore keeps."""

    @initialize(game=st.sampled_from(["leader", "leader", "ward"]), pupils=st.integers(3, 5))
    def start(self, game, pupils):
        self.open(site.classrooms().start("9B"))
        self.people, self.gone, self.secrets, self.results = [], [], [], {}
        self.numbers = count(11)
        for _ in range(pupils):
            self.join()
        size, options = (2, {"rules": PRESETS[0].rules}) if game == "leader" else (3, {})
        plan = splitting.plan_tables(range(size, size + 1), pupils, size)
        tables = [lay_table(game, [""] * size, next(SEEDS), **options) for _ in plan.tables]
        for table, seats in zip(tables, splitting.seats_for(tables[0].game, plan), strict=True):
            table.reseat(seats)
        splitting.split(self.classroom, plan, self.classroom.register.pupils, tables)
        self.open(self.classroom)
        self.write_secrets()

    def open(self, classroom):
        self.classroom, self.teacher = classroom, ClassScreen(classroom)

    def press(self, action):
        """Whether the teacher's page had that button."""
        button = re.search(
            rf'data-action="{action}"(?: data-fields="(.*?)")?', self.teacher.render()
        )
        if button:
            self.teacher.act(action, json.loads(html.unescape(button[1] or "{}")))
        return bool(button)

    def new_name(self):
        return f"Kid{next(self.numbers)}"

    def place_of(self, person):
        pupil = self.classroom.pupil(person.id)
        games = site.tables().run_from(pupil.table)
        return (games[-1].match.seed, pupil.seat) if games else None

    def trust(self, person):
        """The teacher seated them, and was warned of what they would see."""
        for secret in self.secrets:
            if (secret.game, secret.seat) == self.place_of(person):
                secret.may_see.add(person.id)

    def sign_in(self, person):
        person.phone.do("code", code=self.classroom.register.code)
        assert person.phone.do("join", name=person.name) is None
        self.press("let_in")
        assert person.id in ("", person.phone.pupil.id), "One person has become two pupils."
        person.id = person.phone.pupil.id

    def party(self, person):
        return [other for other in self.people if other.phone is person.phone]

    @rule()
    def join(self):
        self.people.append(Person(self.new_name(), Phone()))
        self.sign_in(self.people[-1])

    @rule(who=ANY)
    def leave_and_come_back(self, who):
        person = one_of(self.people, who)
        person.phone.do("leave")
        for partner in self.party(person):
            if partner is not person:
                partner.phone = Phone()
                self.sign_in(partner)
        self.sign_in(person)

    @rule(who=ANY, whom=ANY, newcomer=st.booleans())
    def pair_up(self, who, whom, newcomer):
        person, partner = one_of(self.people, who), one_of(self.people, whom)
        if newcomer:
            partner = Person(self.new_name(), Phone())
            person.phone.do("pairing", on=True)
            if person.phone.do("pair", name=partner.name):
                person.phone.do("pairing", on=False)
                return
            partner.id = self.classroom.register.pupils[-1].id
            self.people.append(partner)
        else:
            try:
                self.teacher.act("pair", {"pupil": person.id, "partner": partner.id})
            except Refusal:
                return
        partner.phone = person.phone
        for secret in self.secrets:  # They are looking at the same screen.
            if person.id in secret.may_see:
                secret.may_see.add(partner.id)

    @rule(who=ANY)
    def split_up(self, who):
        person = one_of(self.people, who)
        if len(self.party(person)) == 2:
            person.phone.do("pairing", on=True)
            assert person.phone.do("split_up", leaving=person.id) is None
            person.phone = Phone()
            self.sign_in(person)

    @rule(who=ANY)
    def new_phone(self, who):
        person = one_of(self.people, who)
        old, new = person.phone, Phone()
        for each in self.party(person):
            each.phone = new
        self.sign_in(person)
        assert "The code on the board" in old.page

    @rule(who=ANY)
    def rename(self, who):
        person, bots = one_of(self.people, who), self.bots()
        person.name = self.new_name()
        self.teacher.act("rename", {"pupil": person.id, "name": person.name})
        assert self.bots() == bots, "A rename has switched off a bot."

    def bots(self):
        return [seat.bot for table in self.classroom.tables().values() for seat in table.seats]

    @rule(who=ANY, where=ANY)
    def move(self, who, where):
        person = one_of(self.people, who)
        self.teacher.act("pick", {"pupil": person.id})
        page = self.teacher.render()
        place = one_of(re.findall(r'<option value="(\w+/\w+)"', page), where)
        self.teacher.act("move", {"pupil": person.id, "place": place})
        if warns(page, "move"):
            for each in self.party(person):
                self.trust(each)

    @rule()
    def seat_them(self):
        waiting = [person for person in self.people if not self.place_of(person)]
        warned = warns(self.teacher.render(), "absorb")
        if self.press("absorb") and warned:
            for person in waiting:
                self.trust(person)

    @precondition(lambda self: len(self.people) > 2)
    @rule(who=ANY)
    def remove(self, who):
        self.gone.append(self.people.pop(who % len(self.people)))
        self.teacher.act("remove", {"pupil": self.gone[-1].id})
        if self.party(self.gone[-1]):  # The partner keeps the device.
            self.gone[-1].phone = Phone()

    @rule(who=ANY, playing=st.booleans())
    def bot(self, who, playing):
        if self.place_of(person := one_of(self.people, who)):
            self.teacher.act("bot", {"pupil": person.id, "playing": playing})

    @rule()
    def write_secrets(self):
        for table in self.classroom.tables().values():
            for seat in table.seats if table.game.has_secrets and not table.match.over else ():
                place = (table.match.seed, seat.id)
                if team := [p for p in self.people if self.place_of(p) == place]:
                    text = f"{next(self.numbers)}.37"
                    guess = Guess(Rules.parse(f"black + red -> destroy black {text}%"))
                    table.play(seat.id, guess, table.at)
                    shown = [p for p in team if p.phone.pupil.id == p.id]
                    for person in shown[:1]:
                        person.phone.do("draft", tap="look", tab="rules")
                        assert text in person.phone.page
                    may_see = {each.id for person in team for each in self.party(person)}
                    self.secrets.append(Secret(text, *place, may_see))

    @rule(which=ANY)
    def finish(self, which):
        table = one_of(self.classroom.tables().values(), which)
        while not table.match.over:
            seat = table.match.waiting.seats[0]
            table.play(seat, table.match.bot_move(seat, "random"), table.at)

    @rule()
    def next_game(self):
        for table in self.classroom.tables().values():
            if table.match.over:
                site.tables().play_again(table)

    @rule(victim=ANY)
    def restore_with_a_snoop_first(self, victim):
        self.open(restore(download_backup(self.classroom).data))
        snoop = Phone(self.classroom.register.code, one_of(self.people, victim).name)
        page = snoop.page
        snoop.do("leave")
        if any(secret.text in page for secret in self.live_secrets()):
            assert "signed out" in self.teacher.render(), "A snoop has left no trace."
        for person in self.people:
            person.phone = Phone()
            self.sign_in(person)

    def live_secrets(self):
        return [secret for secret in self.secrets if secret.game not in self.results]

    @invariant()
    def a_device_does_the_work_of_those_who_are_at_it(self):
        for person in self.people:
            at_it = {each.id for each in self.party(person)}
            assert set(self.classroom.party_of(person.phone.pupil.id).ids) == at_it

    @invariant()
    def finished_results_never_change(self):
        for table in self.classroom.every_game():
            if table.match.over:
                seed, seats = table.match.seed, table.save().seats
                teams = [
                    [p for p in self.people if self.place_of(p) == (seed, s.id)] for s in seats
                ]
                now = (table.game.result(table.match.state), [seat.bot for seat in seats])
                then, labels, teams = self.results.setdefault(seed, (now, seats, teams))
                names = [
                    team_name([person.name for person in team]) if team else label.name
                    for team, label in zip(teams, labels, strict=True)
                ]
                assert [seat.name for seat in seats] == names, "A result has changed hands."
                assert now == then, "A result has changed."

    @invariant()
    def nobody_sees_anothers_secret(self):
        secrets = self.live_secrets()
        for person in self.people + self.gone if secrets else ():
            page = person.phone.page
            for secret in secrets:
                assert secret.text not in page or person.id in secret.may_see, "A secret is out."

    @invariant()
    def a_game_under_way_names_those_who_sit_at_it(self):
        for table in self.classroom.tables().values():
            for seat in () if table.match.over else table.seats:
                place = (table.match.seed, seat.id)
                named = [p for p in self.people + self.gone if p.name in seat.name]
                assert named == [p for p in self.people if self.place_of(p) == place][: len(named)]
                assert named or place not in map(self.place_of, self.people)


TestLesson = Lesson.TestCase
TestLesson.settings = settings(
    max_examples=12, stateful_step_count=14, phases=[Phase.generate, Phase.shrink]
)
