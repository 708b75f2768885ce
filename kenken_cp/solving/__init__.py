"""The backend contract, the backends, uniqueness and diagnosis."""
