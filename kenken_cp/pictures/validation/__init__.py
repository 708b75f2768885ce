"""Whether to believe a reading: what the solver may correct, and what the user must be told."""
