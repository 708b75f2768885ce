"""Propagation and search, behind the one interface in `interface`."""
