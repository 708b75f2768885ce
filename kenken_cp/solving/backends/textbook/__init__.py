"""The searches of a first course in constraint solving, on a binary CSP."""
