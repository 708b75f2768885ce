"""Backends that misbehave, for `compare` to catch."""

from kenken_cp.solving.backends.textbook.backtracking import Search


def make_fc_answer(monkeypatch, answer):
    find = Search.find
    monkeypatch.setattr(Search, "find", lambda self: (answer if self.name == "fc" else find)(self))


def deny(monkeypatch):
    """Make `fc` say that no puzzle has a solution."""
    make_fc_answer(monkeypatch, lambda self: None)


def lie(monkeypatch):
    """Make `fc` answer with a grid of ones."""
    make_fc_answer(monkeypatch, lambda self: ((1,) * self.model.size,) * self.model.size)
