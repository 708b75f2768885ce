"""A puzzle as a MiniZinc model, written for people to read: one constraint for each cage."""

from collections.abc import Iterable
from itertools import combinations_with_replacement, product
from math import comb

from kenken_cp.core.digits import Digits, digits_text, is_a_run
from kenken_cp.core.errors import LimitError
from kenken_cp.core.geometry import Cells
from kenken_cp.core.operators import OPERATORS, LinearForm, Op, holds, meanings
from kenken_cp.core.puzzle import Cage, Puzzle, cage_name, geometry_of, given_digits
from kenken_cp.model.forms import equations, forms_of
from kenken_cp.model.masks import digit_set
from kenken_cp.runtime.deadline import NO_DEADLINE, Deadline

# Gecode, MiniZinc's default solver, has 32-bit integers.
_LARGEST_INTEGER = 2**31 - 2
_MOST_ORDERED_ROWS = 10_000
_MOST_SORTED_ROWS = 1_000_000

_OPENING = """\
% KenKen {size}x{size}. Solve it with: minizinc --solver gecode FILE.mzn
{includes}

int: n = {size};
set of int: Digit = {digits};
array[1..n, 1..n] of var Digit: x;

constraint forall(row in 1..n)(all_different(x[row, ..]));
constraint forall(column in 1..n)(all_different(x[.., column]));
"""
# MiniZinc's own `product` leaves unbounded variables to search when it is one of several choices.
_FUNCTIONS = {
    "multiplied(": """
function var int: multiplied(array[int] of var int: cells) =
  if length(cells) = 1 then cells[1]
  else cells[1] * multiplied([cells[i] | i in 2..length(cells)]) endif;
""",
    "holding(": """
% How many cells hold a digit. A large product is stated by these counts, prime by prime.
function var int: holding(array[int] of var int: cells, int: digit) =
  sum(cell in cells)(cell = digit);
""",
}
_CLOSING = """
solve :: int_search(array1d(x), dom_w_deg, indomain_min) satisfy;

output [join(" ", [show(x[row, column]) | column in 1..n]) ++ "\\n" | row in 1..n];
"""
# Including globals.mzn whole fails where Gecode's library is older than MiniZinc's.
_GLOBALS = {"all_different(": "all_different", "table(": "table", "sort(": "sort_fn"}

# The operators that MiniZinc can state plainly.
_PREDICATES = {
    OPERATORS[Op.ADD]: "sum(cells) = target",
    OPERATORS[Op.SUB]: "exists(first in cells)(first - (sum(cells) - first) = target)",
    OPERATORS[Op.MUL]: "multiplied(cells) = target",
    OPERATORS[Op.DIV]: """exists(i in index_set(cells))(
    let { var int: divisor = multiplied([cells[j] | j in index_set(cells) where j != i]) }
    in divisor != 0 /\\ cells[i] = target * divisor
  )""",
}


def encode(puzzle: Puzzle, deadline: Deadline = NO_DEADLINE) -> str:
    digits = puzzle.digits
    constraints = [
        f"constraint all_different({_array(house.cells)});  % {house.name}\n"
        for house in geometry_of(puzzle).extra_houses
    ]
    for (row, column), digit in given_digits(puzzle).items():
        constraints.append(f"constraint x[{row + 1},{column + 1}] = {digit};  % given\n")
    for index, cage in enumerate(puzzle.cages):
        deadline.check()
        name = cage_name(index, cage)
        constraints.append(f"constraint {_rule(cage, name, digits, deadline)};  % {name}\n")
        if not puzzle.cage_repeats and len(cage.cells) > 1:
            constraints.append(f"constraint all_different({_array(cage.cells)});\n")
    cages = "".join(constraints)
    predicates = [
        f"\n% {operator.rule}\n"
        f"predicate {operator.name}_is(array[int] of var int: cells, int: target) =\n  {meaning};\n"
        for operator, meaning in _PREDICATES.items()
        if f"{operator.name}_is(" in cages
    ]
    body = "".join([*predicates, "\n", cages])
    functions = [function for call, function in _FUNCTIONS.items() if call in body]
    used = [name for call, name in _GLOBALS.items() if call in _OPENING or call in cages]
    opening = _OPENING.format(
        size=puzzle.size,
        includes="\n".join(f'include "{name}.mzn";' for name in used),
        digits=digits_text(digits) if is_a_run(digits) else f"{{{digits_text(digits)}}}",
    )
    return "".join([opening, *functions, body, _CLOSING])


def _rule(cage: Cage, name: str, digits: Digits, deadline: Deadline) -> str:
    cells, cell_count = _array(cage.cells), len(cage.cells)
    if cage.op is Op.GIVEN:
        return f"{cells[1:-1]} = {cage.target}" if cage.target in digits else "false"
    if _is_plain(cage, digits):
        return _any_of(f"{each.name}_is({cells}, {cage.target})" for each in meanings(cage.op))
    if len(digits) ** cell_count <= _MOST_ORDERED_ROWS:
        return _table(cage, cells, product(digits, repeat=cell_count), deadline)
    forms = forms_of(cage.op, cage.target, cell_count, digit_set(digits))
    if forms is not None:
        ways = _any_of(_form(form, cell_count, digits) for form in forms)
        return f"let {{ array[int] of var int: cells = {cells} }} in (\n  {ways})"
    if comb(len(digits) + cell_count - 1, cell_count) > _MOST_SORTED_ROWS:
        raise LimitError(
            f"{name} is too large for minizinc: its table would be chosen from more than "
            f"the limit of {_MOST_SORTED_ROWS:,} sets of digits"
        )
    ascending = combinations_with_replacement(digits, cell_count)
    return _table(cage, f"sort({cells})", ascending, deadline)


def _array(cells: Cells) -> str:
    return f"[{', '.join(f'x[{row + 1},{column + 1}]' for row, column in cells)}]"


def _any_of(ways: Iterable[str]) -> str:
    return "\n  \\/ ".join(ways) or "false"


def _is_plain(cage: Cage, digits: Digits) -> bool:
    """Whether the predicates can state the clue, with no overflow whatever the cells hold."""
    if not all(operator in _PREDICATES for operator in meanings(cage.op)):
        return False
    target = abs(cage.target)
    if cage.op in (Op.ADD, Op.SUB):
        return target <= _LARGEST_INTEGER
    most: int = max(-digits[0], digits[-1]) ** len(cage.cells)
    largest = max(most, target) if cage.op is Op.MUL else most * max(target, 1)
    return largest <= _LARGEST_INTEGER


def _form(form: LinearForm, cell_count: int, digits: Digits) -> str:
    """As equations on how many cells hold each digit, which need no large number."""
    conditions = [] if form.held is None else [f"holding(cells, {form.held}) > 0"]
    for weights, totals in equations(form, cell_count, digit_set(digits)):
        terms = [
            f"{weight} * holding(cells, {digit})".removeprefix("1 * ")
            for weight, digit in zip(weights, digits, strict=True)
            if weight
        ]
        conditions.append(f"{' + '.join(terms) or 0} in {{{','.join(map(str, totals))}}}")
    return "({})".format("\n    /\\ ".join(conditions) or "true")


def _table(cage: Cage, cells: str, tried: Iterable[tuple[int, ...]], deadline: Deadline) -> str:
    rows = []
    for filling in tried:
        deadline.check()
        if holds(cage.op, cage.target, filling):
            rows.append(",".join(map(str, filling)))
    lines = [" | ".join(rows[start : start + 8]) for start in range(0, len(rows), 8)]
    return "table({}, [| {} |])".format(cells, "\n  | ".join(lines)) if rows else "false"
