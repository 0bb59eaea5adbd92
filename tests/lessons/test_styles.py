"""Every page has the whole stylesheet, so a lesson's styles could reach a game's panel."""

import re
from pathlib import Path

from tablegames_widgets import lessons

LESSONS = Path(lessons.__file__).parent


def found(pattern, paths):
    texts = (path.read_text(encoding="utf-8") for path in paths)
    return [each for text in texts for each in re.findall(pattern, text, re.MULTILINE)]


def test_no_class_that_lessons_style_everywhere_is_another_pages():
    styled = set(found(r"^\s*(?:\.tg )?\.([\w-]+)\s*[,{]", LESSONS.rglob("*.css")))
    others = set(LESSONS.parent.rglob("*.html")) - set(LESSONS.rglob("*.html"))
    used = set(re.findall(r"[\w-]+", " ".join(found(r'class="([^"]*)"', others))))
    assert "sitting" in styled
    assert "panel" in used
    assert not styled & used
