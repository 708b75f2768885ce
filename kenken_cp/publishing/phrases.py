"""The words that are printed: language/books.toml, as we or a user translated it."""

import unicodedata
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any

from kenken_cp.core.errors import OptionError
from kenken_cp.drawing.grid_notes import NoteWording
from kenken_cp.language.catalogue import LANGUAGES, TRANSLATIONS, language_of
from kenken_cp.publishing.user_files import read_toml, require_known

# Files written for 0.2.0 have none of these, and must go on working.
_OPTIONAL_TABLES = ("sudoku", "kinds", "variants", "techniques", "cover", "sets")
_NOTE_KEYS = ("grid.digits", "grid.run", "grid.long_clue", "sudoku.no_repeats", "sudoku.letters")


class Phrasebook:
    """`phrases` are by their dotted keys, such as `rules.heading`.

    Those in `lacking` are ours, because a user's file has none.
    """

    def __init__(
        self, code: str, phrases: Mapping[str, str], lacking: Collection[str] = ()
    ) -> None:
        self.code, self.phrases, self.lacking = code, phrases, lacking
        self.notes = NoteWording(*(phrases[key] for key in _NOTE_KEYS))
        self._stand_ins: set[str] = set()

    def say(self, key: str, /, **values: object) -> str:
        if key in self.lacking:
            self._stand_ins.add(key)
        return self.phrases[key].format(**values)

    def aside(self, key: str, /, **values: object) -> str:
        """What is better left out than printed in another language."""
        return "" if key in self.lacking else self.say(key, **values)

    def warnings(self) -> list[str]:
        """About what has been said so far."""
        keys = ", ".join(sorted(self._stand_ins))
        return [f"the language's file lacks {keys}, so our own words are printed"] if keys else []


def load_phrasebook(language: str | Path) -> Phrasebook:
    """Text is only ever one of LANGUAGES, so that a request to the service cannot name a file."""
    if not isinstance(language, Path):
        return _built_in(language_of(language).code)
    given = dict(_flattened(read_toml(language)))
    try:
        _require_like_english(given)
    except OptionError as error:
        raise error.within(str(language)) from None
    phrases = {key: tidied(phrase) for key, phrase in given.items()}
    code = phrases.pop("code")
    ours = _built_in(code if code in LANGUAGES else "en").phrases
    return Phrasebook(code, {**ours, **phrases}, ours.keys() - phrases.keys())


@cache
def english_phrases() -> dict[str, str]:
    phrases = dict(_flattened(read_toml(TRANSLATIONS.with_name("books.toml"))))
    del phrases["code"]
    return phrases


def tidied(text: str) -> str:
    """On one line, and without the selectors that keyboards add to an emoji."""
    # A font places a composed letter's accent properly, and a separate accent only roughly.
    composed = unicodedata.normalize("NFC", text).translate(dict.fromkeys([0xFE0E, 0xFE0F]))
    return "\u00a0".join(" ".join(part.split()) for part in composed.split("\u00a0")).strip()


@cache
def _built_in(code: str) -> Phrasebook:
    translated = language_of(code).unfilled
    return Phrasebook(code, {key: translated(key, text) for key, text in english_phrases().items()})


def _flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _require_like_english(phrases: dict[str, Any]) -> None:
    english = {"code": "en"} | english_phrases()
    require_known(phrases, english)
    for key, original in english.items():
        if key not in phrases and key.partition(".")[0] in _OPTIONAL_TABLES:
            continue
        if key not in phrases:
            raise OptionError(f"{key} is missing; in English it is {original!r}")
        if not isinstance(phrases[key], str) or not phrases[key].strip():
            raise OptionError(f"{key} must be some text")
        if _placeholders(phrases[key]) != _placeholders(original):
            raise OptionError(f"{key} must have the same words in braces as {original!r}")


def _placeholders(phrase: str) -> set[tuple[str | None, ...]] | None:
    try:
        return {part[1:] for part in Formatter().parse(phrase) if part[1] is not None}
    except ValueError:  # an unmatched brace
        return None
