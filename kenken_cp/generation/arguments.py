"""A caller's values for the generator's options, checked one at a time."""

import re
from numbers import Integral

from kenken_cp.core.errors import OptionError
from kenken_cp.core.operators import Op, spellings, visible_operators
from kenken_cp.core.quoting import short_repr
from kenken_cp.logic.ladder import TRIAL
from kenken_cp.logic.techniques import TECHNIQUES
from kenken_cp.logic.techniques.deduction import Technique

# Python refuses to write a longer number, and an id must hold it.
MOST_SEED_DIGITS = 4300
_WHOLE_BOUND: int = 10**MOST_SEED_DIGITS
# Past this a JSON number loses digits in many readers, so a record has the seed as text.
LARGEST_JSON_SEED = 2**53
_SEED_TEXT = re.compile(rf"-?[0-9]{{1,{MOST_SEED_DIGITS}}}")


def as_whole(name: str, value: object, least: int | None = None) -> int:
    """Any integer type will do, since a record read by pandas has NumPy's."""
    if not isinstance(value, Integral) or isinstance(value, bool):
        raise OptionError(f"{name} must be a whole number, not {short_repr(value)}")
    number = int(value)
    if abs(number) >= _WHOLE_BOUND:
        raise OptionError(f"{name} must have at most {MOST_SEED_DIGITS:,} digits")
    if least is not None and number < least:
        raise OptionError(f"{name} must be at least {least}, not {short_repr(number)}")
    return number


def as_seed(value: object) -> int:
    """Also from the text that stands for a long seed in a record."""
    is_text = isinstance(value, str) and _SEED_TEXT.fullmatch(value)
    if is_text and abs(number := int(str(value))) > LARGEST_JSON_SEED:
        return number
    return as_whole("seed", value)


def as_switch(name: str, value: object) -> bool:
    if not isinstance(value, Integral) or value not in (True, False):
        raise OptionError(f"{name} must be true or false, not {short_repr(value)}")
    return bool(value)


def as_operators(value: object) -> str:
    """The symbols, in the table's order, of operators typed in any way: `+x` or `add, mod`."""
    typed, visible = spellings(), visible_operators()
    asked: list[Op | None] = []
    if isinstance(value, str):
        for word in re.findall(r"[a-zA-Z]+|[^ ,]", value):
            asked += [typed[word.lower()]] if word.lower() in typed else map(typed.get, word)
    if not asked or any(op not in visible for op in asked):
        raise OptionError(f"ops must be some of {' '.join(visible)}, not {short_repr(value)}")
    return "".join(op for op in visible if op in asked)


def as_technique(value: object) -> Technique:
    """By its name, with spaces, hyphens or underscores, and in either case."""
    known = {each.name.replace("-", " "): each for each in (*TECHNIQUES, TRIAL)}
    if isinstance(value, str) and (name := re.sub(r"[-_ ]+", " ", value.lower())) in known:
        return known[name]
    names = ", ".join(each.name for each in known.values())
    raise OptionError(f"unknown technique {short_repr(value)}; expected one of {names}")
