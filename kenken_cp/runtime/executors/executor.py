"""What every executor does, and the simplest one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass
from typing import Self, TypeVar

Item = TypeVar("Item")
Value = TypeVar("Value")

# Takes a remark for the user, such as that a worker has died.
Notify = Callable[[str], None]
Test = Callable[[Item], bool]


def never(_: object) -> bool:
    return False


@dataclass(frozen=True)
class Lost:
    """Stands in for the value of an item that every worker died on."""

    reason: str


class Executor(ABC):
    @abstractmethod
    def map(
        self, work: Callable[[Item], Value], items: Iterable[Item], is_trivial: Test[Item] = never
    ) -> Generator[tuple[Item, Value | Lost], None, None]:
        """Each item with its value, in order, reading only a bounded way ahead.

        An exception from `work` or from `items` is raised at its place in that order. `work`, the
        items and the values must be picklable. An item that `is_trivial` need not go to a worker.
        """

    @abstractmethod
    def close(self) -> None:
        """Stop at once, whatever is unfinished."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class InProcess(Executor):
    def map(
        self, work: Callable[[Item], Value], items: Iterable[Item], is_trivial: Test[Item] = never
    ) -> Generator[tuple[Item, Value | Lost], None, None]:
        return ((item, work(item)) for item in items)

    def close(self) -> None:
        """Nothing runs between two requests for a value."""
