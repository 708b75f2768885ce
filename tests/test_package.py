import re
import subprocess
import sys

import pytest

import kenken_cp
from tests.support import ROOT


def test_every_public_name_resolves_and_is_known_to_type_checkers():
    source = (ROOT / "kenken_cp/__init__.py").read_text()
    for name in kenken_cp.__all__:
        assert getattr(kenken_cp, name).__name__ == name
        assert f"import {name} as {name}" in source


def test_importing_loads_and_prints_nothing():
    program = "import sys, kenken_cp; print(*sorted(m for m in sys.modules if 'kenken_cp.' in m))"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("kenken_cp.version\n", "")


@pytest.mark.parametrize("page", ["README.md", "docs/library.md"])
def test_the_examples_in_the_docs_run(page):
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.S)
    exec(example, {})


def test_the_links_in_the_docs_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("d*/*.md")]:
        for target in re.findall(r"\]\(([^:#)]+)[#)]", page.read_text()):
            assert (page.parent / target).exists(), (page.name, target)
