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
    ended = threading.Event()

    def run() -> None:
        try:
            returned.append(call())
        except BaseException as error:
            raised.append(error)
        finally:
            ended.set()

    thread = threading.Thread(target=run, daemon=True)
    try:
        thread.start()
        while not ended.wait(0.05):
            pass
    finally:
        while thread.ident is not None and not ended.is_set():
            stop()
            ended.wait(0.01)
    if raised:
        raise raised[0]
    return returned[0]
