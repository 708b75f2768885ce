"""One line of ink to the texts that it may say, by the network that comes in rapidocr's wheel."""

# ruff: noqa: RUF001 (characters that look alike are the point of the table)

import os
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from kenken_cp.pictures.pixels import Array, Pixels

#: What a line may say, each with its probability.
Texts = dict[str, float]

_NETWORK = "models/PP-OCRv6_rec_small.onnx"
_HEIGHT = 48
_WIDEST = 1200
_CONTINUATION = "2"
_BEAM = 64
_NEGLIGIBLE = 2e-5
# The network knows 18,708 characters. Those that a clue's may be taken for count as that one.
_LOOK_ALIKES = {
    "0": "0OoDQ０〇○°",
    "1": "1lIi!|１",
    "2": "2Zz²２",
    "3": "3³３",
    "4": "4⁴４",
    "5": "5Ss⁵５",
    "6": "6bG⁶６",
    "7": "7⁷７",
    "8": "8B⁸８",
    "9": "9gq⁹９",
    "+": "+t十＋⁺₊†",
    "-": "-−–—―_~一ー－⁻₋",
    "*": "*xX×✕✖╳χ⁎＊ｘ",
    "/": "/÷:∕∶：／",
    "%": "%％",
    "^": "^∧Λ⌃",
    "|": "|lI｜丨¦",
    "?": "?？",
    "m": "m",
    "d": "d",
    ".": ".,·•∙⋅。",
    "": " '`=",
}
_SYMBOLS = list(_LOOK_ALIKES)


class View(NamedTuple):
    """How a line is shown to the network, whose mistakes differ from one view to another."""

    height: int
    stretch: float = 1.0
    sharpening: float = 0.0
    #: The network has seldom seen a line end in a sign, and reads `3/2` far better than `3/`.
    is_continued: bool = False
    #: Whether what continues it is as blurred as the line.
    is_soft: bool = False


class _Network:
    def __init__(self) -> None:
        spec = find_spec("rapidocr")
        path = Path(spec.origin).parent / _NETWORK if spec and spec.origin else None
        if path is None or not path.is_file():
            raise ModuleNotFoundError(name="rapidocr")
        # onnxruntime reports to its maker unless told not to: by the variable, which it reads as it
        # loads, and on Windows by the call.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = min(2, os.cpu_count() or 1)
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
        listed = self._session.get_modelmeta().custom_metadata_map["character"].splitlines()
        self.characters = ["", *listed, " "]
        known = set("".join(_LOOK_ALIKES.values()))
        self.known = [k for k, each in enumerate(self.characters) if not each or each in known]
        shares = np.array(
            [[self.characters[k] in alike for alike in _LOOK_ALIKES.values()] for k in self.known],
            np.float32,
        )
        shares[0] = [not symbol for symbol in _SYMBOLS]
        self.folding = shares / shares.sum(axis=1, keepdims=True)

    def frames(self, ink: Pixels, view: View) -> Array:
        """For each slice of the line from left to right, the probability of each character."""
        line = _prepared(ink, view)[:, :_WIDEST]
        height, width = line.shape
        canvas = np.zeros((_HEIGHT, max(_HEIGHT, (width + 23) // 8 * 8)), np.float32)
        top, left = (_HEIGHT - height) // 2, (canvas.shape[1] - width) // 2
        # As grey on white: black swamps the thin parts of a sign.
        canvas[top : top + height, left : left + width] = 0.6 * line
        shown = np.repeat((1 - 2 * canvas)[None, None], 3, axis=1)
        frames: Array = self._session.run(None, {"x": shown})[0][0]
        return frames


def _prepared(ink: Pixels, view: View) -> Array:
    scale = view.height / len(ink)
    size = max(2, round(ink.shape[1] * scale * view.stretch)), view.height
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    line: Array = cv2.resize(ink.astype(np.float32), size, interpolation=method)
    line += view.sharpening * (line - cv2.GaussianBlur(line, (0, 0), view.height / 12))
    line = np.clip(line / max(1, np.percentile(line, 98)), 0, 1)
    if not view.is_continued:
        return line
    end = np.flatnonzero(line.max(axis=0) > 0.25).max(initial=0) + 3
    return np.hstack([line[:, :end], _continuation(view.height, view.is_soft)])


@cache
def _continuation(height: int, is_soft: bool) -> Array:
    image = Image.new("L", (round(0.8 * height), height))
    font = ImageFont.load_default(1.1 * height)
    ImageDraw.Draw(image).text((0.1 * height, 0.9 * height), _CONTINUATION, 255, font, "ls")
    ink = np.asarray(image, np.float32)
    soft = cv2.GaussianBlur(ink, (0, 0), height / 16) if is_soft else ink
    return np.asarray(soft / soft.max(), np.float32)


@cache
def _network() -> _Network:
    return _Network()


def plain_text(ink: Pixels) -> str:
    """The likeliest text, in any characters."""
    network = _network()
    best = network.frames(ink, View(36)).argmax(axis=1)
    return "".join(network.characters[k] for k in best[np.diff(best, prepend=0) != 0])


def likely_texts(ink: Pixels, view: View) -> Texts:
    """In the symbols of clues. The probabilities fall short of 1 if it looks like no clue."""
    network = _network()
    frames = network.frames(ink, view)[:, network.known] @ network.folding
    # A character that is in no clue stands for one that is, though the odds on which are long.
    foreign = np.maximum(1 - frames.sum(axis=1, keepdims=True), 0)
    odds = np.sqrt(frames + 1e-12)
    texts = _beam_search(frames + 0.3 * foreign * odds / odds.sum(axis=1, keepdims=True))
    if view.is_continued:
        return {text[:-1]: p for text, p in texts.items() if text.endswith(_CONTINUATION)}
    return texts


def _beam_search(frames: Array) -> Texts:
    """CTC decoding: a text's probability is the sum over all the ways that frames can spell it."""
    # By the text so far, and its last frame's symbol: the same one again adds nothing to the text.
    beam = {("", ""): 1.0}
    for frame in frames.tolist():
        symbols = [(s, p) for s, p in zip(_SYMBOLS, frame, strict=True) if p > _NEGLIGIBLE]
        following: dict[tuple[str, str], float] = defaultdict(float)
        for (text, last), so_far in beam.items():
            for symbol, probability in symbols:
                following[text if symbol == last else text + symbol, symbol] += so_far * probability
        beam = dict(sorted(following.items(), key=lambda item: -item[1])[:_BEAM])
    return mixture([{text: probability} for (text, _), probability in beam.items()], 1)


def mixture(opinions: Sequence[Texts], weight: float) -> Texts:
    texts: Texts = defaultdict(float)
    for opinion in opinions:
        for text, probability in opinion.items():
            texts[text] += weight * probability
    return texts
