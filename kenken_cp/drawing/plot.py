"""An SVG plot of puzzles solved against time, on a log scale."""

import math
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from itertools import count, cycle
from typing import NamedTuple

_WIDTH, _HEIGHT = 760, 440
_LEFT, _RIGHT, _TOP, _BOTTOM = 64, 570, 48, 384
_LEGEND_STEP = 24
_SHORTEST_SECONDS = 1e-6
# Okabe and Ito's colours, which colour-blind readers can tell apart. Dashes mark their second use.
_COLOURS = ("#000000", "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
_STROKES = [
    f'stroke="{colour}" stroke-dasharray="{dashes}" stroke-width="2" fill="none"'
    for dashes in ("none", "6 3")
    for colour in _COLOURS
]


class _Axes(NamedTuple):
    """Time runs from 10**`first` to 10**`last` seconds."""

    first: int
    last: int
    puzzles: int

    def x(self, seconds: float) -> float:
        share = (_log(seconds) - self.first) / (self.last - self.first)
        return round(_LEFT + share * (_RIGHT - _LEFT), 1)

    def y(self, solved: int) -> float:
        return round(_BOTTOM - solved / max(self.puzzles, 1) * (_BOTTOM - _TOP), 1)


def plot_svg(times: Mapping[str, Sequence[float]], puzzles: int, timeout: float) -> str:
    """`times` has, for each backend, the seconds taken by each of the `puzzles` that it solved.

    A `timeout` other than 0 is marked.
    """
    marks = [seconds for series in times.values() for seconds in series]
    marks += [timeout] if timeout else []
    first = math.floor(_log(min(marks, default=1)))
    axes = _Axes(first, max(math.ceil(_log(max(marks, default=1))), first + 1), puzzles)
    title = "Puzzles solved within a given time each"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{_HEIGHT}" '
        f'viewBox="0 0 {_WIDTH} {_HEIGHT}" font-family="sans-serif" font-size="13" role="img">',
        f"<title>{title}</title>",
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" fill="white"/>',
        _text(_LEFT, 26, title, 'font-size="16" font-weight="bold"'),
        *_grid(axes),
    ]
    if timeout:
        x = axes.x(timeout)
        parts.append(f'<path d="M{x} {_TOP - 4}V{_BOTTOM}" stroke="#666" stroke-dasharray="2 3"/>')
        parts.append(_text(x, _TOP - 8, "timeout", 'text-anchor="middle" font-size="11"'))
    end = axes.x(max(marks)) if timeout else _RIGHT
    for place, (name, stroke) in enumerate(zip(times, cycle(_STROKES))):
        steps = "".join(
            f"H{axes.x(seconds)}V{axes.y(solved)}"
            for solved, seconds in enumerate(sorted(times[name]), 1)
        )
        y = _TOP + 8 + place * _LEGEND_STEP
        parts += [
            f'<path class="curve" d="M{_LEFT} {_BOTTOM}{steps}H{end}" {stroke}/>',
            f'<path d="M{_RIGHT + 20} {y}h26" {stroke}/>',
            _text(_RIGHT + 54, y + 4, f"{name} ({len(times[name])})"),
        ]
    return "\n".join([*parts, "</svg>\n"])


def _grid(axes: _Axes) -> Iterator[str]:
    decades = range(axes.first, axes.last + 1)
    for power in decades[:: math.ceil(len(decades) / 9)]:
        x = axes.x(10.0**power)
        yield f'<path d="M{x} {_TOP}V{_BOTTOM}" stroke="#ddd"/>'
        yield _text(x, _BOTTOM + 20, _duration(power), 'text-anchor="middle"')
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if axes.puzzles <= 8 * step)
    ticks = [tick for tick in range(0, axes.puzzles, step) if axes.puzzles - tick > step / 2]
    for solved in [*ticks, axes.puzzles]:
        y = axes.y(solved)
        yield f'<path d="M{_LEFT} {y}H{_RIGHT}" stroke="#ddd"/>'
        yield _text(_LEFT - 8, y + 4, str(solved), 'text-anchor="end"')
    centred = 'text-anchor="middle"'
    yield _text((_LEFT + _RIGHT) / 2, _BOTTOM + 44, "time per puzzle (log scale)", centred)
    yield _text(-(_TOP + _BOTTOM) / 2, 18, "puzzles solved", f'{centred} transform="rotate(-90)"')


def _log(seconds: float) -> float:
    return math.log10(max(seconds, _SHORTEST_SECONDS))


def _duration(power: int) -> str:
    return f"{10.0 ** (power + 3):g} ms" if power < 0 else f"{10.0**power:g} s"


def _text(x: float, y: float, text: str, attributes: str = "") -> str:
    return f'<text x="{x}" y="{y}" {attributes}>{escape(text)}</text>'
