"""What has been worked out about cages, kept from one puzzle to the next.

A generator's drafts differ in a few cages, so most of what the techniques ask has been asked
before. Cages, and findings that refer to them, share one cache so that they are dropped together.
"""

from collections.abc import Callable, Hashable
from typing import Any, ParamSpec, TypeVar

from kenken_cp.runtime.caches import BoundedCache

Arguments = ParamSpec("Arguments")
Found = TypeVar("Found")

MEMORY: BoundedCache[Hashable, Any] = BoundedCache(megabytes=32)
_BYTES_PER_FINDING = 500


def recalled(
    key: Hashable, find: Callable[Arguments, Found], *args: Arguments.args, **_: Arguments.kwargs
) -> Found:
    """What `find` gives. The key must hold all that this depends on."""
    found: Found | None = MEMORY.get(key)
    if found is None:
        found = find(*args, **_)
        MEMORY.store(key, found, _BYTES_PER_FINDING)
    return found
