"""One beat after another, in a setting's words or in ours."""

import re
import zlib
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from tablegames.engine import SeatId
from tablegames.ward.content import words_in
from tablegames.ward.settings.parts import BLANK
from tablegames.ward.view import WardView

from ..words import milder
from .cast import Part, in_english
from .plot import Beat, is_said
from .sentences import leading_on, sentence

WORDS = "{words}"


@dataclass(frozen=True)
class Pen:
    """How text is made inert for one kind of file."""

    ours: Callable[[str], str]
    theirs: Callable[[str], str]


@dataclass(frozen=True)
class Line:
    """A beat in words. In a play, one with no speaker is a stage direction."""

    text: str
    beat: Beat
    speaker: str = ""
    manner: str = ""


class Narrator:
    """It counts what it has told, so as not to repeat itself. So it tells one case, once."""

    def __init__(self, view: WardView, cast: Mapping[SeatId, Part], pen: Pen) -> None:
        self.view, self.cast, self.pen = view, cast, pen
        self.lines = view.setting.lines
        self._english = in_english(view)
        self._in_our_words = self._english or not any(map(is_said, view.written))
        """Our English is kept out of a story in another language, unless it is all there is."""
        self._told: Counter[str] = Counter()
        opening = (view.character, view.affliction, [go.rolled for go in view.acts[0].goes[:1]])
        self._start = zlib.crc32(repr(opening).encode())
        """So that a class's stories do not all begin alike."""

    def prose(self, beat: Beat) -> Line | None:
        said, line = is_said(beat.words), self._settings_line(beat)
        if line is None:
            line = self._next_of_ours(beat)
        elif not line and said:
            line = "{who}: " if beat.who else ""
        text = self._filled(self._with_words(line, beat), beat)
        return Line(text, beat) if text else None

    def staged(self, beat: Beat) -> list[Line]:
        ours, line = words_in("story")["beats"][beat.cue], self._settings_line(beat)
        direction = ours.get("stage", "") if line is None else line
        spoken = is_said(beat.words) and beat.who
        if not spoken:
            direction = self._with_words(direction, beat)
        elif line is None and "manner" in ours:
            direction = ""
        else:
            direction = direction.replace(WORDS, "").strip(": ")
        directions = (ours.get("scene") if line is None else "", direction)
        lines = [Line(self._filled(each, beat), beat) for each in directions if each]
        if spoken:
            manner = ours.get("manner", "") if line is None else ""
            speech, speaker = self.pen.theirs(self._sentence(beat)), self._filled("{who}", beat)
            lines.append(Line(speech, beat, speaker, self._filled(manner, beat, opens=False)))
        return lines

    def _next_of_ours(self, beat: Beat) -> str:
        ours, turn = words_in("story")["beats"][beat.cue], self._told[beat.cue]
        lines: list[str] = [x for x in ours["story"] if is_said(beat.words) or WORDS not in x]
        self._told[beat.cue] += 1
        if not ours.get("in_order"):
            return lines[(self._start + turn) % len(lines)]
        return lines[1 + (turn - 1) % (len(lines) - 1) if turn else 0]

    def _settings_line(self, beat: Beat) -> str | None:
        """None if ours is to be used, and empty if there is none in the story's language."""
        if own := self.lines.get(f"story.{beat.cue}"):
            return own
        meaning = self.lines.get(f"{beat.cue}.meaning", "")
        if beat.cue.startswith(("fates.", "gentle.")):  # A story needs its end, in any language.
            return meaning or None
        return None if self._in_our_words else meaning and f"{{who}}: {meaning}"

    def _with_words(self, line: str, beat: Beat) -> str:
        if not is_said(beat.words):
            return " ".join(line.replace(WORDS, "").split()).strip(": ")
        return line if WORDS in line else f"{line.strip()} {WORDS}".strip()

    def _filled(self, line: str, beat: Beat, *, opens: bool = True) -> str:
        """A name that opens a sentence gets a capital."""
        whole = self.pen.ours(line)
        seats = {"who": beat.who or self.view.patient, "other": beat.other}

        def fill(blank: re.Match[str]) -> str:
            before, after = whole[: blank.start()].rstrip(), whole[blank.end() :].lstrip()
            if blank[1] == "words":
                return self._speech(beat, leads_on=after[:1].islower())
            name = self.cast[seats.get(blank[1], self.view.patient)].called
            first = before.endswith((".", "!", "?")) if before else opens
            return self.pen.theirs(name[0].upper() + name[1:] if first else name)

        return BLANK.sub(fill, whole)

    def _speech(self, beat: Beat, *, leads_on: bool) -> str:
        spoken = leading_on(self._sentence(beat)) if leads_on else self._sentence(beat)
        marks = self.view.setting.line("story.speech")
        marks = self.pen.ours(marks if WORDS in marks else marks + WORDS)
        return marks.replace(WORDS, self.pen.theirs(spoken))

    def _sentence(self, beat: Beat) -> str:
        return sentence(milder(beat.words), english=self._english)
