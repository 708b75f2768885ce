"""What a file says about its puzzle's rules. One that is not played here is refused by name.

To pass over such a statement would be to solve another puzzle than the one that was meant.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache

from kenken_cp.core.digits import Digits, as_digits, digits_text
from kenken_cp.core.errors import PuzzleError
from kenken_cp.core.quoting import short_repr

NO_RECTANGLES = "rectangles are not supported"
_NO_BOXES = "sudoku boxes are not supported"
_NO_KILLER = "killer cages are not supported"
_UNKNOWN = "that rule is not known here"

# Names are matched in lower case, with only their letters.
_RULE_NAMES = {
    r"(has|use|is)?killer.*|(no|allow)(repeat|duplicate).*": _NO_KILLER,
    r"(unique|distinct)(in)?cages?": _NO_KILLER,
    r"(has|use|is)?(sudoku(box.*|blocks|mode|rules?)?|blocks|subgrids?)": _NO_BOXES,
    r"(has|use)?box(es)?|(box|block)(size|shape|width|height|rows|cols)": _NO_BOXES,
    r"digit(s|set|range)|(min|max|first)(digit|value)|alphabet|symbols": (
        "the digits must be given under the name 'digits'"
    ),
    r"(extra)?(rules?|constraints)|variants?|diagonals?|inequalit(y|ies)|modul(o|us)": _UNKNOWN,
    r"toroidal|torus|wraparound|jigsaw|anti(king|knight)|(non)?consecutive|parity": _UNKNOWN,
}
_RULE_WORDS = {"killer|no repeats (with)?in (a )?cages?": _NO_KILLER, "sudoku|boxes": _NO_BOXES}
# These state a rule only if their value names one, as in `"type": "killer"`.
_KIND = re.compile(r"(?i)(puzzle|game)?[_-]?(type|kind|mode|game|style)")
_IF_A_TITLE = "(if it is a title, put # before it)"
_USUAL_RULES = re.compile(r"(?i)false|no|none|off|0|standard|classic|normal|kenken|calcudoku|")
_DESCRIPTIVE = re.compile(
    r"(?i)((puzzle|kenken|game|grid)[_-]?)?"
    r"(title|name|puzzle|kenken|id|no|nr|num|number|index|ref|label|tags?|category|theme"
    r"|page|book|chapter|section|issue|edition|vol|volume|series|set|sheet|round|class|file|format"
    r"|author|by|editor|setter|creator|publisher|paper|newspaper|source|from|site|url|link"
    r"|copyright|licen[cs]e|generator|seed|version|created|generated|published|updated"
    r"|date|day|weekday|week|month|year|time|diff|difficulty|level|grade|rating|stars|score|points"
    r"|comment|notes?|description|lang|language|status|solved|solutions?|unique"
    r"|size|n|cages|ops|operators|operations)"
    r"([_-]?(by|on|at|id|no|number|name|level|date|count))?"
)
_SETTING = re.compile(r"([A-Za-z][A-Za-z _-]{2,29}?) ?([=:]) ?(.*)")
_SETTING_IN_TITLE = re.compile(r"(?:^|[ ,;(\[])([A-Za-z][\w.-]{0,39}) ?=(?= ?([^ ,;)\]]*))")
_DIGITS_IN_PROSE = re.compile(
    r"(?i)\b(?:digits|numbers|values|range)\b[a-z ,;:=]{0,12}"
    r"(-?\d+(?: ?(?:\.\.|-|to) ?-?\d+|(?:[ ,]+-?\d+){1,255}))"
)
_SIDES = (("height", "width"), ("rows", "columns"), ("rows", "cols"))


@lru_cache(maxsize=256)
def _objection(name: str) -> str | None:
    letters = re.sub("[^a-z]", "", name.lower())
    return next((why for names, why in _RULE_NAMES.items() if re.fullmatch(names, letters)), None)


def _named_in(text: str) -> str | None:
    named = (why for words, why in _RULE_WORDS.items() if re.search(rf"(?i)\b({words})\b", text))
    return next(named, None)


def _why_refused(name: str, value: object) -> str | None:
    if not value or (isinstance(value, str) and _USUAL_RULES.fullmatch(value)):
        return None
    why = _objection(name[:40])
    if why or _KIND.fullmatch(name):
        return _named_in(short_repr(value).replace("_", " ")) or why
    return None


def refuse_rule_fields(record: Mapping[str, object], known: frozenset[str]) -> None:
    """Raise if a JSON object has a field that changes the rules."""
    if record.keys() <= known:
        return
    for name, value in record.items():
        if name not in known and (why := _why_refused(str(name), value)):
            raise PuzzleError(f'found the field "{name!s:.40}"; {why}')
    for height, width in _SIDES:
        rows, columns = record.get(height), record.get(width)
        if type(rows) is type(columns) is int and rows != columns:
            raise PuzzleError(f'found "{height}" and "{width}" that differ; {NO_RECTANGLES}')


def is_rule_line(text: str) -> bool:
    """Whether a line is such as `digits=0..5` or `boxes: 2x3`. `Rules: ...` starts mere prose."""
    match = _SETTING.match(text)
    return bool(match and _objection(match[1]) and match.group(1, 2) != ("Rules", ":"))


def digits_stated_by(rule_line: str) -> Digits | None:
    """The digits, if the line gives them. Raises if it gives any other rule."""
    match = _SETTING.match(rule_line)
    assert match, "the line has passed is_rule_line"
    name, _, value = match.groups()
    if name.lower() == "digits":
        return as_digits(value[:9999].strip("[]{}() "))
    if why := _why_refused(name, value):
        raise PuzzleError(f"found the setting {name}; {why} {_IF_A_TITLE}")
    return None


def doubt_about_title(title: str, digits: Digits) -> str | None:
    """A warning if a title may speak of other rules. Raises if it does.

    `digits` are those that the puzzle below it was read with.
    """
    for name, value in _SETTING_IN_TITLE.findall(title):
        if name.lower() == "digits":
            raise PuzzleError("found digits= among other words; expected it on a line of its own")
        is_usual_kind = _KIND.fullmatch(name) and _USUAL_RULES.fullmatch(value)
        if not (_DESCRIPTIVE.fullmatch(name) or is_usual_kind):
            why = _why_refused(name, value) or _UNKNOWN
            raise PuzzleError(f"found the setting {name}; {why} {_IF_A_TITLE}")
    named = None
    if match := _DIGITS_IN_PROSE.search(title):
        with suppress(PuzzleError):
            named = as_digits(match[1])
    if named and named != digits and len(named) == len(digits):
        raise PuzzleError(
            f"found a title that names other digits; expected digits={digits_text(named):.60} "
            "if the puzzle takes them, or else # before the title"
        )
    rule = _named_in(title)
    return rule and f"the title is passed over, and the puzzle read as plain KenKen: {rule}"
