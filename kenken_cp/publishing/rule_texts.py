"""The rules that some puzzles need, as sentences. Only what occurs in them is explained."""

from collections.abc import Iterable, Iterator, Sequence

from kenken_cp.core.digits import Digits, are_usual
from kenken_cp.core.operators import ARITHMETIC, CLASSIC, OPERATORS, Op, sign_of, visible_operators
from kenken_cp.core.puzzle import Cage, Puzzle, geometry_of, has_sudoku_rules
from kenken_cp.drawing.grid_notes import printed
from kenken_cp.drawing.outline import further_pieces, grid_clue, has_dashed_cages, is_killer
from kenken_cp.publishing.phrases import Phrasebook

KINDS = ("cages", "boxed", "killer", "sudoku")
HIDDEN_SIGNS = "\u00a0".join(map(sign_of, ARITHMETIC))


def kind_of(puzzle: Puzzle) -> str:
    """One of KINDS, which a reader tells apart at a glance."""
    if not has_dashed_cages(puzzle):
        return "cages"
    return "killer" if is_killer(puzzle) else "boxed" if puzzle.cages else "sudoku"


def by_kind(puzzles: Sequence[Puzzle]) -> dict[str, list[Puzzle]]:
    """The kinds that occur, in the order of KINDS."""
    groups = {kind: [each for each in puzzles if kind_of(each) == kind] for kind in KINDS}
    return {kind: alike for kind, alike in groups.items() if alike}


def signed_cages(puzzles: Iterable[Puzzle]) -> list[Cage]:
    """All but a killer's, whose sums have no sign."""
    return [cage for puzzle in puzzles if not is_killer(puzzle) for cage in puzzle.cages]


def operators_in(puzzles: Iterable[Puzzle]) -> list[Op]:
    """The signs that the cages show, in the table's order, and then ? if any is hidden."""
    present = {cage.op for cage in signed_cages(puzzles)}
    return [op for op in (*visible_operators(), Op.HIDDEN) if op in present]


def may_mean(cage: Cage, op: Op) -> bool:
    return cage.op is op or (cage.op is Op.HIDDEN and op in ARITHMETIC)


def digits_rule(sets: set[Digits], words: Phrasebook) -> str:
    listed = words.notes.listed
    if len(sets) == 1:
        return words.say("rules.one_set", digits=listed(*sets))
    usual = sorted(filter(are_usual, sets))
    if not usual:
        return words.say("rules.listed")
    if len(usual) == 1:
        rule = words.say("rules.one_set", digits=listed(usual[0]))
    else:
        small, large = usual[0], usual[-1]
        rule = words.say(
            "rules.by_size_and_so_on" if len(usual) > 2 else "rules.by_size",
            small=listed(small),
            small_rows=len(small),
            large=listed(large),
            large_rows=len(large),
        )
    return rule if len(usual) == len(sets) else f"{rule} {words.say('rules.others_listed')}"


def house_rules(puzzles: Sequence[Puzzle], words: Phrasebook) -> Iterator[str]:
    kinds = {house.kind for puzzle in puzzles for house in geometry_of(puzzle).extra_houses}
    if kinds & {"box", "region"}:
        yield words.say("sudoku.regions" if "region" in kinds else "sudoku.boxes")
    if "diagonal" in kinds:
        yield words.say("sudoku.diagonals")
    if any(puzzle.givens for puzzle in puzzles):
        yield words.say("sudoku.givens")


def cage_rules(puzzles: Sequence[Puzzle], words: Phrasebook) -> Iterator[str]:
    """For puzzles of one kind."""
    kind, repeats = kind_of(puzzles[0]), {puzzle.cage_repeats for puzzle in puzzles}
    if kind == "sudoku" and False not in repeats:
        return
    if kind != "sudoku":
        keys = {"cages": "rules.cages", "boxed": "sudoku.dashed", "killer": "sudoku.sums"}
        yield words.say(keys[kind])
    if True not in repeats:
        yield words.say("sudoku.no_repeats")
        return
    rule = words.say("sudoku.repeats" if any(p.houses for p in puzzles) else "rules.repeats")
    yield f"{rule} {words.say('sudoku.some_repeats')}" if False in repeats else rule


def operator_rule(op: Op, puzzles: Iterable[Puzzle], words: Phrasebook) -> str:
    """An operator that the languages do not know is explained by the table, in English."""
    operator = OPERATORS[op]
    cages = [cage for cage in signed_cages(puzzles) if may_mean(cage, op)]
    sentences = [words.phrases.get(f"operators.{operator.name}", operator.rule)]
    if any(len(cage.cells) > 2 for cage in cages):
        sentences.append(words.phrases.get(f"large_cages.{operator.name}", ""))
        sentences.append(words.aside("variants.tower") if op is Op.POW else "")
    if op is Op.DIV and any(cage.target == 0 for cage in cages):
        sentences.append(words.aside("variants.zero_quotient"))
    if op is Op.OR:
        sentences.append(words.aside("variants.bits"))
    return " ".join(filter(None, sentences))


def clue_rules(puzzles: Sequence[Puzzle], words: Phrasebook) -> Iterator[str]:
    """How to read clues that could mislead."""
    cages = signed_cages(puzzles)
    if negative := next((cage for cage in cages if cage.target < 0 and cage.cells[1:]), None):
        yield words.aside(
            "variants.negative", clue=grid_clue(negative), target=printed(negative.target)
        )
    if any(map(further_pieces, puzzles)):
        yield words.say("rules.split")


def _unfamiliar_rules(
    puzzles: Sequence[Puzzle], words: Phrasebook, hidden: bool = True
) -> list[str]:
    """What someone who knows the newspaper's puzzle would still have to be told.

    That some signs are `hidden` may have been said already.
    """
    rules, kinds = [], by_kind(puzzles)
    for kind, alike in kinds.items():
        own = list(house_rules(alike, words))
        if any(map(has_sudoku_rules, alike)):
            own += (rule for rule in cage_rules(alike, words) if rule != words.say("rules.cages"))
        # A killer's "no digit repeats in a cage" must not be taken for a rule of the others.
        if own and len(kinds) > 1:
            own = [f"{words.say(f'kinds.{kind}')} · {' '.join(own)}"]
        rules += own
    cages = signed_cages(puzzles)
    if hidden and Op.HIDDEN in operators_in(puzzles):
        rules.append(words.say("rules.hidden", signs=HIDDEN_SIGNS))
    for op in visible_operators():
        if any(may_mean(cage, op) for cage in cages):
            rule = operator_rule(op, puzzles, words)
            if op not in CLASSIC or rule != operator_rule(op, (), words):
                rules.append(f"{sign_of(op)}\u00a0\u00a0{rule}")
    return list(dict.fromkeys(filter(None, [*rules, *clue_rules(puzzles, words)])))


def page_rules(puzzle: Puzzle, words: Phrasebook) -> list[str]:
    """For a puzzle on a page of its own. The rule of a house builds on that of the lines."""
    return [words.say("rules.lines")] * bool(puzzle.houses) + _unfamiliar_rules([puzzle], words)


def sheet_rules(puzzles: Sequence[Puzzle], words: Phrasebook) -> list[str]:
    """For a worksheet: one line, and another for each rule that a class would not know."""
    line = words.say("worksheet.lines", digits=words.notes.listed(puzzles[0].digits))
    if len(sets := {puzzle.digits for puzzle in puzzles}) > 1:
        line = f"{digits_rule(sets, words)} {words.say('rules.lines')}"
    if "cages" not in by_kind(puzzles):
        return [line, *_unfamiliar_rules(puzzles, words)]
    operators, cage_rule = operators_in(puzzles), words.say("worksheet.cages")
    if Op.HIDDEN in operators:
        cage_rule = words.say("worksheet.hidden", signs=HIDDEN_SIGNS)
    elif len(operators) == 1:
        cage_rule = words.phrases.get(f"worksheet.only.{OPERATORS[operators[0]].name}", cage_rule)
    return [f"{line} {cage_rule}", *_unfamiliar_rules(puzzles, words, hidden=False)]
