"""A game's styles, rewritten to reach only what a page has marked with the class `game-NAME`."""

import re
from collections.abc import Iterator

_STRING = r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""
_COMMENT = re.compile(rf"({_STRING})|/\*.*?\*/", re.DOTALL)
_PHRASE = re.compile(rf"(\s*)((?:{_STRING}|[^{{}};])*+)([{{}};])")
_KEYFRAMES = re.compile(r"@keyframes\s+([\w-]+)")
_ANIMATION = re.compile(r"(?:@keyframes|animation(?:-name)?\s*:)(.*)", re.DOTALL)
_NO_SELECTOR = re.compile(r"@|(?:from|to)\b(?!-)|[\d.]+%")
_END_OF_ELEMENT = re.compile(r"(?=::|:(?:before|after)\b|$)")


def scoped(css: str, game: str) -> str:
    """`:where` adds no specificity, so each rule wins and loses as it would have done."""
    css = _COMMENT.sub(r"\1", css)
    inside = f":where(.game-{game}, .game-{game} *)"
    animations = set(_KEYFRAMES.findall(css))

    def renamed(word: re.Match[str]) -> str:
        return f"{game}-{word[0]}" if word[0] in animations else word[0]

    def rewritten(phrase: re.Match[str]) -> str:
        space, text, end = phrase.groups()
        if animation := _ANIMATION.match(text):
            text = text[: animation.start(1)] + re.sub(r"[\w-]+", renamed, animation[1])
        elif end == "{" and not _NO_SELECTOR.match(text):
            text = ", ".join(narrowed(each, inside) for each in selectors_in(text)) + " "
        return f"{space}{text}{end}"

    return _PHRASE.sub(rewritten, css)


def phrases(css: str) -> Iterator[tuple[str, str]]:
    """Each run of text, with the brace or semicolon that ends it."""
    return ((phrase[2].strip(), phrase[3]) for phrase in _PHRASE.finditer(_COMMENT.sub(r"\1", css)))


def narrowed(selector: str, inside: str) -> str:
    return _END_OF_ELEMENT.sub(inside, selector, count=1)


def selectors_in(listed: str) -> Iterator[str]:
    """Split at the commas that are outside all brackets."""
    selector = ""
    for part in listed.split(","):
        selector += part
        if sum(map(selector.count, "([")) == sum(map(selector.count, ")]")):
            yield selector.strip()
            selector = ""
        else:
            selector += ","
