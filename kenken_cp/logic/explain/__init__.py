"""Chooses the deductions to show, and gives the facts that justify each. See `narration.py`."""
