"""Calling native libraries from threads, and so that Ctrl-C stays Python's."""

import threading
from collections.abc import Callable
from typing import TypeVar

Returned = TypeVar("Returned")

# PDFium must not be entered by two threads at once, even for different documents.
PDFIUM_LOCK = threading.Lock()


def off_main_thread(
    call: Callable[[], Returned], stop: Callable[[], None] = lambda: None
) -> Returned:
    """Wait for `call` in another thread. On Ctrl-C, `stop` it and wait for it to end.

    On the main thread CP-SAT would keep Python from seeing the signal, and python-sat would jump
    out of the solver from a handler of its own, leaving both in a broken state.
    """
    returned: list[Returned] = []
    raised: list[BaseException] = []
    # Ctrl-C may come while the thread starts. Whoever takes this first decides if the call is made.
    claim, ended = threading.Lock(), threading.Event()

    def run() -> None:
        if not claim.acquire(blocking=False):
            return
        try:
            returned.append(call())
        except BaseException as error:
            raised.append(error)
        finally:
            ended.set()

    try:
        threading.Thread(target=run, daemon=True).start()
        while not ended.wait(0.05):
            pass
    finally:
        has_begun = not claim.acquire(blocking=False)
        while has_begun and not ended.is_set():
            stop()
            ended.wait(0.01)
    if raised:
        raise raised[0]
    return returned[0]
