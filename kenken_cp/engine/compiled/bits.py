"""Two machine instructions that Python has no name for."""

from collections.abc import Callable
from typing import Any, cast

from numba import types
from numba.extending import intrinsic


def _trailing_zeros(_: object, bits: object) -> Any:
    def emit(context: Any, builder: Any, _: object, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), emit


def _population(_: object, bits: object) -> Any:
    return types.int64(types.int64), lambda _, builder, __, arguments: builder.ctpop(arguments[0])


lowest_index = cast(Callable[[int], int], intrinsic(_trailing_zeros))
bit_count = cast(Callable[[int], int], intrinsic(_population))
