"""Every example and link in README.md and docs/."""

import re
from itertools import pairwise
from urllib.parse import unquote, urlsplit

import pytest

from tests.checking import check_page
from tests.manual import PAGES, ROOT, tokens

pytestmark = pytest.mark.slow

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
