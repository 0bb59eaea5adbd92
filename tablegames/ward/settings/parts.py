"""The lists and lines that a setting can hold, from `content/parts.toml` and `endings.toml`."""

import re
from collections.abc import Iterator, Mapping

from tablegames.engine import Value

from ..content import words_in

BLANK = re.compile(r"\{(\w+)\}")
"""Where a line is given a name or a number: {patient}."""
READ_ALOUD, ENDINGS = "Read aloud", "Names of the endings"


class Topic(Value):
    """A list of prompts."""

    group: str
    title: str
    about: str = ""
    ask: str = ""
    """How a class is asked for one, if it can be."""


class Cue(Value):
    """A single line."""

    group: str
    title: str
    plain: str
    """For a setting that has no words of its own."""

    @property
    def blanks(self) -> tuple[str, ...]:
        """Those that can be filled at this point. {dice} is in English, and {number} is not."""
        used = BLANK.findall(self.plain)
        if self.group != READ_ALOUD:
            return ()
        return tuple(dict.fromkeys(["patient", *used, *["number"] * ("dice" in used)]))


class StoryCue(Cue):
    """A line that joins the players' own into a story. It can always name whoever it is about."""

    about_somebody: bool = False

    @property
    def blanks(self) -> tuple[str, ...]:
        always = ("who", "patient", "words") if self.about_somebody else ()
        return tuple(dict.fromkeys([*always, *BLANK.findall(self.plain)]))


def _story_cues() -> Iterator[tuple[str, Cue]]:
    group, story = "The written story", words_in("story")
    for name, label in story["labels"].items():
        yield f"story.{name}", StoryCue(group, *label)
    for name, beat in story["beats"].items():
        yield f"story.{name}", StoryCue(group, beat["title"], beat["story"][0], True)


def _cues() -> Iterator[tuple[str, Cue]]:
    for group, lines in words_in("parts")["lines"].items():
        yield from ((name, Cue(group, *line)) for name, line in lines.items())
    for table, endings in words_in("endings").items():
        for ending, parts in endings.items():
            title = parts["title"] + (" (gentle endings)" if table == "gentle" else "")
            for part, plain in parts.items():
                if plain:
                    yield f"{table}.{ending}.{part}", Cue(ENDINGS, f"{title}: {part}", plain)


TOPICS: Mapping[str, Topic] = {
    name: Topic(**topic) for name, topic in words_in("parts")["lists"].items()
}
CUES: Mapping[str, Cue] = dict([*_cues(), *_story_cues()])
