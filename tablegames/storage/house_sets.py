"""A named set of house rules, and its text file, which a person can edit."""

import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from tablegames.engine import AnyGame, Value, require
from tablegames.engine.house_rules import HouseRules
from tablegames.sheets.text_files import MAX_BYTES, quoted, read_text, split_lines, warn_of_letters
from tablegames.sheets.typed_lines import as_key, at, check_version

from .seats import tidy_name

FORMAT, VERSION = "tablegames-house-rules", 1
HEADINGS = ("format", "version", "game", "name")

_LINE = re.compile(r"([^=:,;\t]+)[=:,;\t](.*)")
_PADDING = " \t\xa0,;\"'“”‘’"


class HouseSet(Value):
    game: str
    name: str
    rules: dict[str, int]
    """Those that differ from the designer's."""

    @classmethod
    def of(cls, game: AnyGame, name: str, rules: Mapping[str, object]) -> "HouseSet":
        require(name := tidy_name(name), "A set of house rules needs a name.")
        return cls(game.name, name, differing(game, game.read_rules(rules)))


def differing(game: AnyGame, rules: HouseRules) -> dict[str, int]:
    """In the rule book's order, less any that have the designer's value."""
    every = game.house_rules.items()
    return {name: rules[name] for name, it in every if rules.get(name, it.default) != it.default}


def write_house_set(chosen: HouseSet, game: AnyGame) -> bytes:
    """It lists every rule, so that whoever edits it sees what there is to change."""
    heading = zip(HEADINGS, (FORMAT, VERSION, game.name, f'"{chosen.name}"'), strict=True)
    lines = [f"{name} = {value}" for name, value in heading]
    for name, rule in game.house_rules.items():
        about = f"{rule.clause} {rule.title}: {rule.low} to {rule.high}"
        value = chosen.rules.get(name, rule.default)
        lines += ["", f"# {about}. The designer's is {rule.default}.", f"{name} = {value}"]
    return "\n".join([*lines, ""]).encode()


def load_house_set(path: str | os.PathLike[str], game: AnyGame) -> HouseSet:
    with Path(path).open("rb") as file:
        return read_house_set(file.read(MAX_BYTES + 1), game, Path(path).name)


def read_house_set(data: bytes | str, game: AnyGame, file_name: str = "") -> HouseSet:
    """Only the rules are needed. A set with no name takes its file's."""
    text, codec = (data, "") if isinstance(data, str) else read_text(data, file_name)
    by_title = {as_key(rule.title): name for name, rule in game.house_rules.items()}
    lines = list(_lines(text, (*game.house_rules, *by_title)))
    heading = {key: value for _, key, value in reversed(lines) if key in HEADINGS}
    _check_heading(heading, game)
    require(lines, "There are no house rules in that file. A line looks like: name = 5")
    given: dict[str, int] = {}
    rules: dict[str, int] = {}
    for number, key, value in lines:
        with at(f"Line {number}"):
            require(key, "A line is a rule's name, then =, then a number.")
            name = key if key in (*HEADINGS, *game.house_rules) else by_title.get(key, key)
            require(name not in given, f"{quoted(name)} is on line {given.get(name)} already.")
            given[name] = number
            if name not in HEADINGS:
                rules |= game.read_rules({name: value})
    name = tidy_name(heading.get("name", "")) or tidy_name(Path(file_name).stem) or "House rules"
    warn_of_letters(name, "This set's name", guessed=bool(codec))
    return HouseSet.of(game, name, rules)


def _lines(text: str, rules: tuple[str, ...]) -> Iterator[tuple[int, str, str]]:
    """Each one's number, key and value. One that cannot be split has no key."""
    begun = False
    for number, whole in enumerate(split_lines(text), 1):
        line = whole.strip(_PADDING)
        if not line or line.startswith("#"):
            continue
        if parts := _LINE.fullmatch(whole.strip()):
            begun, key = True, as_key(parts[1])
            rest = parts[2].strip()
            value = _unquoted(rest) if key == "name" else rest.partition("#")[0].strip(_PADDING)
            yield number, key, value
        elif begun or as_key(line).rpartition("_")[0] in rules:  # Or else it is a title.
            yield number, "", ""


def _unquoted(name: str) -> str:
    return name[1:-1] if name[:1] + name[-1:] in ('""', "“”") else name


def _check_heading(heading: Mapping[str, str], game: AnyGame) -> None:
    ours = heading.get("format", FORMAT).casefold() == FORMAT
    require(ours, "This file is not a set of house rules.")
    newer = "These house rules are from a newer tablegames. Update tablegames to open them."
    check_version(heading.get("version", str(VERSION)), VERSION, newer)
    meant = heading.get("game", game.name)
    require(
        as_key(meant) in (game.name, as_key(game.title)),
        f"These house rules are for {quoted(meant)}, and this game is {game.title}.",
    )
