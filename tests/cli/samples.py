"""Small, valid values for every command's parameters. A new option that takes one is added here.

Paths are relative to a folder that `fill` has prepared.
"""

import kenken_cp
from kenken_cp.cli.app import command_group
from kenken_cp.drawing.fonts import REGULAR
from tests.support import drawn

COMMANDS = command_group().commands

# By flag, or by an argument's name. Where a value is required, the first is used.
VALUES = {
    "file": ["puzzle.txt"],
    "files": ["puzzle.txt"],
    "folder": ["certificate"],
    "size": ["4"],
    "--answers": ["key.pdf"],
    "--author": ["The Club"],
    "--backend": ["cpsat", "sat", "local", "mac"],
    "--blurb": ["Try it."],
    "--certificate": ["proof"],
    "--colour": ["teal"],
    "--copyright": ["© 2026 The Club"],
    "--count": ["2"],
    "--cover": ["cover.pdf"],
    "--cover-picture": ["picture.png"],
    "--depth": ["check", "why"],
    "--difficulty": ["easy"],
    "--digits": ["1..4"],
    "--dpi": ["72"],
    "--engine": ["glucose"],
    "--font": [REGULAR[0]],
    "--exclude": ["puzzle.txt"],
    "--format": ["json", "keen", "dimacs"],
    "--from": ["puzzle.txt"],
    "--grid": ["..../..../..../...."],
    "--input-format": ["text"],
    "--introduction": ["Welcome."],
    "--isbn": ["978-0-00-000000-2"],
    "--jobs": ["2"],
    "--language": ["de"],
    "--layout": ["puzzle.txt"],
    "--letter-is": ["row"],
    "--limit": ["2"],
    "--marks": ["none"],
    "--max-cage": ["3"],
    "--max-target": ["30"],
    "--technique": ["cage digits"],
    "--min-singles": ["1"],
    "--ops": ["+*"],
    "--output": ["out.svg", "out.pdf", "out.png"],
    "--pages": ["1"],
    "--pairs": ["row,column"],
    "--paper": ["letter"],
    "--per-page": ["2"],
    "--plan": ["plan.toml"],
    "--plot": ["out.svg"],
    "--printer": ["ingramspark"],
    "--regions": ["7"],
    "--rules": ["no-repeats"],
    "--save": ["saved.jsonl"],
    "--section": ["4:any:1"],
    "--seed": ["1"],
    "--sheets": ["2"],
    "--singles": ["1"],
    "--size": ["4"],
    "--stock": ["cream"],
    "--subtitle": ["For beginners"],
    "--symmetry": ["half-turn"],
    "--timeout": ["5"],
    "--title": ["Café <1>"],
    "--to": ["json", "text", "keen", "labels", "dimacs", "minizinc"],
    "--width": ["55mm"],
}

# Where a command needs other values than the rest.
OWN_VALUES = {
    "book": {"output": ["out.pdf"]},
    "convert": {"--output": ["out.txt"]},
    "serve": {
        "--client-timeout": ["600"],
        "--cors-origin": ["https://example.com"],
        "--frame-ancestor": ["https://example.com"],
        "--host": ["127.0.0.1"],
        "--max-answer": ["100000"],
        "--max-body": ["100000"],
        "--max-book": ["2"],
        "--max-memory": ["1024"],
        "--max-picture": ["100000"],
        "--max-queue": ["2"],
        "--max-size": ["9"],
        "--max-solutions": ["2"],
        "--port": ["0"],
        "--shutdown-timeout": ["1"],
        "--symmetry": ["half-turn"],
        "--timeout": ["600"],
        "--workers": ["1"],
    },
    "generate": {"file": ["-", "out.txt", "out.jsonl"], "--digits": ["0..3", "-1..2"]},
    "worksheet": {"output": ["out.pdf"], "--layout": ["cages.txt"]},
}

# Given unless the test chooses another value, because the default is slow or left to chance.
USUAL_FLAGS = {
    "book": ["--section", "--seed"],
    "compare": ["--backend"],
    "generate": ["size", "--seed"],
    "worksheet": ["--seed", "--size"],
}
# A chosen flag, and the usual one that it takes the place of.
REPLACES = {"--plan": "--section"}


def fill(folder):
    puzzle = kenken_cp.generate(4, seed=1)
    (folder / "puzzle.txt").write_text(kenken_cp.dumps(puzzle))
    (folder / "cages.txt").write_text("a a . .\n. . . .\n. . . .\n. . . .\n")
    (folder / "picture.png").write_bytes(kenken_cp.render_png(puzzle, dpi=20))
    # Two grids make a certificate that needs no proof, and so no time.
    kenken_cp.check(drawn("aa aa", a="6+"), certificate=folder / "certificate", diagnose=False)
    (folder / "plan.toml").write_text("[[section]]\nsize = 4\ncount = 1\n")


def name_of(parameter):
    return max(parameter.opts, key=len)


def is_argument(parameter):
    return parameter.param_type_name == "argument"


def samples(command, parameter):
    """The ways to give this parameter, each as a list of words."""
    name = name_of(parameter)
    if getattr(parameter, "is_flag", False):
        return [[flag] for flag in (name, *parameter.secondary_opts)]
    values = (VALUES | OWN_VALUES.get(command, {})).get(name)
    assert values, f"add a small, valid value for `{command} {name}` to tests/cli/samples.py"
    return [[value] if is_argument(parameter) else [name, value] for value in values]


def command_line(command, chosen=None):
    """The words that run `command`, with `chosen` words for some parameters, by name."""
    words, chosen = [command], chosen or {}
    usual = set(USUAL_FLAGS.get(command, ())) - {REPLACES.get(name) for name in chosen}
    for parameter in COMMANDS[command].params:
        name = name_of(parameter)
        if name in chosen:
            words += chosen[name]
        elif parameter.required or name in usual:
            words += samples(command, parameter)[0]
    return words
