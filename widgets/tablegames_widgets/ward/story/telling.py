"""A whole case in words: its title, its cast and its chapters, in either form."""

from collections.abc import Mapping
from typing import Literal

from markupsafe import Markup, escape

from tablegames.engine import SeatId
from tablegames.ward.state import Step
from tablegames.ward.view import WardView

from ...web.templates import markdown_text, own, render
from ..faces import portrait
from ..words import milder
from .cast import cast_of, in_english
from .narrator import Line, Narrator, Pen
from .plot import Chapter, is_said, plot_of
from .sentences import phrase

Form = Literal["story", "script"]
Passage = list[Line]
"""A paragraph, a speech or a stage direction."""

LONGEST_TITLE = 70

_HTML = Pen(lambda text: str(escape(text)), lambda text: str(own(text)))
_MARKDOWN = Pen(markdown_text, markdown_text)
_IN_ANY_LANGUAGE = {"act": "{number}", "prologue": "⁂", "epilogue": "⁂", "unfinished": "…"}


class Telling:
    def __init__(self, view: WardView, names: Mapping[SeatId, str]) -> None:
        """A doctor who is not in `names` gets a stage name, and nobody is said to play them."""
        self.view = view
        self.cast = cast_of(view, names)
        self.players = [part.player for part in self.cast.values() if part.player]
        self.in_english = in_english(view)
        self.language = view.setting.language
        self.direction = view.setting.direction

    @property
    def title(self) -> str:
        """The patient, or else their complaint, if either is short enough."""
        view = self.view
        for words in (view.character, view.character.partition(",")[0], view.affliction):
            if is_said(words) and len(words) <= LONGEST_TITLE:
                return phrase(milder(words), english=self.in_english).removesuffix(".")
        return self.label("untitled") or view.setting.title

    @property
    def close(self) -> str:
        return self.label("end" if self.view.step is Step.OVER else "unfinished")

    def label(self, name: str, number: int = 0) -> str:
        setting, cue = self.view.setting, f"story.{name}"
        has_words = self.in_english or cue in setting.lines
        label = setting.line(cue) if has_words else _IN_ANY_LANGUAGE.get(name, "")
        return label.replace("{number}", str(number))

    def html(self, form: Form, *, level: int = 1) -> Markup:
        """`level` is that of its title's heading."""
        chapters = self._chapters(form, _HTML)
        about = {"form": form, "level": level, "portrait": portrait(self.view)}
        return render("ward/story/telling.html", telling=self, chapters=chapters, **about)

    def markdown(self, form: Form) -> str:
        chapters = self._chapters(form, _MARKDOWN)
        return str(render("ward/story/telling.md", telling=self, chapters=chapters, form=form))

    def part(self, seat: SeatId) -> list[Markup]:
        """The story's paragraphs that concern this seat."""
        return [
            Markup(" ".join(line.text for line in paragraph))
            for _, paragraphs in self._chapters("story", _HTML)
            for paragraph in paragraphs
            if any(line.beat.concerns(seat) for line in paragraph)
        ]

    def _chapters(self, form: Form, pen: Pen) -> list[tuple[str, list[Passage]]]:
        narrator = Narrator(self.view, self.cast, pen)
        tell = _paragraphs if form == "story" else _speeches
        told = ((chapter, tell(chapter, narrator)) for chapter in plot_of(self.view))
        return [(self.label(each.label, each.number), lines) for each, lines in told if lines]


def _paragraphs(chapter: Chapter, narrator: Narrator) -> list[Passage]:
    """A speech ends its paragraph. Short sentences with none are gathered, a few at a time."""
    paragraphs: list[Passage] = []
    for line in filter(None, map(narrator.prose, chapter.beats)):
        before = [each.beat for each in paragraphs[-1]] if paragraphs else []
        quiet = not any(is_said(each.words) for each in (*before, line.beat))
        if before and (line.beat.runs_on or (quiet and len(before) < 4 and not line.beat.breaks)):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return paragraphs


def _speeches(chapter: Chapter, narrator: Narrator) -> list[Passage]:
    """Whoever speaks twice running makes one speech. A direction stands alone."""
    passages: list[Passage] = []
    for line in (line for beat in chapter.beats for line in narrator.staged(beat)):
        if line.speaker and passages and passages[-1][-1].speaker == line.speaker:
            passages[-1].append(line)
        else:
            passages.append([line])
    return passages
