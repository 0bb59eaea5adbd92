"""A setting as a text file that a person can read and edit."""

import re
from pathlib import PurePath

from tablegames.engine import Refusal, require
from tablegames.engine.values import read_value
from tablegames.sheets.text_files import quoted, read_text, split_lines, warn_of_letters
from tablegames.sheets.typed_lines import as_key, at, check_version

from .parts import CUES, TOPICS
from .pasting import as_list, check_length, tidy_line, unmarked
from .setting import LANGUAGE, LOOKS, MAX_TITLE, UNTITLED, Setting, check_blanks

FORMAT, VERSION = "tablegames-ward-setting", 1
LINES = "lines"

_HEADINGS = ("format", "version", "title", "about", "look", "language")
_SECTION = re.compile(r"\[([^\[\]]+)\]")
_PAIR = re.compile(r"([^=:]+)[=:](.*)")


_SECTIONS = {as_key(n): name for name, topic in TOPICS.items() for n in (topic.title, name)}
_CUES = {as_key(name): name for name in CUES}


def write_setting(setting: Setting) -> bytes:
    """It names every list and line, so that whoever edits it sees what there is to write."""
    heading = (FORMAT, VERSION, setting.title, setting.about, setting.look, setting.language)
    lines = [f"{name} = {value}" for name, value in zip(_HEADINGS, heading, strict=True)]
    lines.append(f"# The looks are {', '.join(LOOKS)}. A line that begins with # is a note.")
    for name, topic in TOPICS.items():
        lines += ["", f"[{name}]", f"# {topic.title}. {topic.about}"]
        lines += [f"- {prompt}" for prompt in setting.ideas(name)]
    lines += ["", f"[{LINES}]", "# To use your own words for a line, take away its #."]
    for name, cue in CUES.items():
        own = setting.lines.get(name)
        lines.append(f"{name} = {own}" if own else f"# {name} = {cue.plain}")
    return "".join(f"{line.rstrip()}\n" for line in lines).encode()


def read_setting(data: bytes | str, file_name: str = "") -> Setting:
    """One list or line is enough. A setting with no title takes its file's."""
    text, codec = (data, "") if isinstance(data, str) else read_text(data, file_name)
    reader = _Reader()
    for number, whole in enumerate(split_lines(text), 1):
        if (line := tidy_line(whole)) and not line.startswith("#"):
            with at(f"Line {number}"):
                reader.read(line)
    warn_of_letters(text, "This setting", guessed=bool(codec))
    return reader.setting(tidy_line(PurePath(file_name).stem)[:MAX_TITLE] or UNTITLED)


class _Reader:
    def __init__(self) -> None:
        self._section = ""
        self._heading: dict[str, str] = {}
        self._prompts: dict[str, list[str]] = {}
        self._lines: dict[str, str] = {}

    def read(self, line: str) -> None:
        if section := _SECTION.fullmatch(line):
            key = as_key(section[1])
            require(key in (LINES, *_SECTIONS), f"A setting has no list called {quoted(line)}.")
            self._section = _SECTIONS.get(key, LINES)
        elif self._section == LINES:
            self._read_line(line)
        elif self._section:
            check_length(prompt := unmarked(line))
            self._prompts.setdefault(self._section, []).append(prompt)
        elif pair := _PAIR.fullmatch(line):
            self._read_heading(as_key(pair[1]), pair[2].strip())
        else:  # Only a title may stand above the heading.
            require(not self._heading, "A prompt belongs under a list's name, such as [causes].")

    def _read_heading(self, key: str, value: str) -> None:
        if key not in _HEADINGS:
            require(not self._heading, f"A setting has no {quoted(key)}.")
            return
        require(key not in self._heading, f"The {key} is given twice.")
        if key in ("format", "look"):
            value = value.casefold()
        if key == "format":
            require(value == FORMAT, "This file is not a setting for Diagnostic Ward.")
        elif key == "version":
            newer = "This setting is from a newer tablegames. Update tablegames to open it."
            check_version(value, VERSION, newer)
        elif key == "look" and value:
            require(value in LOOKS, f"The looks are {', '.join(LOOKS)}, and not {quoted(value)}.")
        elif key == "language" and value:
            require(LANGUAGE.fullmatch(value), "A language is given by its code, such as en or fr.")
        self._heading[key] = value

    def _read_line(self, line: str) -> None:
        pair = _PAIR.fullmatch(line)
        if not pair:
            raise Refusal(f"Under [{LINES}], a line is its name, then =, then its words.")
        cue, words = _CUES.get(as_key(pair[1]), ""), pair[2].strip()
        require(cue, f"A setting has no line called {quoted(pair[1])}.")
        require(cue not in self._lines, f"{quoted(cue)} is given twice.")
        check_length(words)
        try:
            check_blanks(cue, words)
        except ValueError as error:
            raise Refusal(f"{error}.") from None
        self._lines[cue] = words

    def setting(self, title: str) -> Setting:
        require(
            self._prompts or self._lines or "format" in self._heading,
            "There is no setting in that file. Download one to see how it is laid out.",
        )
        prompts = {}
        for topic in TOPICS:
            with at(f"Under [{topic}]"):
                prompts[topic] = as_list(self._prompts.get(topic, ()))
        fields = {
            "title": title,
            **{key: self._heading[key] for key in _HEADINGS[2:] if self._heading.get(key)},
            "prompts": {topic: lines for topic, lines in prompts.items() if lines},
            "lines": {cue: words for cue, words in self._lines.items() if words},
        }
        return read_value(fields, Setting, "This setting")
