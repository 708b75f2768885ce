import re

from kenken_cp import parse
from tests.support import ROOT, drawn


def test_every_example_in_the_manual_is_the_same_puzzle():
    examples = re.findall(r"(?s)```\w+\n(.*?)```", (ROOT / "docs" / "formats.md").read_text())
    puzzle = drawn("abb acd eed", a="3+", b="6*", c="3", d="2/", e="2-")
    assert [(parse(text), parse(text).warnings) for text in examples] == [(puzzle, ())] * 7
