"""A puzzle as a MiniZinc model, written for people to read: one constraint for each cage."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement, product
from math import comb

from kenken_cp.digits import Digits, digits_text, is_a_run
from kenken_cp.errors import LimitError
from kenken_cp.operators import OPERATORS, LinearForm, Op, Quantity, holds, meanings
from kenken_cp.puzzle import Cage, Puzzle, cage_name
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
    OPERATORS[Op.MUL]: "product(cells) = target",
    OPERATORS[Op.DIV]: """exists(i in index_set(cells))(
    let { var int: divisor = product(j in index_set(cells) where j != i)(cells[j]) }
    in divisor != 0 /\\ cells[i] = target * divisor
  )""",
}


def encode(puzzle: Puzzle, deadline: Deadline = NO_DEADLINE) -> str:
    digits = puzzle.digits
    constraints = []
    for index, cage in enumerate(puzzle.cages):
        deadline.check()
        name = cage_name(index, cage)
        constraints.append(f"constraint {_rule(cage, name, digits, deadline)};  % {name}\n")
    cages = "".join(constraints)
    predicates = [
        f"\n% {operator.rule}\n"
        f"predicate {operator.name}_is(array[int] of var int: cells, int: target) =\n  {body};\n"
        for operator, body in _PREDICATES.items()
        if f"{operator.name}_is(" in cages
    ]
    used = [name for call, name in _GLOBALS.items() if call in _OPENING or call in cages]
    opening = _OPENING.format(
        size=puzzle.size,
        includes="\n".join(f'include "{name}.mzn";' for name in used),
        digits=digits_text(digits) if is_a_run(digits) else f"{{{digits_text(digits)}}}",
    )
    return "".join([opening, *predicates, "\n", cages, _CLOSING])


def _rule(cage: Cage, name: str, digits: Digits, deadline: Deadline) -> str:
    variables = [f"x[{row + 1},{column + 1}]" for row, column in cage.cells]
    if cage.op is Op.GIVEN:
        return f"{variables[0]} = {cage.target}" if cage.target in digits else "false"
    cells, ways = f"[{', '.join(variables)}]", []
    for operator in meanings(cage.op):
        is_additive = operator in (OPERATORS[Op.ADD], OPERATORS[Op.SUB])
        if operator in _PREDICATES and _fits_integers(cage, digits, is_additive):
            ways.append(f"{operator.name}_is({cells}, {cage.target})")
        elif operator.linear_forms:
            forms = operator.linear_forms(cage.target, digits, len(variables))
            ways += filter(None, (_form(form, cells, len(variables), digits) for form in forms))
        else:
            ways.append(_table(cage, name, cells, digits, deadline))
    return "\n  \\/ ".join(ways) or "false"


def _fits_integers(cage: Cage, digits: Digits, is_additive: bool) -> bool:
    """Whether a predicate's arithmetic stays small enough, whatever the cells hold."""
    largest, target = max(-digits[0], digits[-1]), abs(cage.target)
    reach = largest * len(cage.cells) if is_additive else largest ** len(cage.cells)
    if cage.op is Op.MUL or is_additive:
        return max(reach, target) <= _LARGEST_INTEGER
    return bool(reach * max(target, 1) <= _LARGEST_INTEGER)


def _form(form: LinearForm, cells: str, cell_count: int, digits: Digits) -> str | None:
    """A linear form, which needs no large number. None if it is plainly out of reach."""
    quantity, total, held = form
    if quantity is Quantity.PRODUCT:
        conditions = _product_conditions(total, digits)
    elif quantity is Quantity.ZEROS:
        conditions = [f"count(cells, 0) = {total}"] if 0 in digits else None
    else:
        is_in_reach = cell_count * digits[0] <= total <= cell_count * digits[-1]
        conditions = [f"sum(cells) = {total}"] if is_in_reach else None
    if conditions is None:
        return None
    if held is not None:
        conditions.append(f"count(cells, {held}) > 0")
    joined = "\n    /\\ ".join(conditions) or "true"
    return f"(let {{ array[int] of var int: cells = {cells} }} in\n    {joined})"


def _product_conditions(total: int, digits: Digits) -> list[str] | None:
    """A product is fixed by its sign, and by how often each prime divides it."""
    factors = {digit: Counter(_prime_factors(abs(digit))) for digit in digits if digit}
    conditions = ["count(cells, 0) = 0"] if 0 in digits else []
    rest = abs(total)
    for prime in sorted({prime for its in factors.values() for prime in its}):
        exponent = 0
        while rest % prime == 0:
            rest, exponent = rest // prime, exponent + 1
        terms = [
            f"{its[prime]} * count(cells, {digit})".removeprefix("1 * ")
            for digit, its in factors.items()
            if its[prime]
        ]
        conditions.append(f"{' + '.join(terms)} = {exponent} /* factors of {prime} */")
    if digits[0] < 0 or total < 0:
        conditions.append(f"sum(cell in cells)(cell < 0) mod 2 = {int(total < 0)}")
    return conditions if rest == 1 else None


def _prime_factors(number: int) -> Iterator[int]:
    for divisor in range(2, number + 1):
        while number % divisor == 0:
            number //= divisor
            yield divisor


def _table(cage: Cage, name: str, cells: str, digits: Digits, deadline: Deadline) -> str:
    """The fillings; or, where those could be very many, each set of digits once, ascending."""
    cell_count = len(cage.cells)
    tried: Iterator[tuple[int, ...]]
    if len(digits) ** cell_count <= _MOST_ORDERED_ROWS:
        tried = product(digits, repeat=cell_count)
    elif comb(len(digits) + cell_count - 1, cell_count) <= _MOST_SORTED_ROWS:
        tried, cells = combinations_with_replacement(digits, cell_count), f"sort({cells})"
    else:
        raise LimitError(
            f"{name} is too large for minizinc: its table would be chosen from more than "
            f"the limit of {_MOST_SORTED_ROWS:,} sets of digits"
        )
    rows = []
    for filling in tried:
        deadline.check()
        if holds(cage.op, cage.target, filling):
            rows.append(",".join(map(str, filling)))
    lines = [" | ".join(rows[start : start + 8]) for start in range(0, len(rows), 8)]
    return "table({}, [| {} |])".format(cells, "\n  | ".join(lines)) if rows else "false"
