"""A cache bounded by memory, since its entries differ in size a thousandfold."""

import gc
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")

# Enough that a command on one puzzle ends before the first collection.
_ALLOCATIONS_PER_COLLECTION = 60_000


def collect_seldom() -> None:
    """For a process of our own: caches hold many objects and no cycles, so collecting is wasted."""
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)


class BoundedCache(dict[Key, Value]):
    """Starts afresh when full. That keeps a lookup as cheap as a plain dict's."""

    def __init__(self, megabytes: int) -> None:
        super().__init__()
        self._capacity = self._room = megabytes << 20

    def charge(self, byte_count: int) -> None:
        """Account for memory that an entry holds, or has come to hold."""
        self._room -= byte_count
        if self._room < 0:
            self.clear()
            self._room = self._capacity - byte_count

    def store(self, key: Key, value: Value, byte_count: int) -> Value:
        self.charge(byte_count)
        self[key] = value
        return value
