"""Bytes to text, a piece at a time, whatever the encoding and the line ends."""

import codecs
import io
import re
from collections.abc import Callable
from typing import Any, BinaryIO

from kenken_cp.core.errors import ReadError

CHUNK = 64 * 1024

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_KINDS = {
    "application/octet-stream": "binary data",
    "application/zip": "a zip archive or an office document",
}
_ASCII = re.compile(rb"[\t-\r\x1a -~]*+")


def decode(data: bytes) -> str:
    """The text of a user's file, with line feeds and no byte order mark. Raises if it has none."""
    text = DecodedStream(io.BytesIO(data))
    while text.read_more():
        pass
    return text.buffer.removeprefix("\ufeff")


class DecodedStream:
    """A window on a stream. `buffer[position:]` is unread, and starts on line number `line`."""

    def __init__(self, source: BinaryIO | str) -> None:
        stream = io.StringIO(source, newline="") if isinstance(source, str) else source
        self.buffer = ""
        self.position = 0
        self.line = 1
        self.consumed = 0
        self.may_block = not stream.seekable()
        # read1 returns what has arrived, where read would wait for a full chunk.
        self._read: Callable[[int], Any] = getattr(stream, "read1", stream.read)
        self._decoder: codecs.IncrementalDecoder | None = None
        self._after_return = False
        self.has_ended = False

    @property
    def unread(self) -> int:
        return len(self.buffer) - self.position

    def advance_to(self, position: int) -> None:
        self.line += self.buffer.count("\n", self.position, position)
        self.consumed += position - self.position
        self.position = position

    def read_more(self) -> bool:
        """Extend the buffer, which moves `position`. False at the end of the stream."""
        if self.has_ended:
            return False
        data = self._read(max(CHUNK, self.unread))
        self.has_ended = not data
        piece = data if isinstance(data, str) else self._decoded(data)
        if piece:
            # The line feed of a CRLF may come in the next piece, and is not waited for.
            start = self._after_return and piece[0] == "\n"
            self._after_return = piece[-1] == "\r"
            piece = piece[start:].replace("\r\n", "\n").replace("\r", "\n")
        self.buffer = self.buffer[self.position :] + piece
        self.position = 0
        return bool(data or piece)

    def _decoded(self, data: bytes) -> str:
        if self._decoder is None:
            # ASCII tells nothing of the encoding, and chardet takes longer to load than a solve.
            if _ASCII.fullmatch(data):
                return data.decode("ascii")
            import chardet

            # A piece that ends within a character would be misjudged.
            while data[-1] >= 0x80 and len(data) < 2 * CHUNK and not self.has_ended:
                more = self._read(1)
                data, self.has_ended = data + more, not more
            found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data))
            if found["encoding"] is None:
                kind = _KINDS.get(str(found["mime_type"]), f"binary data ({found['mime_type']})")
                raise ReadError(
                    f"line {self.line}: found {kind}; expected plain text, a picture or a PDF"
                )
            self._decoder = codecs.getincrementaldecoder(found["encoding"])("replace")
        return self._decoder.decode(data, self.has_ended)
