"""Writing the page as a site for any static host."""

from collections.abc import Iterable
from typing import Annotated, Any

from kenken_cp.api.generating import Keywords, generate
from kenken_cp.api.job_files import NO_OUTPUTS, FilePath
from kenken_cp.api.observer import QUIET, Observer
from kenken_cp.api.plans import chapters_of, read_plan
from kenken_cp.api.printed_puzzles import Brought, as_brought, distinct, graded, without_repeats
from kenken_cp.api.requests.learning import levels_by_size
from kenken_cp.api.requests.service_limits import Limits
from kenken_cp.core.declared_options import Option, Timeout, drop_none
from kenken_cp.core.errors import OptionError
from kenken_cp.core.limits import DEFAULT_TIMEOUT, require_timeout
from kenken_cp.core.puzzle import Puzzle
from kenken_cp.formats.programs import link
from kenken_cp.generation.arguments import as_switch
from kenken_cp.language.catalogue import LANGUAGES, language_of
from kenken_cp.publishing.contents import Chapter, with_headings
from kenken_cp.publishing.user_files import as_path
from kenken_cp.web import pyodide
from kenken_cp.web.site_files import PAGE, site_files
from kenken_cp.web.site_folder import replace_site, require_ours

ON_A_SITE = "on a site"

_LONGEST_TITLE = 200


def write_site(
    folder: FilePath,
    puzzles: Iterable[Puzzle] = (),
    *,
    plan: Annotated[
        FilePath | None, Option("List the puzzles of a book's plan.", "BOOK.toml", names_file=True)
    ] = None,
    seed: Annotated[int | None, Option("The seed of the plan's puzzles.", "S")] = None,
    title: Annotated[str | None, Option("The name of the site, and of its app.", "T")] = None,
    language: Annotated[
        str | None, Option("The language that the page starts in.", "CODE", LANGUAGES)
    ] = None,
    spoilers: Annotated[bool, Option("Offer the solution and “Explain it all”.")] = True,
    pyodide: Annotated[
        FilePath | None,
        Option("Take Pyodide from npm's package here, and fetch nothing.", "DIR", names_file=True),
    ] = None,
    timeout: Timeout = DEFAULT_TIMEOUT,
) -> None:
    """Write the page into `folder`, for any static host. It lists the plan's puzzles, then these.

    Each is proved unique first. An earlier site there is replaced, and no other file is touched.
    Without `pyodide`, the first call fetches Pyodide and caches it.
    """
    keywords = drop_none(locals())
    save_site(folder, keywords, as_brought(graded(distinct(puzzles), timeout, ON_A_SITE)))


def save_site(
    path: FilePath, keywords: Keywords, brought: Iterable[Brought] = (), observer: Observer = QUIET
) -> None:
    """The options are those of `write_site`. Their mistakes show before the long parts."""
    folder = as_path(path, "the folder")
    require_timeout(timeout := keywords.get("timeout", DEFAULT_TIMEOUT))
    title, language, plan = keywords.get("title"), keywords.get("language"), None
    spoilers = as_switch("spoilers", keywords.get("spoilers", True))
    if language is not None:
        language = language_of(language).code
    is_text = isinstance(title, str) and title.strip() and len(title) <= _LONGEST_TITLE
    if title is not None and not is_text:
        raise OptionError(f"title must be text of 1 to {_LONGEST_TITLE} characters")
    if "plan" in keywords:
        overrides = {
            key: keywords[key] for key in ("seed", "language", "digits", "rules") if key in keywords
        }
        plan = read_plan(as_path(keywords["plan"], "the plan"), overrides, NO_OUTPUTS)
        title = title or plan.options.title
        # A plan's language is English unless it says otherwise, and may be a file.
        if plan.options.language in LANGUAGES[1:]:
            language = str(plan.options.language)
    elif "seed" in keywords:
        raise OptionError("a seed is only for the puzzles of a plan")
    require_ours(folder, {PAGE: b""})
    runtime = _pyodide_files(keywords.get("pyodide"), observer)

    own = without_repeats(brought, observer)
    chapters: list[Chapter] = []
    if plan:
        chapters, options = chapters_of(plan, timeout, observer, own)
        chapters = with_headings(chapters, options.design.language)
    sections = [_section(chapter) for chapter in [*chapters, Chapter(own)] if chapter.puzzles]
    settings = {
        "title": title,
        "language": language,
        "spoilers": spoilers,
        "hasList": bool(sections),
        "first": sections[0]["puzzles"][0] if sections else _starter(),
        "levels": levels_by_size(Limits().max_size),
    }
    replace_site(folder, site_files(settings, sections, runtime))


def _pyodide_files(folder: FilePath | None, observer: Observer) -> dict[str, bytes]:
    if folder is not None:
        return pyodide.files_in(as_path(folder, "pyodide"))
    return pyodide.cached_files() or dict(
        observer.watched(pyodide.fetched_files(), "Fetching Pyodide", len(pyodide.SHA256))
    )


def _section(chapter: Chapter) -> dict[str, Any]:
    puzzles = [_entry(each.puzzle, each.level) for each in chapter.puzzles]
    return {"heading": chapter.heading or None, "text": chapter.text or None, "puzzles": puzzles}


def _entry(puzzle: Puzzle, level: str) -> dict[str, str]:
    """A link holds the clues and the rules, and never a solution."""
    return {"code": link.write(puzzle).strip(), "level": level}


def _starter() -> dict[str, str]:
    """Something for a new visitor to play while Python loads."""
    return _entry(generate(5, difficulty="easy", seed=1), "easy")
