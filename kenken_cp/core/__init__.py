"""The puzzle, its geometry, operators and digits, the checker, errors and limits."""
