"""The Base64 form of lz-string, the compression in f-puzzles' links: LZW over UTF-16 units.

Codes grow with the dictionary and are written from their lowest bit. Code 0 is followed by a new
unit of 8 bits and code 1 by one of 16, and code 2 is the end.
"""

from string import ascii_lowercase, ascii_uppercase, digits

from kenken_cp.core.errors import LimitError, PuzzleError
from kenken_cp.core.limits import MAX_PUZZLE_BYTES

_ALPHABET = f"{ascii_uppercase}{ascii_lowercase}{digits}+/"
_BITS = {letter: f"{value:06b}" for value, letter in enumerate(_ALPHABET)}
_END, _FIRST_ENTRY = 2, 3


def compress(text: str) -> str:
    """Only for ASCII text, as JSON can always be."""
    codes: dict[str, int] = {}
    bits: list[str] = []
    start, previous = 0, ""

    def put(value: int, width: int) -> None:
        bits.append(f"{value:0{width}b}"[::-1])

    while start < len(text):
        width, first = (len(codes) + _FIRST_ENTRY).bit_length(), text[start]
        if is_new := first not in codes:
            codes[first] = _FIRST_ENTRY + len(codes)
        if previous:
            codes[previous + first] = _FIRST_ENTRY + len(codes)
        end = start + 1
        while end < len(text) and text[start : end + 1] in codes:
            end += 1
        previous, start = text[start:end], end
        put(0 if is_new else codes[previous], width)
        if is_new:
            put(ord(first), 8)
    put(_END, (len(codes) + _FIRST_ENTRY).bit_length())
    stream = "".join(bits)
    sixes = (stream[start : start + 6].ljust(6, "0") for start in range(0, len(stream) + 1, 6))
    letters = "".join(_ALPHABET[int(six, 2)] for six in sixes)
    return letters + "=" * (-len(letters) % 4)


def decompress(letters: str) -> str:
    bits, position = "".join(_BITS[letter] for letter in letters), 0

    def take(width: int) -> int:
        nonlocal position
        position += width
        if position > len(bits):
            raise PuzzleError("found a link that is cut short; check that all of it was copied")
        return int(bits[position - width : position][::-1], 2)

    entries, pieces, length = [""] * _FIRST_ENTRY, list[str](), 0
    while (code := take(len(entries).bit_length())) != _END:
        if code < _END:
            entries.append(chr(take(16 if code else 8)))
            code = len(entries) - 1
        if code >= len(entries) + bool(pieces):
            raise PuzzleError("found a link that is damaged; check that all of it was copied")
        piece = entries[code] if code < len(entries) else pieces[-1] + pieces[-1][0]
        if pieces:
            entries.append(pieces[-1] + piece[0])
        pieces.append(piece)
        if (length := length + len(piece)) > MAX_PUZZLE_BYTES:
            raise LimitError(f"a link's puzzle is past the limit of {MAX_PUZZLE_BYTES >> 20} MiB")
    return "".join(pieces).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
