"""The teacher's side of the handout, and the chart on the projector."""

from collections.abc import Set
from pathlib import PurePath

from msgspec.structs import replace

from tablegames.classroom import Classroom
from tablegames.engine import Refusal, Words, require
from tablegames.leader import COLOURS, PRESETS, Rules

from ...web import Download, Screen, Upload, render
from . import files
from .trial import MAX_CARDS, Cards
from .work import Work


class ProjectorScreen(Screen):
    def __init__(self, classroom: Classroom) -> None:
        self.work = Work(classroom)

    @property
    def topics(self) -> Set[str]:
        return {self.work.handout_topic, self.work.chart_topic, self.work.classroom.topic}

    def render(self) -> str:
        handout = self.work.latest()
        if handout is None:
            return render("leader/handout/projector.html", handout=None)
        rows = [row for row in self.work.rows(handout) if not row.hidden]
        enlarged = self.work.enlarged(handout)
        large = next((row for row in rows if row.id == enlarged), None)
        return render(
            "leader/handout/projector.html",
            handout=handout,
            rows=rows,
            large=large,
            colours=COLOURS,
        )


class TeacherScreen(ProjectorScreen):
    def __init__(self, classroom: Classroom) -> None:
        super().__init__(classroom)
        self.preparing = False
        self.offer = PRESETS[0]
        """What the form is filled with."""
        self.fillings = 0

    def render(self) -> str:
        handout = self.work.latest()
        if handout is None or self.preparing:
            return render(
                "leader/handout/prepare.html",
                handout=handout,
                colours=COLOURS,
                presets=PRESETS,
                offer=self.offer,
                fillings=self.fillings,
                max_cards=MAX_CARDS,
            )
        rows = self.work.rows(handout)
        handed_in = {row.id for row in rows}
        return render(
            "leader/handout/teacher.html",
            handout=handout,
            rows=rows,
            enlarged=self.work.enlarged(handout),
            awaited=[p.name for p in self.work.classroom.register.pupils if p.id not in handed_in],
        )

    def do_prepare(self, preparing: bool) -> None:
        self.preparing = preparing

    def do_preset(self, name: str) -> None:
        preset = next((preset for preset in PRESETS if preset.name == name), None)
        if preset is None:
            raise Refusal("There is no such rule set.")
        self.offer = preset
        self.fillings += 1

    def do_open_rules(self, file: Upload) -> None:
        text = Rules.read(file.data, file.name).to_text()
        self.offer = replace(self.offer, name="", text=text)
        self.fillings += 1

    def do_hand_out(
        self, text: str, cells: dict[str, int], cards: Cards = 0, question: Words = ""
    ) -> None:
        self.work.hand_out(question, Rules.parse(text), cells, cards)
        self.preparing = False

    def do_add_file(self, file: Upload) -> None:
        rules = Rules.read(file.data, file.name)
        require(rules.lines, "That file has no rules in it.")
        self.work.add_file(self.work.current(), PurePath(file.name).stem, rules)

    def do_hide(self, entry: str, hidden: bool) -> None:
        self.work.hide(self.work.current(), entry, hidden)

    def do_enlarge(self, entry: str) -> None:
        self.work.enlarge(self.work.current(), entry)

    def do_rule_file(self) -> Download:
        return files.rule_file(self.work.current())

    def do_results(self) -> Download:
        return files.results(self.work)
