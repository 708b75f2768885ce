import pickle
from gettext import GNUTranslations
from io import BytesIO
from string import Formatter

import pytest

from kenken_cp import OptionError
from kenken_cp.core.geometry import boxes_of, geometry
from kenken_cp.language.catalogue import ENGLISH, language_of
from kenken_cp.language.names import house_names
from tools.translations import catalogues, compiled, is_translated

REMEDY = "run `python -m tools.translations`, and translate what it lists"


@pytest.fixture(scope="module")
def every_catalogue():
    return list(catalogues())


def placeholders(forms):
    forms = [forms] if isinstance(forms, str) else forms
    return [{name for _, name, _, _ in Formatter().parse(form) if name} for form in forms]


def messages_in(path, content):
    """A .mo file's header names the version of Babel, so its bytes cannot be compared."""
    return (
        content if path.suffix == ".json" else GNUTranslations(BytesIO(content))._catalog | {"": 0}
    )


@pytest.mark.slow
def test_the_compiled_catalogues_are_up_to_date(every_catalogue):
    for each in every_catalogue:
        path, content = compiled(*each)
        assert messages_in(path, path.read_bytes()) == messages_in(path, content), REMEDY


@pytest.mark.slow
def test_every_message_is_translated_with_its_placeholders(every_catalogue):
    for domain, code, catalogue in every_catalogue:
        for message in filter(lambda message: message.id, catalogue):
            where = f"{domain}/{code}.po: {message.id}"
            assert is_translated(message), f"{where}: {REMEDY}"
            # "One entry" may leave out the count.
            optional = {"count"} if message.pluralizable else set()
            english = placeholders(message.id)
            for form, given in enumerate(placeholders(message.string)):
                assert given - optional == english[-1 if form else 0] - optional, where


def test_lists_and_houses_are_named_in_each_language():
    houses = geometry(4, boxes_of(4)).houses
    assert house_names(houses[:3], ENGLISH) == "rows 1, 2 and 3"
    assert house_names([houses[4], houses[9]], language_of("de")) == "Spalte 1 und Block 2"
    assert language_of("fr").any_of([1, 2, 3]) == "1, 2 ou 3"


def test_a_value_is_never_read_as_a_placeholder():
    assert ENGLISH.say("{title}!", title="{title}") == "{title}!"


def test_a_language_goes_by_its_code_whatever_the_region():
    assert language_of("NL-be") is pickle.loads(pickle.dumps(language_of("nl_NL.UTF-8")))
    for name in "it", "", None:
        with pytest.raises(OptionError, match="en, de, es, fr, nl"):
            language_of(name)
