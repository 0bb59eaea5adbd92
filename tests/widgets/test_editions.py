import threading
from queue import SimpleQueue

import pytest

from tablegames_widgets.web import editions
from tablegames_widgets.web.editions import MOST_ON_THEIR_WAY, Editions
from tablegames_widgets.web.edits import LONG_PAGE

FILLING = "x" * LONG_PAGE


def page(number):
    return f"{FILLING}\n{number}"


@pytest.fixture
def watched(monkeypatch):
    """A view has drawn the first edition."""
    monkeypatch.setattr(editions, "UNHEARD_SECONDS", 600)
    sent = SimpleQueue()
    pages = Editions(sent.put, threading.RLock())
    pages.offer(page("first"))
    assert sent.get_nowait() == (1, page("first"))
    pages.hear(1)
    yield pages, sent
    pages.stop_waiting()


def taken(sent):
    return [sent.get_nowait() for _ in range(sent.qsize())]


def test_a_slow_browser_is_sent_a_few_edits_and_then_only_the_latest_page(watched):
    pages, sent = watched
    for number in range(100):
        pages.offer(page(number))
    assert taken(sent) == [(n + 2, [[0, 1], str(n)]) for n in range(MOST_ON_THEIR_WAY)]
    pages.hear(pages.latest)
    assert taken(sent) == [(MOST_ON_THEIR_WAY + 2, [[0, 1], "99"])]


def test_a_page_still_comes_while_the_kernel_hears_nothing(watched, monkeypatch):
    pages, sent = watched
    monkeypatch.setattr(editions, "UNHEARD_SECONDS", 0)
    for number in range(MOST_ON_THEIR_WAY + 1):
        pages.offer(page(number))
    *_, (_, last) = (sent.get(timeout=30) for _ in range(MOST_ON_THEIR_WAY + 1))
    assert last == [[0, 1], str(MOST_ON_THEIR_WAY)]


def test_a_view_that_lost_the_last_edit_is_shown_the_gap_and_then_the_whole_page(watched):
    pages, sent = watched
    pages.offer(page("lost"))
    sent.get_nowait()
    pages.hear(1)
    pages.hear(0)
    pages.hear(4)
    assert taken(sent) == [(3, [[0, 2]]), (4, page("lost"))]


def test_pages_are_whole_until_a_view_has_drawn_one():
    sent = []
    pages = Editions(sent.append, threading.RLock())
    pages.offer(page(1))
    pages.offer(page(2))
    assert sent == [(1, page(1)), (2, page(2))]
