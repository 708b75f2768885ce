"""What a file says about its puzzle's rules, in settings, titles and fields of JSON.

A rule that we know and cannot follow is refused by name: to pass over it would be to solve another
puzzle than the one that was meant. So is a puzzle of sums that calls itself a killer. Anything else
that may be a rule gets a warning.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from kenken_cp.core.advice import Advice, AdvisedWarning
from kenken_cp.core.digits import as_digits, digits_text
from kenken_cp.core.errors import PuzzleError
from kenken_cp.core.operators import Op
from kenken_cp.core.puzzle import Puzzle, has_sudoku_rules
from kenken_cp.core.rules import RULE_NAMES, as_rules
from kenken_cp.formats.catalogue import ReadOptions

NO_RECTANGLES = "rectangles are not supported"
READ_AS_KILLER = Advice("read it as a killer", "rules", "killer")

# Each is matched against a name or a value in lower case, with only its letters.
_OUR_RULES = {
    "killer": r"(has|use|is)?killer.*",
    "no-repeats": r"no(repeat|duplicate).*|(unique|distinct)(in)?cages?",
    "boxes": r"(has|use|is)?(sudoku(box.*|blocks|mode|rules?)?|blocks|subgrids?|box(es)?)"
    r"|(box|block)(size|shape|width|height|rows|cols)",
    "diagonals": r"diagonals?",
}
_OTHER_RULES = (
    r"inequalit(y|ies)|modul(o|us)|toroidal|torus|wraparound|jigsaw|anti(king|knight)|parity"
    r"|(non)?consecutive|samurai|thermo(meter)?s?|sandwich|overlapping|allow(repeat|duplicate).*"
    r"|digit(set|range)|(min|max|first)(digit|value)|alphabet"
)
# These state a rule only if their value names one, as in `"type": "killer"`.
_RULES = r"(extra)?(rules?|constraints)|variants?"
_KIND = rf"(puzzle|game)?(type|kind|mode|game|style)|{_RULES}"
_OFF = r"false|no|none|off|0|standard|classic|normal|kenken|calcudoku|"
_DESCRIPTIVE = (
    r"(puzzle|kenken|game|grid)?"
    r"(title|name|puzzle|kenken|id|no|nr|num|number|index|ref|label|tags?|category|theme|sep"
    r"|page|book|chapter|section|issue|edition|vol|volume|series|set|sheet|round|class|file|format"
    r"|author|by|editor|setter|creator|publisher|paper|newspaper|source|from|site|url|link"
    r"|copyright|licen[cs]e|generator|seed|version|created|generated|published|updated"
    r"|date|day|weekday|week|month|year|time|diff|difficulty|level|grade|rating|stars|score|points"
    r"|comment|notes?|description|lang|language|status|solved|solutions?|answers?|unique"
    r"|size|n|cages|ops|operators|operations)(by|on|at|id|no|number|name|level|date|count)?"
)
# Other values are mere prose: `Digits: 1 to N`, `rules: see page 2`.
_RULE_LINE = re.compile(
    r"(?i:(digits) ?(?:=|:(?= ?[\[({]?-?\d+\D+\d))(?! ?1\D{1,4}N\b))(.*)"
    r"|((?i:rules) ?=|rules ?:)(?=(?i:.*(?:killer|box|diagonal|no.?repeat|jigsaw)))(.*)"
)
_SETTINGS = re.compile(
    r"^([A-Za-z][A-Za-z _-]{2,29}?) ?(?:=|:(?= ?(?i:yes|true|on|\d+ ?[x*] ?\d+)$)) ?([^=]*)$"
    r"|^(?!Rules)([A-Za-z][A-Za-z _-]{2,29}?) ?(:) ?([^\W\d]\S*)$"
)
_SETTING_IN_TITLE = re.compile(r"(?:^|[ ,;(\[])([A-Za-z][\w.-]{0,39}) ?=(?= ?([^ ,;)\]]*))")
_DIGITS_IN_PROSE = re.compile(
    r"(?i)\b(?:digits|numbers|values|range)\b[a-z ,;:=]{0,12}"
    r"(-?\d+(?: ?(?:\.\.|-|to) ?-?\d+|(?:[ ,]+-?\d+){1,255}))"
)
_SUDOKU_IN_PROSE = re.compile(r"(?i)\b(killer|no repeats (with)?in (a )?cages?|sudoku|boxes)\b")
_KILLER_OPS = (Op.ADD, Op.GIVEN, Op.HIDDEN)
_SIDES = (("height", "width"), ("rows", "columns"), ("rows", "cols"))


def is_rule_line(text: str) -> bool:
    """Whether a line gives the digits or the rules of the puzzle below it."""
    return _RULE_LINE.match(text) is not None


def may_be_rule(note: str) -> bool:
    """Whether a line that stands above no puzzle may speak of the rules of one."""
    patterns = _SETTINGS, _SETTING_IN_TITLE, _DIGITS_IN_PROSE, _SUDOKU_IN_PROSE
    return any(pattern.search(note) for pattern in patterns)


def obeying(rule_line: str, options: ReadOptions) -> ReadOptions:
    match = _RULE_LINE.match(rule_line[:9999])
    assert match, "the line has passed is_rule_line"
    if match[1]:
        return replace(options, digits=options.digits_given(as_digits(match[2].strip("[]{}() "))))
    return replace(options, rules=options.rule_names + as_rules(match[4]))


def _is(pattern: str, name: str) -> bool:
    return re.fullmatch(pattern, re.sub("[^a-z]", "", name[:60].lower())) is not None


def _doubts_about_rule(where: str, name: str, value: object, puzzle: Puzzle) -> Iterator[str]:
    """If the name or its value states a rule that the puzzle was not read with."""
    if not value or (isinstance(value, str) and re.fullmatch(_OFF, value.lower())):
        return
    if _is(_KIND, name):
        values = value[:9] if isinstance(value, list) else [value]
        names = [each for each in values if isinstance(each, str) and each.count(" ") < 3]
        names += [word for each in names for word in re.findall("[A-Za-z]+", each[:60])]
    else:
        names = [name]
    for each in names:
        if _is(_OTHER_RULES, each) and not (_is("jigsaw", each) and puzzle.houses):
            raise PuzzleError(f"found {where}; the rule {each:.40} is not supported")
    for rule, pattern in _OUR_RULES.items():
        if any(_is(pattern, each) for each in names) and not has_sudoku_rules(puzzle):
            if rule == "killer" and all(cage.op in _KILLER_OPS for cage in puzzle.cages):
                raise PuzzleError(f"found {where}, which names a killer", advice=(READ_AS_KILLER,))
            text = f"{where} is passed over, although it may name a rule"
            yield AdvisedWarning(text, Advice("follow it", "rules", rule))
            return


def doubts_about_title(title: str, puzzle: Puzzle) -> Iterator[str]:
    """Warnings that a title may speak of other rules. Raises if it does."""
    settings = dict(_SETTING_IN_TITLE.findall(title))
    if (match := _SETTINGS.match(title)) and (match[1] or _is(_KIND, match[3])):
        settings[match[1] or match[3]] = match[2] or match[5] or ""
    for name, value in settings.items():
        if is_rule_line(f"{name}={value}") and "=" in title and not title.startswith(name):
            raise PuzzleError(f"found {name}= among other words; expected it on a line of its own")
        doubts = [*_doubts_about_rule(f"the setting {name}", name, value, puzzle)]
        is_harmless = _is(_DESCRIPTIVE, name) or (value and re.fullmatch(_OFF, value.lower()))
        if not (doubts or is_harmless) and "=" in title and " " not in name:
            doubts = [f"the setting {name} is not known here, and is passed over"]
            if name.lower() == "rules":  # not refused, since 0.1.0 read any such line as a title
                doubts = [f"{value!r:.40} is passed over; the rules are {', '.join(RULE_NAMES)}"]
        yield from doubts
    named = None
    if match := _DIGITS_IN_PROSE.search(title):
        with suppress(PuzzleError):
            named = as_digits(match[1])
    if named and named != puzzle.digits and len(named) == puzzle.size:
        raise PuzzleError(
            f"found a title that names other digits; expected digits={digits_text(named):.60} "
            "if the puzzle takes them, or else # before the title"
        )
    if _SUDOKU_IN_PROSE.search(title) and not (has_sudoku_rules(puzzle) or settings):
        text = "the title speaks of sudoku, but the puzzle is read as plain KenKen"
        yield AdvisedWarning(text, READ_AS_KILLER)


def doubts_about_fields(fields: Mapping[str, object], puzzle: Puzzle) -> Iterator[str]:
    """Warnings about the fields of JSON that were not read. Raises if one states a rule."""
    for name, value in fields.items():
        where = f'the field "{name!s:.40}"'
        if doubts := [*_doubts_about_rule(where, str(name), value, puzzle)]:
            yield from doubts
            continue
        is_unusual = _is(f"{_RULES}|digits", str(name)) and not re.fullmatch(_OFF, str(value or ""))
        holds_cells = _holds_cells(value, puzzle.size) and not _is(_DESCRIPTIVE, str(name))
        if holds_cells or (is_unusual and not has_sudoku_rules(puzzle)):
            yield f"{where} is passed over, although it may hold a rule"
    for height, width in _SIDES:
        rows, columns = fields.get(height), fields.get(width)
        if type(rows) is type(columns) is int and rows != columns:
            raise PuzzleError(f'found "{height}" and "{width}" that differ; {NO_RECTANGLES}')


def _holds_cells(value: object, size: int) -> bool:
    """Whether it looks like a grid, or like cells or groups of them."""
    if isinstance(value, str):
        return len(value) == size * size > 9 and re.fullmatch(r"[\d.]+", value) is not None
    if not isinstance(value, list) or not value:
        return False
    first = value[0]
    if isinstance(first, dict):
        return not first.keys().isdisjoint(("cells", "cell", "row", "r", "x"))
    if isinstance(first, str):
        is_grid = len(value) == size > 2 and all(len(str(row)) == size for row in value)
        return is_grid or re.fullmatch(r"(?i)r\d+c\d+|[a-z]\d\d?", first) is not None
    return isinstance(first, list) or len(value) == size * size > 1
