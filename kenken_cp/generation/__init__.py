"""New puzzles. A `recipe` says what is wanted, and `generator` makes it from a seed."""
