"""Propagation and search, behind the one interface in `contract`."""
