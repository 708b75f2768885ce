"""Taking Markdown, LaTeX, HTML and JSON off a reply, to leave its numbers in their rows.

The text is anyone's, so each pattern takes linear time: a repeat is possessive, or bounded.
"""

import re
from collections.abc import Callable

_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905
_CARDINALS = "one|two|three|four|five|six|seven|eight|nine|ten"
_GETS_DIGIT = r'[ "]{0,9}+[=:][ "]{0,9}+(-?\d++)'
_CELL_WITH_DIGIT = re.compile(rf"c(\d++){_GETS_DIGIT}", re.IGNORECASE)
# What is left of a row's label, such as "Row 2:" or "the second row is". It may have no number.
ROW_LABEL = re.compile(r"\0(\d*+)row\0")
# What is left of decoration: it may stand between two cells, and means nothing.
_NOTHING = '"'


def _row_label(match: re.Match[str]) -> str:
    ordinal = (match["ordinal"] or "").casefold()
    number = _ORDINALS.index(ordinal) + 1 if ordinal in _ORDINALS else ""
    return f"\0{match['number'] or match['nth'] or number}row\0"


def _row_of_named_cells(match: re.Match[str]) -> str:
    """`r2c1=3, r2c2=1` as `row 2: 3 1`, if the columns are in order."""
    columns, digits = zip(*_CELL_WITH_DIGIT.findall(match[0]), strict=True)
    is_in_order = all(column == str(place) for place, column in enumerate(columns, 1))
    return f"row {match[1]}: {' '.join(digits)}" if is_in_order else match[0]


_REWRITES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"\0", " "),
    (r"[−–\u2011\uff0d]", "-"),
    (r"\r\n?+|(?:\\r)?+\\n(?![a-z]{2})", "\n"),  # also as escaped in a JSON string
    (r"```++[a-z]*+", "\n\n"),
    # LaTeX
    (r"\\\\(?:\[[\d.]{1,9}[a-z]{2}\])?+|\\(?:cr|newline)\b", ";"),
    (r"\\(?:c(?:midrule|line)|[hv]space|(?:text|cell)?color)\{[^{}]{0,40}+\}", _NOTHING),
    (r"\\(?:begin|end)\{[a-z*]{1,20}+\}(?:\{(?:[^{}&]|\{[^{}]{0,20}+\}){0,600}+\})?+", ";"),
    (r"\\(?:times|cdot|div)\b", "×"),
    (r"\\(?:[a-z]++|[ ,;:!t])", _NOTHING),
    # HTML
    (r"</t[dh]>\s*+|</?+(?:t[dh]|[bipu]|strong|em|span|code)\b[^<>]{0,200}+>|&nbsp;", _NOTHING),
    (r"</?+(?:tr|br|li|thead|tbody)\b[^<>]{0,200}+>", ";"),
    # Markdown, and a single number in brackets or stars
    (r"\*\*|__|[`$]", _NOTHING),
    (r"(?<!\d)(?:\[(-?\d++)\]|\*(-?\d++)\*)(?!\d)", r'"\1\2"'),
    # A JSON list with a line for each number
    (r'\[[-\d\s,"]++\]', lambda match: " ".join(match[0].split())),
    # A row given cell by cell, with the prompt's names for them
    (
        rf'\br(\d{{1,3}}+)c1{_GETS_DIGIT}(?:[\s,;"-]{{1,20}}+r\1c\d++{_GETS_DIGIT})++',
        _row_of_named_cells,
    ),
    # Labels. A column's is left as a word, so that a list of columns is no grid.
    (r"\bcol(?:umn)?+[ _]?+\d++", "column"),
    (
        rf"\b(?:(?:row|line|r)[ _#]{{0,2}}+(?P<number>\d{{1,3}}+)\b"
        rf"|row (?:{_CARDINALS}|[a-z])\b"
        rf"|(?:(?P<ordinal>{'|'.join(_ORDINALS)}|top|last|bottom|next)"
        r"|(?P<nth>\d{1,3}+)(?:st|nd|rd|th))(?: row| line|(?= is\b|:)))(?: is\b| reads\b)?+",
        _row_label,
    ),
    (r'^[ \t|>"*-]{0,9}+(?:[a-z](?=[ \t|":.)])|\d{1,3}+[.)](?=[ \t"]))', ";"),
    (r'\b\d{1,3}+"{0,2}+:', ";"),
]
_COMPILED = [(re.compile(pattern, re.I | re.M), new) for pattern, new in _REWRITES]


def without_markup(text: str) -> str:
    """A row then ends at a line's end, a bracket or a semicolon."""
    for pattern, new in _COMPILED:
        text = pattern.sub(new, text)
    return text
