"""Bytes to text, a piece at a time, whatever the encoding and the line ends."""

import codecs
import re
from typing import BinaryIO

from kenken_cp.core.errors import ReadError

CHUNK = 64 * 1024

# The mark of UTF-32 starts like that of UTF-16, so it goes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_SIGNATURES = {
    b"PK\x03\x04": "a zip archive or an office document",
    b"\x1f\x8b": "a gzip archive",
    b"{\\rt": "rich text (RTF)",
}
# Bytes that are not UTF-8 arrive as surrogates, and are taken as Windows-1252.
_WINDOWS_1252 = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)
}


class Text:
    """A window on a stream. `buffer[position:]` is unread, and starts on line number `line`."""

    def __init__(self, stream: BinaryIO) -> None:
        self.buffer = ""
        self.position = 0
        self.line = 1
        self.consumed = 0
        self.may_block = not stream.seekable()
        # read1 returns what has arrived, where read would wait for a full chunk.
        self._read = getattr(stream, "read1", stream.read)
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
        if self._decoder is None:
            while len(data) < 4 and (rest := self._read(CHUNK)):
                data += rest
            self._decoder = _decoder_for(data)
        self.has_ended = not data
        piece = self._decoder.decode(data, self.has_ended)
        if not piece.isascii():
            piece = piece.translate(_WINDOWS_1252)
        if piece:
            # The line feed of a CRLF may come in the next piece, and is not waited for.
            start = self._after_return and piece[0] == "\n"
            self._after_return = piece[-1] == "\r"
            piece = piece[start:].replace("\r\n", "\n").replace("\r", "\n")
        self.buffer = self.buffer[self.position :] + piece
        self.position = 0
        return bool(data or piece)


def _decoder_for(start: bytes) -> codecs.IncrementalDecoder:
    encoding = _encoding_of(start)
    kind = next((kind for sign, kind in _SIGNATURES.items() if start.startswith(sign)), None)
    if kind or re.search("[\0-\x08\x0e-\x19]", start[:1024].decode(encoding, "replace")):
        raise ReadError(
            f"line 1: found {kind or 'binary data'}; "
            "expected a puzzle in plain text, a picture or a PDF"
        )
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    return codecs.getincrementaldecoder(encoding)(errors)


def _encoding_of(start: bytes) -> str:
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows in the zero that goes with each ASCII character.
    even, odd = start[0:64:2], start[1:64:2]
    for zeros, letters, encoding in (odd, even, "utf-16-le"), (even, odd, "utf-16-be"):
        if 2 * zeros.count(0) > len(zeros) and 0 not in letters:
            return encoding
    return "utf-8"
