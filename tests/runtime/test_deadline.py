import pytest

from kenken_cp.core.errors import OutOfTimeError
from kenken_cp.runtime.deadline import Deadline


def test_a_deadline_ends_when_its_time_is_up_and_one_of_0_never(clock):
    deadline, endless = Deadline(8), Deadline(0)
    clock.advance(6)
    deadline.check()
    assert (deadline.elapsed(), deadline.remaining()) == pytest.approx((6, 2))
    clock.expire()
    endless.check()
    assert deadline.remaining() == 0
    with pytest.raises(OutOfTimeError, match="out of time after 8 s"):
        deadline.check()


@pytest.mark.parametrize(("asked", "left"), [(3, 3), (30, 8)])
def test_a_shorter_deadline_never_outlasts_its_parent(clock, asked, left):
    assert Deadline(8).within(asked).remaining() == pytest.approx(left)
