"""Sending on a websocket. Tornado's own way takes a buffer, a future and a task a message."""

import struct

from tornado.iostream import BaseIOStream

_WHOLE_TEXT = 0x81


def send_text(stream: BaseIOStream, text: bytes) -> None:
    """Whatever the socket will not take at once is left to the stream, and so is any error."""
    frame = _text_frame(text)
    try:
        sent = 0 if stream.writing() else stream.write_to_fd(memoryview(frame))
    except OSError:
        sent = 0
    if sent < len(frame):
        stream.write(frame[sent:])


def _text_frame(text: bytes) -> bytes:
    """A server's uncompressed message (RFC 6455, section 5.2)."""
    size = len(text)
    if size < 126:
        return struct.pack("!BB", _WHOLE_TEXT, size) + text
    if size < 2**16:
        return struct.pack("!BBH", _WHOLE_TEXT, 126, size) + text
    return struct.pack("!BBQ", _WHOLE_TEXT, 127, size) + text
