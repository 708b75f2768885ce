"""The sentence for each kind of fact. `placeholders.py` says what each placeholder holds."""

from kenken_cp.language.catalogue import later, later_plural

_LOCKED = later("In {house}, look for a digit whose places all lie in one box, line or cage.")

# Translators: {cage} is a noun without its article, and {house} has one if it needs one. {any_...}
# and {ways} are lists with "or", {no_digit} is one after a negation, and other plurals are lists
# with "and". {expression} is such as r1c1+r1c2. A cell such as r1c1 must not begin a sentence,
# since it takes no capital.
SENTENCES = {
    # Placing a digit.
    "one cell": later(
        "The cage at {cell} has one cell and the clue {digit}, so {cell} is {digit}."
    ),
    "house lacks": later("{house} lacks only {digit}, so {cell} is {digit}."),
    "last cell": later("The {cage} already has {values}, and {working}, so {cell} is {digit}."),
    "one digit": later("The only candidate left for {cell} is {digit}."),
    "was down to": later("Cell {cell} was down to {any_digit}."),
    "cage has": later("The {cage} already has {digits}, and no digit repeats in it."),
    "house needs": later("{house} needs its {digit}."),
    # One cage.
    "can only be": later("The {cage} can only be {ways}."),
    "completed only": later("With what is already in it, the {cage} can only be {ways}."),
    "leaves only": later("That leaves only {ways} for the {cage}."),
    "recall ways": later("Recall that the {cage} can only be {ways}."),
    "only place": later("It needs its {digit}, which only {cell} can take."),
    "would be": later("With {any_digit} in {any_cell}, the {cage} would be {ways}."),
    "without": later("Without its {digit} in {house}, the {cage} would be {ways}."),
    "again with": later("Look again at the {cage}, with {any_digit} in {any_cell}."),
    "again without": later("Look again at the {cage}, without its {digit} in {house}."),
    "but are": later("But {cell} is {any_digit}."),
    "not as cell is": later("It cannot be {ways}, because {cell} is {any_digit}."),
    "not as it repeats": later("It cannot be {ways}: the {any_digit} would repeat in {any_house}."),
    "but it repeats": later("But the {any_digit} would then repeat in {any_house}."),
    "not as too few cells": later(
        "It cannot be {ways}, because too few cells could take {any_digit}: only {cells}."
    ),
    "but too few cells": later("But too few cells could then take {any_digit}: only {cells}."),
    "would need": later(
        "With {any_digit} in {any_cell}, the {cage} would also need {other_digit}."
    ),
    "no way": later("No way to complete the {cage} uses {any_digit}."),
    "beyond the candidates": later(
        "With {any_digit} in {any_cell}, those candidates cannot complete the {cage}."
    ),
    "no factor": later(
        "The empty cells of the {cage} multiply to {value}, which is not a multiple of {any_digit}."
    ),
    "too large": later(
        "In the {cage}, {any_digit} is too large: the rest of the cage comes to at least {value}."
    ),
    "too small": later(
        "In the {cage}, {any_digit} is too small: the rest of the cage comes to at most {value}."
    ),
    "must put": later("However it is filled, the {cage} puts {digits} in {house}."),
    "so puts": later("The cage must therefore put {digits} in {house}."),
    # Patterns.
    "naked subset": later(
        "In {house}, {cells} can hold only {digits}, and so use those digits up."
    ),
    "hidden subset": later(
        "In {house}, the digits {digits} can go only in {cells}, and so fill those cells."
    ),
    "fish": later(
        "{houses} can put their {digit} only in {other_houses}, "
        "and so use up every {digit} there ({pattern})."
    ),
    "locked in house": later(
        "In {house}, the {digit} can go only in {any_cell}. That uses up the {digit} of "
        "{other_houses}."
    ),
    "locked in cage": later(
        "In {house}, the {digit} can go only in {any_cell}. That uses up the {digit} of the {cage}."
    ),
    "try": later("Try {any_digit} in {any_cell}."),
    "cage needs": later("So in {house}, the {cage} needs {any_digit} for {any_cell}."),
    "ways take": later(
        "As {ways}, the {cage} would take {digits} from {house}, but {any_cell} needs one of them."
    ),
    "cage takes": later(
        "The {cage} would take {digits} from {house}, but {any_cell} needs one of them."
    ),
    # Totals.
    "part is": later("In the {cage}, {expression} is {worked}."),
    "part can be": later("In the {cage}, that can only be {worked}."),
    "part from the rest": later(
        "In the {cage}, {other_expression} is {other_value}, so {expression} is {value}."
    ),
    "rest from the part": later(
        "To complete the {cage}, {other_expression} must then be {other_value}."
    ),
    "would give": later(
        "In the {cage}, with {any_digit} in {any_other_cell}, {expression} would be {worked}."
    ),
    "take away": later("Take away {terms}."),
    "divide by": later("Divide by {terms}."),
    "leaves": later("That leaves {value} for {expression}."),
    "leaves odd": later("That leaves an odd number for {expression}."),
    "leaves even": later("That leaves an even number for {expression}."),
    "leaves no whole number": later("That leaves no whole number for {expression}."),
    "no multiple": later(
        "Since {other_value} is not a multiple of {value}, {expression} is not that."
    ),
    "shared": later("As {expression} is {value}, {other_expression} is {other_value}."),
    "recall": later("Recall that {expression} must be {value}."),
    "recall odd": later("Recall that {expression} must be odd."),
    "recall even": later("Recall that {expression} must be even."),
    "cover": later("The cages that cover those cells add up to {other_sum} = {value}."),
    "term of total": later("the {value}"),
    "term of cells": later("{expression} ({value})"),
    "odd term": later("{expression} (odd)"),
    "even term": later("{expression} (even)"),
    # Products, one prime at a time.
    "take away those": later("Take away those in {terms}."),
    "leaves factors": later(
        "That leaves {value} of them for {cells}, as no other cell there can have one."
    ),
    "leaves no factors": later("That leaves none for {cells}."),
    "factors shared": later(
        "Of those, {expression} can take {value}, so the count for {other_expression} is "
        "{other_value}."
    ),
    "recall count": later("Recall that the number of {other_value}s in {cells} must be {value}."),
    "recall factors": later(
        "Recall that the number of factors of {other_value} in {expression} must be {value}."
    ),
    "take away primes": later("Take away those in {terms}: {primes}."),
    "leaves primes": later("That leaves {product} for {expression}."),
    # Chains and trials.
    "house forces": later(
        "If {cell} is {digit}, then {other_cells} in {house} is {value}, not {other_digit}."
    ),
    "cage forces": later(
        "If {cell} is {digit}, then in the {cage}{aside}, {other_cells} is {value}, not "
        "{other_digit}."
    ),
    "claim forces": later(
        "If {cell} is {digit}, the {cage}{aside} takes the {other_digit} of {house}, "
        "so {other_cells} is {value}."
    ),
    "follow both": later("Follow both candidates of {cell}: {digits}."),
    "either way": later("Cell {cell} is {any_digit}, and both lead to the same result."),
    "rules itself out": later("The {digit} in {cell} would therefore rule itself out."),
    "suppose": later("Suppose that {cell} is {digit}."),
    "no digit": later("But now no digit is left for {cell}."),
    "no place": later("But now {house} has no place for its {digit}."),
    "no filling": later("But now the {cage} cannot be made."),
    # Nudges, which give no digit away. Most go by the kind of their deduction's fact.
    "first pencil in": later("First pencil in the candidates."),
    "leads to": later("That leads to a digit in {cell}."),
    "nudge one cell": later("The cage at {cell} has one cell, so copy its clue."),
    "nudge house lacks": later("{house} has just one empty cell."),
    "nudge last cell": later("The {cage} has just one empty cell."),
    "nudge one digit": later("Only one digit is left for {cell}: see what rules the others out."),
    "nudge house needs": later("Look for a digit that has only one place left in {house}."),
    "nudge cage digits": later("Work out which digits can make the {cage}."),
    "nudge cage candidates": later(
        "Try the ways to make the {cage} against what each of its cells can still hold."
    ),
    "nudge claim": later("See what the {cage} must put in {house}, however it is filled."),
    "nudge locked in house": _LOCKED,
    "nudge locked in cage": _LOCKED,
    "nudge innies": later("Add up {houses}, and take away the cages that lie wholly inside."),
    "nudge outies": later("Add up the cages that cover {houses}, and see which cells stick out."),
    "nudge sum": later("Add up {houses}, and see what the other cages leave for the {cage}."),
    "nudge product": later(
        "Count the factors that {houses} must hold, and see what the other cages leave for the "
        "{cage}."
    ),
    "nudge parity": later(
        "Add up {houses}, and see which cages give an odd sum, and which an even one."
    ),
    "nudge naked subset": later(
        "Look in {house} for a few cells that have just as few candidates between them."
    ),
    "nudge hidden subset": later(
        "Look in {house} for a few digits that have just as few places between them."
    ),
    "nudge clash": later("Some ways to make the {cage} take what another cage needs in {house}."),
    "nudge fish": later("{houses} all need a digit that they can put only in {other_houses}."),
    "nudge chain": later(
        "Cell {cell} has two candidates. Follow what each forces in other such cells."
    ),
    "nudge trial": later(
        "Try each candidate of {cell} in turn, and follow it until something goes wrong."
    ),
    "nudge stale marks": later("Check your marks in {cell} against the digits that are placed."),
}

# Sentences whose form goes by the number of the fact's `cells`, `other_cells`, `houses` or `cages`.
PLURALS = {
    "cells": {
        "cells are": later_plural(
            "Cell {cells} is {any_digit}.", "Cells {cells} are each {any_digit}."
        ),
        "cells are not": later_plural(
            "Cell {cells} cannot be {no_digit}.", "Cells {cells} cannot be {no_digit}."
        ),
        "so": later_plural("So {cells} is {any_digit}.", "So {cells} are each {any_digit}."),
        "so not": later_plural(
            "So {cells} cannot be {no_digit}.", "So {cells} cannot be {no_digit}."
        ),
        "nor": later_plural("Nor can {cells} be {no_digit}.", "Nor can {cells} be {no_digit}."),
        "but not": later_plural(
            "But {cells} cannot be {no_digit}.", "But {cells} cannot be {no_digit}."
        ),
        "not as cells are not": later_plural(
            "It cannot be {ways}, because {cells} cannot be {no_digit}.",
            "It cannot be {ways}, because {cells} cannot be {no_digit}.",
        ),
        "innies": later_plural(
            "That leaves {value} for the innie, {cells}.",
            "That leaves {value} for the innies, {cells}.",
        ),
        "outies": later_plural(
            "That leaves {value} for the outie, {cells}.",
            "That leaves {value} for the outies, {cells}.",
        ),
        "term of digits": later_plural("the {amount} in {cells}", "the known digits ({amount})"),
    },
    "other_cells": {
        "house removes": later_plural(
            "If {cell} is {digit}, then {other_cells} in {house} cannot be {other_digit}.",
            "If {cell} is {digit}, then {other_cells} in {house} cannot be {other_digit}.",
        ),
        "cage removes": later_plural(
            "If {cell} is {digit}, then in the {cage}{aside}, {other_cells} cannot be "
            "{other_digit}.",
            "If {cell} is {digit}, then in the {cage}{aside}, {other_cells} cannot be "
            "{other_digit}.",
        ),
        "claim removes": later_plural(
            "If {cell} is {digit}, the {cage}{aside} takes the {other_digit} of {house}, "
            "so {other_cells} cannot be {other_digit}.",
            "If {cell} is {digit}, the {cage}{aside} takes the {other_digit} of {house}, "
            "so {other_cells} cannot be {other_digit}.",
        ),
    },
    "houses": {
        "houses have": later_plural(
            "{houses} already has {digits}.", "{houses} already have {digits}."
        ),
        "but houses have": later_plural(
            "But {houses} already has {digits}.", "But {houses} already have {digits}."
        ),
        "not as houses have": later_plural(
            "It cannot be {ways}, because {houses} already has {digits}.",
            "It cannot be {ways}, because {houses} already have {digits}.",
        ),
        "sum is": later_plural("{houses} adds up to {value}.", "{houses} add up to {value}."),
        "product is": later_plural(
            "{houses} multiplies to {value}.", "{houses} multiply to {value}."
        ),
        "primes are": later_plural(
            "{houses} has these prime factors: {primes}.",
            "{houses} have these prime factors: {primes}.",
        ),
        "count the digit": later_plural(
            "Count the {digit}s: {houses} holds {value} of them.",
            "Count the {digit}s: {houses} hold {value} of them.",
        ),
        "count factors": later_plural(
            "Count the factors of {other_value} in {factored}: {houses} holds {value} of them.",
            "Count the factors of {other_value} in {factored}: {houses} hold {value} of them.",
        ),
    },
    "cages": {
        "term of cages": later_plural("the {clues} cage{aside}", "the {clues} cages{aside}"),
        "first see": later_plural(
            "First see which digits this cage can hold: {cages}.",
            "First see which digits these cages can hold: {cages}.",
        ),
    },
}
