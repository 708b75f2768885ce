"""Evidence for a verdict of `check`, which anyone can verify without trusting our solvers."""
