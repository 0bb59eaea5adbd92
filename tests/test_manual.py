"""Every example and link in README.md and docs/."""

import re
from itertools import pairwise
from urllib.parse import unquote, urldefrag, urljoin, urlsplit

import pytest
from bs4 import BeautifulSoup

from tablegames_widgets.help import CONTENTS, help_page
from tablegames_widgets.help import FOLDER as MANUAL
from tablegames_widgets.help import PAGES as HELP
from tests.checking import check_page
from tests.manual import PAGES, ROOT, tokens

pytestmark = pytest.mark.slow

# Labels that a template puts together from parts.
COMPOSED = {"1 act", "2 acts", "3 acts", "Projector: story tracker", "Run it 1,000 times"}

every_page = pytest.mark.parametrize(
    "page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix()
)


@every_page
def test_every_example_works(page, tmp_path, monkeypatch, capsys):
    (tmp_path / "empty").mkdir()
    monkeypatch.chdir(tmp_path / "empty")
    check_page(page, capsys)


def anchors(page):
    """As GitHub makes them."""
    return {
        re.sub(r"[^\w\- ]", "", heading.content.lower()).replace(" ", "-")
        for opening, heading in pairwise(tokens(page))
        if opening.type == "heading_open"
    }


@every_page
def test_every_link_within_the_project_leads_somewhere(page):
    for token in tokens(page):
        address = token.attrGet("href") or token.attrGet("src")
        if address and not (link := urlsplit(address)).scheme:
            target = page.parent / unquote(link.path) if link.path else page
            assert target.exists(), address
            assert not link.fragment or unquote(link.fragment) in anchors(target), address


def test_help_has_every_page_but_the_maintainers_and_no_link_leaves_it():
    meant = [page for page in PAGES if page.parent.name in ("teaching", "reference")]
    assert sorted(MANUAL / name for name in HELP) == meant
    shown = {name: BeautifulSoup(help_page(name).render(), "html.parser").main for name in HELP}
    for name, page in shown.items():
        for link in page.select("a:not([href^='https:'])"):
            target, anchor = urldefrag(urljoin(name, link["href"]))
            assert target in shown, f"{name}: {link}"
            assert not anchor or shown[target].find(id=anchor), f"{name}: {link}"


def test_the_pictures_are_small_and_all_in_use():
    used = {
        (page.parent / token.attrGet("src")).resolve()
        for page in PAGES
        for token in tokens(page)
        if token.type == "image"
    }
    assert used == set(MANUAL.rglob("*.png"))
    assert max(picture.stat().st_size for picture in used) < 120_000


def test_whatever_a_teacher_is_told_to_press_is_somewhere_in_the_product():
    sources = [*(ROOT / "tablegames").rglob("*"), *(ROOT / "widgets").rglob("*")]
    kinds = (".html", ".py", ".js", ".toml", ".txt")
    product = "".join(path.read_text(encoding="utf-8") for path in sources if path.suffix in kinds)
    labels = {
        label.get_text().replace("\n", " ").replace("'", "’").rstrip("…")
        for name in CONTENTS["Teaching"]
        for label in BeautifulSoup(help_page(name).text, "html.parser")("strong")
    }
    product = product.replace("'", "’").lower()
    assert len(labels) > 100
    assert {label for label in labels if label.lower() not in product} <= COMPOSED
