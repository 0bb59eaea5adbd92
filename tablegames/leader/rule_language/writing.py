"""Writing rules as text, and changing a pupil's text without disturbing the rest of it."""

from collections.abc import Iterator
from contextlib import suppress

from tablegames.engine import Refusal, require
from tablegames.sheets.text_files import split_lines

from .reading import Draft, check, drafts_of_lines, is_rule_text, read_drafts, source_of
from .rule import Rule, excess, make_rule
from .words import read_chance, write_chance


def write_rule(rule: Rule) -> str:
    meeting = f"{rule.first} + {rule.second}"
    return f"{meeting} -> {rule.effect} {rule.colour} {write_chance(rule.chance)}"


def text_of_file(data: bytes, name: str = "") -> str:
    """A file as text to edit, mistakes and all. A table becomes one line for each row."""
    return _editable(source_of(data, name), name)


def _editable(source: bytes | str, name: str = "") -> str:
    drafts = read_drafts(source, name)
    if isinstance(source, str) and is_rule_text(source):
        return "\n".join(split_lines(source))
    lines = [draft.written for draft in drafts]
    # A row's mistake may not survive as text (a cell too many, say): then refuse it by row.
    as_text = list(drafts_of_lines(lines))
    if len(as_text) != len(drafts) or _sound_rules(as_text) != _sound_rules(drafts):
        check(drafts)
    return "".join(f"{line}\n" for line in lines)


def set_chance_in_text(
    text: str, first: str, second: str, effect: str, colour: str, chance: str | float
) -> str:
    """Change, add or (with a chance of 0) remove one rule. Other lines may hold mistakes."""
    rule = make_rule(first, second, effect, colour, read_chance(chance))
    lines = split_lines(text if is_rule_text(text) else _editable(text))
    drafts = list(drafts_of_lines(lines))
    of_pair = [(draft, old) for draft, old in _meanings(drafts) if old.pair == rule.pair]
    same = [draft for draft, old in of_pair if old.result == rule.result]

    # Lowering a chance is always allowed, since it is the way back under 100%.
    if rule.chance > sum(old.chance for old in _sound_rules(same)):
        others = _sound_rules([draft for draft, old in of_pair if old.result != rule.result])
        too_much = excess([rule, *others], rule.pair)
        require(not too_much, too_much)

    for draft in reversed(same):
        code, mark, comment = lines[draft.line - 1].partition("#")
        if rule.chance and draft is same[0]:
            indent, gap = code[: -len(code.lstrip())], code[len(code.rstrip()) :]
            start = draft.written.removesuffix(draft.chance).rstrip()
            code = f"{indent}{start} {write_chance(rule.chance)}{gap}"
            lines[draft.line - 1] = code + mark + comment
        else:
            lines[draft.line - 1 : draft.line] = [mark + comment] if mark else []
    if rule.chance and not same:
        end = len(lines) - (not lines[-1])
        lines.insert(of_pair[-1][0].line if of_pair else end, write_rule(rule))
    return "\n".join(lines)


def _meanings(drafts: list[Draft]) -> Iterator[tuple[Draft, Rule]]:
    """Each draft whose pair and result make sense, whatever its chance."""
    for draft in drafts:
        with suppress(Refusal):
            yield draft, draft.rule(chance=0)


def _sound_rules(drafts: list[Draft]) -> list[Rule]:
    rules = []
    for draft in drafts:
        with suppress(Refusal):
            rules.append(draft.rule())
    return rules
