"""What cages, houses, levels and numbers are called in a sentence."""

from collections.abc import Sequence

from kenken_cp.core.geometry import House, cell_name
from kenken_cp.core.puzzle import Cage, printed_clue
from kenken_cp.language.catalogue import Language


def number(value: int) -> str:
    return str(value).replace("-", "−")


def sentence(text: str) -> str:
    """With a capital, since a placeholder such as `row 3` may come first."""
    return text[0].upper() + text[1:]


def cage_name(cage: Cage, is_bare: bool, words: Language) -> str:
    """`12× cage at r1c3`. The sentence supplies the article, in whatever case it needs."""
    clue, cell = printed_clue(cage), cell_name(cage.cells[0])
    if is_bare:
        # Translators: as the next, but the clue is a number without a sign, such as a killer's sum.
        return words.say("{number} cage at {cell}", number=number(cage.target), cell=cell)
    # Translators: fills {cage} in other messages, which supply the article. r1c3 is a cell.
    return words.say("{clue} cage at {cell}", clue=clue, cell=cell)


def house_name(house: House, words: Language) -> str:
    """`row 3`. These differ in gender, so a sentence must not put an article before one."""
    count, first, last = house.number, cell_name(house.cells[0]), cell_name(house.cells[-1])
    match house.kind:
        case "row":
            # Translators: this and the next five fill {house} in other messages, as a subject or
            # after a preposition. Include an article if your language needs one.
            return words.say("row {number}", number=count)
        case "column":
            return words.say("column {number}", number=count)
        case "box":
            return words.say("box {number}", number=count)
        case "region":
            return words.say("region {number}", number=count)
        case "diagonal":
            return words.say("diagonal {first}–{last}", first=first, last=last)
        case "house":
            return words.say("the group at {cell}", cell=first)


def house_names(houses: Sequence[House], words: Language) -> str:
    """`rows 1 and 2`, or `row 1 and box 3`."""
    kinds = {house.kind for house in houses}
    numbers = words.all_of(house.number for house in houses)
    if len(houses) > 1 and kinds == {"row"}:
        # Translators: this and the next two fill {houses}, as a subject or an object.
        return words.say("rows {numbers}", numbers=numbers)
    if len(houses) > 1 and kinds == {"column"}:
        return words.say("columns {numbers}", numbers=numbers)
    if len(houses) > 1 and kinds == {"box"}:
        return words.say("boxes {numbers}", numbers=numbers)
    return words.all_of(house_name(house, words) for house in houses)


def level_name(level: str, words: Language) -> str:
    """In lower case, if the language allows."""
    return {
        "easy": words.say_in("level", "easy"),
        "medium": words.say_in("level", "medium"),
        "hard": words.say_in("level", "hard"),
        "expert": words.say_in("level", "expert"),
        "extreme": words.say_in("level", "extreme"),
    }[level]
