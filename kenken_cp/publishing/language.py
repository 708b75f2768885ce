"""The words that are printed. Each language is one file in languages/."""

import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any, NamedTuple

from kenken_cp.core.errors import OptionError
from kenken_cp.core.quoting import short_repr
from kenken_cp.drawing.notes import NoteWording
from kenken_cp.publishing.user_files import read_toml, require_known

_FOLDER = Path(__file__).with_name("languages")
LANGUAGES = tuple(sorted(file.stem for file in _FOLDER.glob("*.toml")))


class Language(NamedTuple):
    """`phrases` are by their dotted keys, such as `rules.heading`."""

    phrases: Mapping[str, str]

    def say(self, key: str, /, **values: object) -> str:
        return self.phrases[key].format(**values)

    @property
    def notes(self) -> NoteWording:
        return NoteWording(*(self.phrases[f"grid.{name}"] for name in NoteWording._fields[:3]))


def load_language(language: str | Path) -> Language:
    """Text is only ever one of LANGUAGES, so that a request to the service cannot name a file."""
    if isinstance(language, Path):
        phrases = dict(_flattened(read_toml(language)))
        try:
            _require_like_english(phrases)
        except OptionError as error:
            raise error.within(str(language)) from None
        return Language({key: tidied(phrase) for key, phrase in phrases.items()})
    if not isinstance(language, str) or language.lower() not in LANGUAGES:
        raise OptionError(
            f"language must be one of {', '.join(LANGUAGES)}, not {short_repr(language)}"
        )
    return _built_in(language.lower())


def tidied(text: str) -> str:
    """On one line, and without the selectors that keyboards add to an emoji."""
    # A font places a composed letter's accent properly, and a separate accent only roughly.
    composed = unicodedata.normalize("NFC", text).translate(dict.fromkeys([0xFE0E, 0xFE0F]))
    return "\u00a0".join(" ".join(part.split()) for part in composed.split("\u00a0")).strip()


@cache
def _built_in(code: str) -> Language:
    return Language(dict(_flattened(read_toml(_FOLDER / f"{code}.toml"))))


def _flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _require_like_english(phrases: dict[str, Any]) -> None:
    english = _built_in("en").phrases
    require_known(phrases, english)
    for key, original in english.items():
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
