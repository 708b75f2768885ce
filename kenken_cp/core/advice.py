"""What a user could do about a message, as data.

The library does not know whether an option is a flag, a query parameter or a control on a page, so
it names the keyword, and each front end words that in its own way.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True)
class Advice:
    """To reach `aim`, give the keyword `option`: this `value`, if only one will do."""

    aim: str
    option: str
    value: str | bool | None = None


class TranslatedAim(str):
    """An aim in English, with the whole `sentence` in another language. That has an {option}."""

    sentence: str

    def __new__(cls, aim: str, sentence: str = "") -> Self:
        translated = super().__new__(cls, aim)
        translated.sentence = sentence
        return translated


MORE_TIME = Advice("allow more time", "timeout")

# How a front end names an option; None for one that it does not offer.
Naming = Callable[[Advice], str | None]


def as_keyword(advice: Advice) -> str:
    return f"{advice.option}={'...' if advice.value is None else repr(advice.value)}"


def advised(text: str, advice: Iterable[Advice], name: Naming = as_keyword) -> str:
    """`text` and then the advice: in sentences after a sentence, and in phrases after a phrase."""
    for each in advice:
        if (option := name(each)) is None:
            continue
        if isinstance(each.aim, TranslatedAim):
            text += " " + each.aim.sentence.format(option=option)
        else:
            how = f"{each.aim}, use {option}"
            text += f" To {how}." if text.endswith(".") else f"; to {how}"
    return text


class AdvisedWarning(str):
    """A warning that comes with advice. Any other warning is a plain string."""

    advice: tuple[Advice, ...]

    def __new__(cls, text: str, *advice: Advice) -> Self:
        remark = super().__new__(cls, text)
        remark.advice = advice
        return remark


def advice_of(warning: str) -> tuple[Advice, ...]:
    return warning.advice if isinstance(warning, AdvisedWarning) else ()
