"""The puzzles of a book or a set of sheets: proving them fit to print, and saving them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from kenken_cp.api.generating import Keywords
from kenken_cp.api.grading import GradeResult, grade
from kenken_cp.api.job_files import FilePath
from kenken_cp.api.observer import Observer
from kenken_cp.core.advice import MORE_TIME
from kenken_cp.core.declared_options import Option, declared
from kenken_cp.core.errors import OutOfTimeError, PuzzleError
from kenken_cp.core.puzzle import Puzzle, clues_only
from kenken_cp.core.quoting import short_repr
from kenken_cp.formats.catalogue import ReadOptions
from kenken_cp.formats.json_format import to_record
from kenken_cp.generation.arguments import LARGEST_JSON_SEED
from kenken_cp.generation.datasets.series import as_line
from kenken_cp.generation.fingerprints import fingerprint
from kenken_cp.publishing.contents import Graded
from kenken_cp.publishing.sections import GENERATOR_OPTIONS, are_default
from kenken_cp.publishing.user_files import as_path
from kenken_cp.runtime.files import atomic_write
from kenken_cp.version import VERSION

Save = Annotated[
    FilePath | None,
    Option("Record the puzzles as JSON Lines, to exclude or print again.", "FILE", names_file=True),
]
# A puzzle that the user brought, after the name that a message gives it.
Brought = tuple[str, Graded]

IN_A_BOOK = "in a book"
_FAULTS = {
    "multiple": "it has several solutions",
    "none": "it has no solution",
    "unknown": "its proof and grading ran out of time",
}


def graded(puzzles: Iterable[Puzzle], timeout: float, where: str = IN_A_BOOK) -> Iterator[Graded]:
    """One that is unfit to print raises an error, which names it by its id or else its number."""
    for number, puzzle in enumerate(puzzles, 1):
        result = grade(puzzle, timeout=timeout)
        if result.status != "unique":
            reason = f"puzzle {puzzle.id or number}: {refusal(result, where)}"
            if result.status == "unknown":
                raise OutOfTimeError(reason, advice=(MORE_TIME,))
            raise PuzzleError(reason)
        yield from_grade(puzzle, result)


def from_grade(puzzle: Puzzle, result: GradeResult) -> Graded:
    assert result.level is not None and result.score is not None, "only for a unique puzzle"
    return Graded(puzzle, result.solutions[0], result.level, result.score, tuple(result.techniques))


def refusal(result: GradeResult, where: str) -> str:
    return f"cannot go {where}, because {_FAULTS[result.status]}"


def without_repeats(brought: Iterable[Brought], observer: Observer) -> list[Graded]:
    kept: dict[int, Graded] = {}
    for place, each in brought:
        if kept.setdefault(fingerprint(each.puzzle), each) is not each:
            observer.warn(f"{place}: left out, because it repeats an earlier puzzle")
    return list(kept.values())


def distinct(puzzles: Iterable[Puzzle]) -> list[Puzzle]:
    if not isinstance(puzzles, Iterable):
        raise PuzzleError(f"puzzles must be a list of Puzzle, not {short_repr(puzzles)}")
    number_of: dict[Puzzle, int] = {}
    for number, puzzle in enumerate(puzzles, 1):
        if not isinstance(puzzle, Puzzle):
            raise PuzzleError(f"puzzle {number} must be a Puzzle, not {short_repr(puzzle)}")
        if (first := number_of.setdefault(puzzle, number)) != number:
            raise PuzzleError(f"puzzle {number} is the same as puzzle {first}")
    return list(number_of)


def as_brought(items: Iterable[Graded]) -> Iterator[Brought]:
    return ((f"puzzle {number}", item) for number, item in enumerate(items, 1))


def asks_to_generate(keywords: Keywords) -> bool:
    """Whether any option is given that only new puzzles could meet."""
    own = set(GENERATOR_OPTIONS).difference(declared(ReadOptions))
    if keywords.keys() & {"exclude", "difficulty"} or keywords.get("backend", "auto") != "auto":
        return True
    return not are_default({key: keywords.get(key) for key in own})


def saved_lines(items: Iterable[tuple[Puzzle, Mapping[str, Any]]], seed: int | None) -> bytes:
    """Each puzzle, with its solution and any further fields, numbered in the order of printing."""
    as_saved = seed if abs(seed or 0) <= LARGEST_JSON_SEED else str(seed)
    origin = {} if seed is None else {"seed": as_saved, "generator": VERSION}
    lines = []
    for number, (puzzle, fields) in enumerate(items, 1):
        kept = replace(clues_only(puzzle), id=puzzle.id or str(number), solution=puzzle.solution)
        lines.append(as_line({**to_record(kept), **fields, **origin}))
    return b"".join(lines)


def output_paths(path: FilePath, keywords: Keywords, *others: str) -> dict[str, Path]:
    """The main file as `path`, and those of the `others` that are asked for."""
    named = {"path": path} | {name: keywords[name] for name in others if name in keywords}
    return {name: as_path(file, name) for name, file in named.items()}


@contextmanager
def written_together(paths: Mapping[str, Path]) -> Iterator[Callable[[str, bytes], None]]:
    """The files are opened first, so that a mistyped folder shows before puzzles are made."""
    with ExitStack() as files:
        streams = {name: files.enter_context(atomic_write(path)) for name, path in paths.items()}

        def write(name: str, content: bytes) -> None:
            streams[name].write(content)
            streams[name].flush()  # so that a full disk shows before any file is replaced

        yield write
