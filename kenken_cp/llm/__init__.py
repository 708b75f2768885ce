"""Puzzles as questions for language models, and the scoring of their replies."""
