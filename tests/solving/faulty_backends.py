"""Backends that misbehave, for `compare` to catch."""

from kenken_cp.solving.backends.textbook.backends import FcBackend


def deny(monkeypatch):
    """Make `fc` say that no puzzle has a solution."""
    monkeypatch.setattr(FcBackend, "find", lambda self: None)


def lie(monkeypatch):
    """Make `fc` answer with a grid of ones."""
    monkeypatch.setattr(FcBackend, "find", lambda self: ((1,) * self.model.size,) * self.model.size)
