"""The release number. Generated puzzles depend on it: raise it when a seed's output changes."""

VERSION = "0.2.0"
