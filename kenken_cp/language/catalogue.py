"""The languages, and the gettext catalogues that hold their translations.

Write a message in English where it is used, as a whole sentence with named placeholders. Never
join fragments: other languages need their own order, gender and case. `tools/translations.py`
collects the messages into the .po files, and compiles those.
"""

import re
from collections.abc import Iterable
from functools import cache, cached_property
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from kenken_cp.core.errors import OptionError
from kenken_cp.core.quoting import short_repr

LANGUAGES = ("en", "de", "es", "fr", "nl")
TRANSLATIONS = Path(__file__).with_name("translations")


class Language:
    """Each method translates a message, and then fills in its `{placeholders}`."""

    def __init__(self, code: str) -> None:
        self.code = code

    def __reduce__(self) -> tuple[object, ...]:
        return language_of, (self.code,)

    @cached_property
    def _catalogue(self) -> NullTranslations:
        catalogue = NullTranslations()
        for path in sorted(TRANSLATIONS.glob(f"*/{self.code}.mo")):
            with path.open("rb") as compiled:
                catalogue.add_fallback(GNUTranslations(compiled))
        return catalogue

    def say(self, message: str, /, **values: object) -> str:
        return self._catalogue.gettext(message).format_map(values)

    def say_in(self, context: str, message: str, /, **values: object) -> str:
        """The context tells apart two meanings of the same English words."""
        return self.unfilled(context, message).format_map(values)

    def unfilled(self, context: str, message: str) -> str:
        """What `say_in` says, with its placeholders still in it."""
        return self._catalogue.pgettext(context, message)

    def say_plural(self, one: str, many: str, count: int, /, **values: object) -> str:
        """The form that this language uses for `count`, which is a placeholder too."""
        return self._catalogue.ngettext(one, many, count).format_map({"count": count, **values})

    def all_of(self, items: Iterable[object]) -> str:
        """`1, 2 and 3`"""
        most, last = _split(items)
        # Translators: the end of a list, as in "1, 2 and 3".
        return self.say("{most} and {last}", most=most, last=last) if most else last

    def any_of(self, items: Iterable[object]) -> str:
        """`1, 2 or 3`"""
        most, last = _split(items)
        if most and re.match(r"(8\d{0,2}|11)(?!\d)", last):
            # Translators: Spanish has "7 u 8". Other languages repeat the plain message.
            return self.say_in("before 8 or 11", "{most} or {last}", most=most, last=last)
        # Translators: the end of a list, as in "1, 2 or 3".
        return self.say("{most} or {last}", most=most, last=last) if most else last

    def none_of(self, items: Iterable[object]) -> str:
        """`1, 2 or 3` after a negation, where some languages have "nor"."""
        most, last = _split(items)
        return self.say_in("negated", "{most} or {last}", most=most, last=last) if most else last


def _split(items: Iterable[object]) -> tuple[str, str]:
    *most, last = map(str, items)
    return ", ".join(most), last


def later(message: str) -> str:
    """Marks a message in a table for the catalogue. Give it to `say` when it is used."""
    return message


def later_plural(one: str, many: str) -> tuple[str, str]:
    """As `later`, for `say_plural`."""
    return one, many


def language_of(name: str) -> Language:
    """From a code such as `de`. A region, as in `de-AT` or `fr_CA.UTF-8`, is ignored."""
    code = name.strip().lower().replace("_", "-").split("-")[0] if isinstance(name, str) else None
    if code not in LANGUAGES:
        expected = ", ".join(LANGUAGES)
        raise OptionError(f"unknown language {short_repr(name)}; expected one of {expected}")
    return _shared(code)


_shared = cache(Language)
ENGLISH = language_of("en")
