"""Making the book that a plan describes."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

from kenken_cp.core.errors import KenKenError
from kenken_cp.publishing.book import chapters_pdf
from kenken_cp.publishing.contents import Graded, easiest_first, graded
from kenken_cp.publishing.plan import Plan, PlannedSection
from kenken_cp.publishing.sections import Section, section_puzzles

# Takes the puzzles as they come and their `total`, and passes them on.
Watcher = Callable[..., Iterable[Graded]]


def planned_pdf(plan: Plan, timeout: float, watch: Watcher | None = None) -> bytes:
    """A file's puzzles keep their order, and generated ones rise in difficulty."""
    coming: Iterable[Graded] = _graded_puzzles(plan, timeout)
    if watch is not None:
        coming = watch(coming, total=sum(section.total for section in plan.sections))
    remaining = iter(list(coming))
    taken = {each.place: list(islice(remaining, each.total)) for each in _files_first(plan)}
    chapters = [
        chapter._replace(
            puzzles=easiest_first(taken[place]) if isinstance(source, Section) else taken[place]
        )
        for place, chapter, source in plan.sections
    ]
    return chapters_pdf(chapters, plan.options)


def _files_first(plan: Plan) -> list[PlannedSection]:
    """So that an unfit puzzle in a file shows before the long work of generating."""
    return sorted(plan.sections, key=lambda section: isinstance(section.source, Section))


def _graded_puzzles(plan: Plan, timeout: float) -> Iterator[Graded]:
    sources = [section.source for section in plan.sections]
    generated = section_puzzles(
        [source for source in sources if isinstance(source, Section)],
        plan.options.seed or 0,
        timeout,
        exclude=chain(plan.exclude, *(source for source in sources if isinstance(source, list))),
    )
    for place, _, source in _files_first(plan):
        puzzles = islice(generated, source.puzzles) if isinstance(source, Section) else source
        try:
            for number, puzzle in enumerate(puzzles, 1):
                yield graded(puzzle, timeout, number)
        except KenKenError as error:
            raise error.within(place) from None
