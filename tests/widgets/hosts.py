"""Widgets with no browser: finding one in a box, and speaking to it as its page does."""

from unittest.mock import patch

from tablegames_widgets.web.host import Host


def within(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from within(child)


def host_of(box, kind):
    """The widget that shows this kind of screen."""
    [host] = [w for w in within(box) if isinstance(w, Host) and isinstance(w.screen, kind)]
    return host


def classes_of(widget):
    return widget.get_state()["_dom_classes"]


def send(host, action, /, **fields):
    """Returns the answer, which holds a `reply` or a `refusal`."""
    content = {"id": 1, "action": action, "fields": fields, "edition": host.edition}
    message = {"content": {"data": {"method": "custom", "content": content}}, "buffers": []}
    with patch.object(host, "send") as answer:
        host.comm.handle_msg(message)
    return answer.call_args.args[0]


def as_html(widget):
    """Boxes within boxes, as a browser nests them. A slider comes out empty."""
    if isinstance(widget, Host):
        inner = f'<div class="tg"><div class="tg-screen">{widget.html}</div></div>'
    else:
        inner = "".join(map(as_html, getattr(widget, "children", ())))
    return f'<div class="{" ".join(classes_of(widget))}">{inner}</div>'
