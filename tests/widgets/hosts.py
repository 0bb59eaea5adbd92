"""Widgets with no browser: speaking to one as its page does."""

from unittest.mock import patch


def send(host, action, /, **fields):
    """Returns the answer, which holds a `reply` or a `refusal`."""
    content = {"id": 1, "action": action, "fields": fields, "edition": host.edition}
    message = {"content": {"data": {"method": "custom", "content": content}}, "buffers": []}
    with patch.object(host, "send") as answer:
        host.comm.handle_msg(message)
    return answer.call_args.args[0]
