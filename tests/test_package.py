import subprocess
import sys
import tomllib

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


def test_the_build_lists_every_package():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    folders = {path.parent.relative_to(ROOT) for path in ROOT.glob("kenken_cp/**/__init__.py")}
    assert {".".join(folder.parts) for folder in folders} | {"kenken_cp.encoders"} <= set(listed)
