import sys
from pathlib import Path

import pytest

from kenken_cp.web.pyodide import PACKAGE

PYODIDE = Path(sys.prefix, "node_modules", "pyodide")

needs_pyodide = pytest.mark.skipif(
    not PYODIDE.exists(),
    reason=f"this test needs Pyodide: npm install --prefix {sys.prefix} {PACKAGE}",
)
