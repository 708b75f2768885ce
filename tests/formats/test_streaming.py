import gc
import io
import pickle
import tracemalloc

import pytest

from kenken_cp import Puzzle, dumps
from kenken_cp.api.job_files import OpenFile
from kenken_cp.api.loading import read_source
from kenken_cp.formats.reading import ReadOptions, Unparsed, id_of, parsed, read_text, split_text
from tests.formats.samples import DIALECTS, PUZZLE

JSON = dumps(PUZZLE, "json")
# Threads that earlier tests started may allocate meanwhile, so only reading's memory counts.
READING = [
    tracemalloc.Filter(True, pattern)
    for pattern in ("*/kenken_cp/formats/*", "*/core/puzzle.py", "*/json/*", "*codecs*")
]


class Pipe(io.RawIOBase):
    """Hands out one piece for each read, and counts them."""

    def __init__(self, pieces):
        self.pieces, self.count = iter(pieces), 0

    def read(self, size):
        self.count += 1
        return next(self.pieces, b"")


def puzzles_from(pipe):
    return read_source(OpenFile(pipe, "pipe"), ReadOptions())


# A list of cages with no size, or a legend that may yet name a digit, ends only at the next line.
SELF_ENDING = ["text", "text with solution", "keen", "clue-grid", "cages by pair"]
SELF_ENDING += ["labels, legend first", "labels, operator first"]


@pytest.mark.parametrize(
    "text",
    [
        *(title + DIALECTS[name] for name in SELF_ENDING for title in ("", "Puzzle 1\n")),
        *(dumps(PUZZLE, format) for format in ("json", "cages", "labels")),
        DIALECTS["text"].replace("\n", "\r"),
        "[" + JSON.strip(),
    ],
)
def test_a_whole_puzzle_does_not_wait_for_more_input(text):
    pipe = Pipe([text.encode()])
    assert next(puzzles_from(pipe)) == PUZZLE
    assert pipe.count == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", [DIALECTS["text"].replace("*", "×"), JSON], ids=["text", "json"])
def test_input_may_arrive_a_byte_at_a_time(text, encoding):
    data = f"{text}{text}?".replace("\n", "\r\n").encode(encoding)
    *puzzles, error = puzzles_from(Pipe(bytes([byte]) for byte in data))
    assert puzzles == [PUZZLE] * 2
    assert f"line {2 * text.count(chr(10)) + 1}: found '?'" in str(error)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("opening", "text"),
    [
        ("[", JSON.strip() + ","),
        ("", JSON),
        *(("", DIALECTS[name]) for name in ("text", "keen", "cages from 1", "labels with colons")),
        ("", DIALECTS["text"].replace("*", "&")),
    ],
)
def test_memory_does_not_grow_with_the_file(opening, text):
    items = puzzles_from(Pipe([opening.encode() + text.encode(), *[text.encode()] * 400]))

    def held_after(count):
        for _ in range(count):
            next(items)
        gc.collect()
        return sum(
            trace.size for trace in tracemalloc.take_snapshot().filter_traces(READING).traces
        )

    for _ in range(20):
        next(items)
    tracemalloc.start()
    try:
        early, late = held_after(5), held_after(30)
    finally:
        tracemalloc.stop()
    assert late - early < 15_000  # a puzzle that was held would take over 1,000 bytes


def test_records_parsed_elsewhere_are_as_those_parsed_at_once():
    named = JSON.replace("{", '{"id": "a", ', 1)
    lines = [
        named,
        named.replace('"size":3', '"size":4'),
        named.replace("{", '{"size": 2, ', 1),
        named.replace(",", ", # note\n", 1),
        JSON[:40] + "\n",
        f"digits=0..2\n{JSON}[{JSON}, 5]\n",
        DIALECTS["text"],
    ]

    def items(reader):
        return list(reader(io.BytesIO("".join(lines).encode()), "in.txt", ReadOptions()))

    def seen(item):
        return id_of(item), type(item), item if isinstance(item, Puzzle) else str(item)

    split = pickle.loads(pickle.dumps(items(split_text)))
    assert sum(isinstance(item, Unparsed) for item in split) == 7
    assert [id_of(item) for item in split] == ["a"] * 4 + [None] * 5
    assert [seen(parsed(item)) for item in split] == list(map(seen, items(read_text)))
