import threading
from unittest.mock import Mock

import pytest

from kenken_cp.runtime.threads import off_main_thread


def test_ctrl_c_as_the_thread_starts_cancels_the_call(monkeypatch):
    """The caller goes on to free its solver, so a late call would crash the process."""
    late, call = [], Mock()

    def interrupted(thread):
        late.append(thread)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(threading.Thread, "start", interrupted)
        off_main_thread(call)
    late[0].start()
    late[0].join()
    call.assert_not_called()
