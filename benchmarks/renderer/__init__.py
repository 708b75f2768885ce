"""Seeded pictures of puzzles, as apps draw them and as a camera sees them.

The tests and the benchmark of the picture reader both use these.
"""
