"""Deduction: the fast propagation, and the human techniques built on it."""
