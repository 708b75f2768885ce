"""Many puzzles from one seed, in a file that can be resumed."""
