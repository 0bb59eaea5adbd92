"""What must hold of any input at all."""

import _thread
import threading
from contextlib import contextmanager

from tablegames.engine import Refusal
from tablegames_widgets import site
from tablegames_widgets.web import wording

PATIENCE_SECONDS = 60
MAX_REFUSAL = 1000


class Fault(AssertionError):
    """An oracle failed. The cause is how, and `given` is the input."""

    def __init__(self, given):
        super().__init__(f"The input was {given!a:.3000}")
        self.given = given


@contextmanager
def trying(given):
    """Anything raised in here is a fault of this input, and so is a hang."""
    hung = threading.Event()
    watch = threading.Timer(PATIENCE_SECONDS, lambda: (hung.set(), _thread.interrupt_main()))
    watch.start()
    try:
        yield
    except KeyboardInterrupt as interruption:
        if not hung.is_set():
            raise
        hang = TimeoutError("It hung.").with_traceback(interruption.__traceback__)
        raise Fault(given) from hang
    except Exception as error:
        raise Fault(given) from error
    finally:
        watch.cancel()


def unless_refused(read, *arguments):
    """What is read, or None after a refusal that can be shown and has changed nothing."""
    before = stored()
    try:
        return read(*arguments)
    except Refusal as refusal:
        check_refusal(str(refusal), before)
        return None


def check_refusal(words, before):
    assert 0 < len(words.encode().decode()) <= MAX_REFUSAL, "A refusal is a sentence or two."
    assert stored() == before, f"The store changed, despite: {words}"


def stored():
    """Everything but cards being made, whose words are rightly kept when saving is refused.

    A try's result is left out too, since it is stored whenever it arrives.
    """
    store = site.store()
    return (
        store.sql("SELECT * FROM tables ORDER BY id"),
        store.sql("SELECT * FROM moves ORDER BY table_id, position"),
        store.sql(
            "SELECT kind, key, json_remove(CAST(body AS TEXT), '$.summary', '$.progress') "
            "FROM documents WHERE key NOT LIKE '%/cards/draft/%' ORDER BY kind, key"
        ),
    )


def empty_the_store():
    store = site.store()
    with store.transaction():
        for (table_id,) in store.sql("SELECT id FROM tables"):
            site.tables().delete(table_id)
        for kind, key in store.sql("SELECT kind, key FROM documents"):
            store.delete(kind, key)


def draw(*screens):
    """Not by a `Visit`, which would pass off a refusal as a page that has gone."""
    html = "".join(wording.worded_html(str(screen.render())) for screen in screens)
    check_page(html)
    return html


def check_page(html):
    assert b"<blink>" not in html.encode(), "Somebody's words became markup."
