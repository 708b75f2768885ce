"""Writing a puzzle in any format."""

from kenken_cp.core.digits import are_usual, digits_text
from kenken_cp.core.errors import OptionError, WriteError
from kenken_cp.core.limits import DEFAULT_TIMEOUT, MAX_PUZZLE_BYTES
from kenken_cp.core.puzzle import Puzzle, require_puzzle
from kenken_cp.core.quoting import short_repr
from kenken_cp.core.rules import rules_of, rules_text
from kenken_cp.formats.catalogue import FORMATS, READABLE, module_of
from kenken_cp.formats.catalogue import WRITABLE as WRITABLE
from kenken_cp.runtime.deadline import Deadline


def require_writable(format: str) -> None:
    if not isinstance(format, str) or format not in WRITABLE:
        problem = "cannot write the" if format in READABLE else "unknown"
        raise OptionError(
            f"{problem} format {short_repr(format)}; expected one of {', '.join(WRITABLE)}"
        )


def dumps(puzzle: Puzzle, format: str = "text", *, timeout: float = DEFAULT_TIMEOUT) -> str:
    """The puzzle as text that ends in a newline, with its solution if the format holds one.

    `timeout` bounds the formats that encode the puzzle for a solver; 0 is no bound.
    """
    require_puzzle(puzzle)
    require_writable(format)
    deadline, write = Deadline(timeout), module_of(format).write
    if FORMATS[format].is_model:
        return str(write(puzzle, deadline))
    text: str = (_settings(puzzle, format) if FORMATS[format].is_typed else "") + write(puzzle)
    if len(text) > MAX_PUZZLE_BYTES:
        raise WriteError(
            f"in {format} this puzzle is past the limit of {MAX_PUZZLE_BYTES >> 20} MiB, "
            "so it could not be read back"
        )
    return text


def _settings(puzzle: Puzzle, format: str) -> str:
    """The lines above a puzzle in a typed format. Raises if they cannot say all its rules."""
    if puzzle.givens:
        raise WriteError(f"{format} cannot hold givens, except as one-cell cages; json can")
    if sum(len(cage.cells) for cage in puzzle.cages) < puzzle.size**2:
        raise WriteError(f"{format} cannot hold cells that are in no cage; json can")
    if (rules := rules_of(puzzle)) is None:
        raise WriteError(f"{format} cannot hold houses other than boxes and diagonals; json can")
    digits = "" if are_usual(puzzle.digits) else f"digits={digits_text(puzzle.digits)}\n"
    return digits + (f"rules={rules_text(rules)}\n" if rules else "")


def separator(format: str) -> str:
    """What goes between two puzzles in one file. Raises if the format holds only one."""
    require_writable(format)
    between = FORMATS[format].separator
    if between is None:
        raise WriteError(f"{format} cannot hold more than one puzzle in a file")
    return between


def losses(puzzle: Puzzle, format: str) -> list[str]:
    """Warnings about what `format` leaves out of this puzzle."""
    require_writable(format)
    dropped = []
    if puzzle.solution and not FORMATS[format].holds_solution:
        dropped.append(f"the solution is dropped, because {format} cannot hold one")
    if puzzle.grid and not FORMATS[format].holds_entries:
        dropped.append(f"the player's entries are dropped, because {format} cannot hold them")
    if puzzle.marks and not FORMATS[format].holds_entries:
        dropped.append(f"the pencil marks are dropped, because {format} cannot hold them")
    return dropped
