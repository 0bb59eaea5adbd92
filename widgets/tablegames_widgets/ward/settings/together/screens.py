"""What a pupil, the projector and the teacher see while a class writes a setting."""

from collections.abc import Set

from msgspec.structs import replace

from tablegames.classroom import Classroom
from tablegames.engine import require
from tablegames.engine.values import MAX_WORDS
from tablegames.ward import GAME
from tablegames.ward.content import words_in
from tablegames.ward.settings.kept import KeptSettings
from tablegames.ward.settings.pasting import tidy_line
from tablegames.ward.settings.setting import LOOKS, MAX_TITLE, UNTITLED, Look

from ....boards.activity import NextGame
from ....web import Download, Screen, Show, render
from ..shelf import ShelvingSettings, as_download, every_setting, revised, setting_named
from .writing import ASKED, MOST_SENT, MOST_WAITING, Verdict, Writing

ON_THE_WALL = 8


class PupilScreen(Screen):
    """It shows the pupil's own lines, and nobody else's."""

    def __init__(self, classroom: Classroom, pupil_id: str) -> None:
        self.writing = Writing(classroom)
        self.pupil_id = pupil_id
        self.chosen = next(iter(ASKED))

    @property
    def topics(self) -> Set[str]:
        return {self.writing.brief_topic, self.writing.topic_of(self.pupil_id)}

    def render(self) -> str:
        brief, sent = self.writing.brief, self.writing.offers_of(self.pupil_id)
        return render(
            "ward/settings/together/pupil.html",
            name=self.writing.classroom.called(self.pupil_id),
            setting=brief.start,
            asked=ASKED,
            free=brief.asking not in ASKED,
            topic=brief.asking if brief.asking in ASKED else self.chosen,
            sent=[offer for offer in reversed(sent) if offer.topic in ASKED],
            most_waiting=MOST_WAITING,
            most_sent=MOST_SENT,
            max_words=MAX_WORDS,
        )

    def do_choose(self, topic: str) -> None:
        require(topic in ASKED, "There is no such list.")
        self.chosen = topic

    def do_send(self, topic: str, words: str) -> None:
        self.writing.send(self.pupil_id, topic, words)


class ProjectorScreen(Screen):
    """Approved lines alone, with no names."""

    def __init__(self, classroom: Classroom) -> None:
        self.writing = Writing(classroom)

    @property
    def topics(self) -> Set[str]:
        return {self.writing.brief_topic, self.writing.offers_topic}

    def render(self) -> str:
        brief, approved = self.writing.brief, self.writing.approved()
        topic = ASKED.get(brief.asking)
        latest = [offer for offer in approved if not topic or offer.topic == brief.asking]
        return render(
            "ward/settings/together/projector.html",
            setting=brief.start,
            topic=topic,
            latest=latest[-ON_THE_WALL:],
            count=len(approved),
        )


class TeacherScreen(ProjectorScreen, ShelvingSettings):
    said = ""

    @property
    def topics(self) -> Set[str]:
        return {*super().topics, KeptSettings.topic}

    def render(self) -> str:
        return render(
            "ward/settings/together/teacher.html",
            brief=self.writing.brief,
            asked=ASKED,
            offers=self.writing.offers(),
            names=self.writing.classroom.register.names(),
            starts=every_setting(),
            looks=LOOKS,
            languages=words_in("languages"),
            max_title=MAX_TITLE,
            max_words=MAX_WORDS,
            said=self.said,
            shelf=self.shelf(shown=bool(self.said)),
        )

    def do_ask(self, topic: str = "") -> None:
        require(topic in ("", *ASKED), "There is no such list.")
        self.writing.change(asking=topic)

    def do_approve(self, pupil: str, offer: str, topic: str, words: str) -> None:
        self.writing.judge(pupil, offer, "approved", topic=topic, words=words)
        self.said = ""

    def do_judge(self, pupil: str, offer: str, verdict: Verdict) -> None:
        self.writing.judge(pupil, offer, verdict)
        self.said = ""

    def do_title(self, title: str) -> None:
        self._revise(title=tidy_line(title) or UNTITLED)

    def do_look(self, look: Look) -> None:
        self._revise(look=look)

    def do_language(self, language: str) -> None:
        self._revise(language=language)

    def do_borrow(self, start: str = "") -> None:
        """Its lists and lines, and with them its look and language."""
        ours = self.writing.brief.start
        theirs = setting_named(start) if start else replace(ours, prompts={}, lines={})
        self.writing.change(start=replace(theirs, title=ours.title, about=""), start_name=start)
        self.said = ""

    def do_keep(self) -> None:
        self.said = f"Kept among your settings, as “{setting_named(self.writing.keep()).title}”."

    def do_play(self) -> Show:
        return Show(NextGame(GAME.name, {"setting": self.writing.keep()}))

    def do_download(self) -> Download:
        return as_download(self.writing.setting())

    def do_clear(self) -> None:
        self.writing.clear()
        self.said = ""

    def _revise(self, **changes: object) -> None:
        self.writing.change(start=revised(self.writing.brief.start, **changes))
        self.said = ""
