"""Showing a caller's value in a message."""

_MOST_CHARACTERS = 60


def short_repr(value: object) -> str:
    """A short `repr`. Python's own refuses an integer of over 4,300 digits, even inside a list."""
    try:
        text = repr(value)
    except (ValueError, RecursionError):
        return f"a huge {'number' if isinstance(value, int) else type(value).__name__}"
    return text if len(text) <= _MOST_CHARACTERS else f"{text[: _MOST_CHARACTERS - 3]}..."
