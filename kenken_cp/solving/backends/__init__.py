"""The solvers that `solve` and `check` can use, behind the one contract."""
