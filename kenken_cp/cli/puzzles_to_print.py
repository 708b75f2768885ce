"""`--from`, for the commands that print puzzles."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

import typer

from kenken_cp.api.grading import GradeResult, grade
from kenken_cp.api.job_files import Outputs
from kenken_cp.api.printed_puzzles import Brought, from_grade, refusal
from kenken_cp.cli.batch import run_batch
from kenken_cp.cli.flags import Given, flag, sources
from kenken_cp.cli.inputs import InputItem, input_items
from kenken_cp.cli.output import complain, tell
from kenken_cp.cli.progress import with_progress
from kenken_cp.core.declared_options import keywords_for
from kenken_cp.formats.catalogue import ReadOptions

From = Annotated[
    str | None, flag("Take puzzles from a file; each must be unique.", "FILE", "--from")
]


def fit_puzzles(source: str, output: str, given: Given, where: str) -> Iterator[Brought]:
    """Each puzzle that is unfit to print is reported, and then the command ends."""
    Outputs(output, *map(given.get, ("answers", "cover", "save"))).protect(*sources([source]))
    kept: list[Brought] = []

    def keep(item: InputItem, result: GradeResult) -> None:
        if result.status == "unique":
            kept.append((item.place, from_grade(item.require_puzzle(), result)))
        else:
            complain(refusal(result, where), item.place)

    items = input_items([source], ReadOptions(**keywords_for(ReadOptions, given)))
    work = partial(grade, **keywords_for(grade, given))
    if code := run_batch(with_progress(items, "Grading"), work, keep, as_json=False):
        tell(f"{output} is not written")
        raise typer.Exit(code)
    yield from kept
