"""The engine compiled by numba. It mirrors the pure engine step for step."""
