"""The few rules of the stylesheet that one piece of HTML needs."""

import re
from collections.abc import Iterator, Set
from dataclasses import dataclass, field
from functools import lru_cache

from .scoping import narrowed, phrases, selectors_in

_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_CLASS = re.compile(r"\.([a-zA-Z][\w-]*)")
_CLASSES = re.compile(r'\bclass="([^"]*)"')
_GROUPS = ("@media", "@container", "@supports")


@dataclass
class _Block:
    head: str
    declarations: list[str] = field(default_factory=list)
    inner: list["_Block"] = field(default_factory=list)

    def whole(self, head: str = "") -> str:
        inner = "".join(each.whole() for each in self.inner)
        return f"{head or self.head}{{{';'.join(self.declarations)}{inner}}}"


def classes_in(html: str) -> frozenset[str]:
    return frozenset(name for listed in _CLASSES.findall(html) for name in listed.split())


def pruned(css: str, classes: Set[str], inside: str) -> str:
    """Without the rules that ask for any other class, and with `inside` asked of the rest."""
    blocks = _blocks(css)
    kept = "\n".join(_needed(blocks, classes, inside))
    animations = (block for block in blocks if block.head.startswith("@keyframes"))
    return kept + "".join(each.whole() for each in animations if each.head.split()[1] in kept)


def _needed(blocks: list[_Block], classes: Set[str], inside: str) -> Iterator[str]:
    for block in blocks:
        if block.head.startswith(_GROUPS):
            if inner := "".join(_needed(block.inner, classes, inside)):
                yield f"{block.head}{{{inner}}}"
        elif not block.head.startswith("@"):
            wanted = [
                each if is_root else narrowed(each, inside)
                for each, needs, is_root in _selectors(block.head)
                if needs <= classes
            ]
            if wanted:
                yield block.whole(",".join(wanted))


@lru_cache(maxsize=8192)
def _selectors(listed: str) -> list[tuple[str, frozenset[str], bool]]:
    """Each, with the classes that it cannot match without, and whether it styles the root."""
    found = []
    for selector in selectors_in(listed):
        bare, more = selector, 1
        while more:
            bare, more = _BRACKETED.subn("", bare)
        is_root = bare.startswith(":root") and " " not in bare
        found.append((selector, frozenset(_CLASS.findall(bare)), is_root))
    return found


@lru_cache(maxsize=1)
def _blocks(css: str) -> list[_Block]:
    opened = [_Block("")]
    for text, end in phrases(css):
        if end == "{":
            opened[-1].inner.append(block := _Block(text))
            opened.append(block)
            continue
        if text:
            opened[-1].declarations.append(text)
        if end == "}":
            opened.pop()
    return opened[0].inner
