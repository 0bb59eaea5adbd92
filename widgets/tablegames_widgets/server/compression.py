"""Gzip for the scripts and styles that every pupil fetches alike."""

import re
import struct
import zlib
from functools import lru_cache

from tornado.httputil import HTTPHeaders, HTTPServerRequest
from tornado.web import OutputTransform

from .. import site

# Only files that are the same for everybody: a compressed page's length can give a secret away.
_SHARED = re.compile(
    r"(tablegames|voila/(static|templates|labextensions)|static/lab|lab/extensions)/.*\.(js|css)"
)
_GZIP_HEADER = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"
_LAST_BLOCK = b"\x03\x00"


class GzipOnce(OutputTransform):
    """Tornado's own gzip would compress plotly again for each pupil, while every table waits."""

    def __init__(self, request: HTTPServerRequest) -> None:
        self._shared = bool(_SHARED.fullmatch(request.path.removeprefix(site.base_url())))
        self._wanted = request.method == "GET" and "gzip" in request.headers.get(
            "Accept-Encoding", ""
        )
        self._gzipping = False
        self._checksum = self._length = 0

    def transform_first_chunk(
        self, status_code: int, headers: HTTPHeaders, chunk: bytes, finishing: bool
    ) -> tuple[int, HTTPHeaders, bytes]:
        if self._shared and status_code == 200 and "Content-Encoding" not in headers:
            headers.add("Vary", "Accept-Encoding")
            self._gzipping = self._wanted
        if self._gzipping:
            headers["Content-Encoding"] = "gzip"
            headers.pop("Content-Length", None)
            chunk = _GZIP_HEADER + self.transform_chunk(chunk, finishing)
        return status_code, headers, chunk

    def transform_chunk(self, chunk: bytes, finishing: bool) -> bytes:
        if not self._gzipping:
            return chunk
        self._checksum = zlib.crc32(chunk, self._checksum)
        self._length += len(chunk)
        end = _LAST_BLOCK + struct.pack("<II", self._checksum, self._length) if finishing else b""
        return _deflated(chunk) + end


@lru_cache(maxsize=512)
def _deflated(chunk: bytes) -> bytes:
    """Blocks that can follow any others. A file is sent in the same 64 kB chunks each time."""
    deflater = zlib.compressobj(wbits=-zlib.MAX_WBITS)
    return deflater.compress(chunk) + deflater.flush(zlib.Z_SYNC_FLUSH)
