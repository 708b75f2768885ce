"""How a long job keeps its front end informed."""

import warnings
from collections.abc import Iterable
from typing import TypeVar

Item = TypeVar("Item")


class Observer:
    """This one is the library's. The command line and the service each have their own."""

    def seed_drawn(self, seed: int) -> None:
        """No seed was given, and this one makes the same puzzles again."""

    def watched(
        self, items: Iterable[Item], doing: str, total: int | None = None
    ) -> Iterable[Item]:
        """The same items. Each may take a while to come."""
        return items

    def warn(self, text: str) -> None:
        warnings.warn(text, stacklevel=2)


QUIET = Observer()
