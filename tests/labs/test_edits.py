import msgspec
from hypothesis import given
from hypothesis import strategies as st

from tablegames_widgets.web.edits import LONG_PAGE, Edits
from tests.browser.socket_phone import edited

LINES = st.sampled_from(["", "<li>", "</li>", "Zoë\r", "a\u2028b", "x" * LONG_PAGE])


@given(st.lists(st.lists(LINES, max_size=12).map("\n".join), max_size=5))
def test_every_page_is_put_together_as_it_was_drawn(pages):
    edits, page = Edits(), ""
    for html in pages:
        page = edited(page, edits.shortened(html))
        assert page == html


def test_a_long_page_with_one_line_changed_is_sent_as_that_line():
    lines = [f"<li>Try {number}</li>" for number in range(2000)]
    edits = Edits()
    edits.shortened("\n".join(lines))
    lines[700] = "new"
    assert msgspec.json.encode(edits.shortened("\n".join(lines))) == b'[[0,700],"new",[701,2000]]'
