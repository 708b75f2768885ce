"""Bytes to text, a piece at a time, whatever the encoding and the line ends."""

import codecs
import io
import json
import re
from collections.abc import Callable
from typing import Any, BinaryIO

from kenken_cp.core.errors import ReadError

CHUNK = 64 * 1024

_NOT_TEXT = re.compile("[\0-\x08\x0e-\x19]")

# Byte by byte, since a file that two editors have touched may mix this with UTF-8.
_AS_WINDOWS_1252 = "kenken_cp.windows-1252"


def _as_windows_1252(error: Any) -> tuple[str, int]:
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_AS_WINDOWS_1252, _as_windows_1252)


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

    def skip_past(self, pattern: str, longest_match: int = 1) -> None:
        """Move to the end of the next match, or of the stream, holding none of what is passed."""
        while not (match := re.compile(pattern).search(self.buffer, self.position)):
            self.advance_to(max(self.position, len(self.buffer) - longest_match))
            if not self.read_more():
                break
        self.advance_to(match.end() if match else len(self.buffer))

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
        if self._decoder:
            return self._decoder.decode(data, self.has_ended)
        while len(data) < len(codecs.BOM_UTF32) and not self.has_ended:
            more = self._read(CHUNK)
            data, self.has_ended = data + more, not more
        self._decoder = codecs.getincrementaldecoder(json.detect_encoding(data))(_AS_WINDOWS_1252)
        start = self._decoder.decode(data, self.has_ended)
        if _NOT_TEXT.search(start, 0, 1024):
            kind = "a zip archive or an office document" if start[:2] == "PK" else "binary data"
            raise ReadError(f"line {self.line}: found {kind}; expected text, a picture or a PDF")
        return start
