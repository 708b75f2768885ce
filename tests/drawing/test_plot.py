import re
from xml.etree import ElementTree

import pytest

from kenken_cp.drawing.plot import plot_svg
from kenken_cp.solving.backends.registry import BACKENDS


def curves(svg):
    return [element for element in ElementTree.fromstring(svg) if element.get("class") == "curve"]


def corners(curve):
    return [(float(x), float(y)) for x, y in re.findall(r"H([\d.]+)V([\d.]+)", curve.get("d"))]


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg) if element.tag.endswith("text")]


def test_each_puzzle_is_a_step_up_and_each_decade_is_as_wide():
    (curve,) = curves(plot_svg({"mac": [1, 0.01, 0.1]}, 3, 0))
    (x1, y1), (x2, y2), (x3, y3) = corners(curve)
    assert x2 - x1 == pytest.approx(x3 - x2, abs=0.2)
    assert y1 - y2 == pytest.approx(y2 - y3, abs=0.2)
    assert x1 < x2
    assert y1 > y2


def test_labels():
    shown = texts(plot_svg({"mac": [0.0005, 0.02], "<b>&": []}, 3, 2))
    assert {"0.1 ms", "100 ms", "10 s", "timeout", "3", "mac (2)", "<b>& (0)"} <= set(shown)


def test_every_backend_has_its_own_stroke():
    drawn = curves(plot_svg(dict.fromkeys(BACKENDS, (0.1,)), 1, 0))
    assert len({(c.get("stroke"), c.get("stroke-dasharray")) for c in drawn}) == len(BACKENDS)


@pytest.mark.parametrize("timeout", [0, 1e-9, 1, 3600])
@pytest.mark.parametrize("times", [[], [0], [1], [1e-5, 5000]])
def test_extreme_times_stay_in_the_picture(times, timeout):
    svg = plot_svg({"bt": times}, 2, timeout)
    points = corners(curves(svg)[0])
    assert len(points) == len(times)
    assert all(0 < x < 760 and 0 < y < 440 for x, y in points)
