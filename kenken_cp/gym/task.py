"""The task's configuration, data set and curriculum, with the names that its other games use."""

from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Any

from reasoning_gym.coaching import BaseCurriculum, RangeAttributeDefinition
from reasoning_gym.dataset import ProceduralDataset

from kenken_cp.core.errors import OptionError
from kenken_cp.core.limits import require_whole
from kenken_cp.core.puzzle import clues_only
from kenken_cp.formats.json_format import from_record, to_record
from kenken_cp.generation.generator import make_puzzle
from kenken_cp.generation.recipe import USUAL_OPS, NoSuchLevelError, Recipe
from kenken_cp.llm.prompting import prompt
from kenken_cp.llm.scoring import score_answer
from kenken_cp.logic.levels import LEVELS

NAME = "kenken"
_SMALLEST_SIZE = 3


@dataclass
class KenKenConfig:
    """A difficulty is a level's number: 0 for easy to 4 for extreme. `size` counts the puzzles."""

    min_board_size: int = 4
    max_board_size: int = 6
    min_difficulty: int = 0
    max_difficulty: int = 1
    ops: str = USUAL_OPS
    hide_operators: bool = False
    first_digit: int = 1
    seed: int | None = None
    size: int = 500

    def validate(self) -> None:
        self.recipes()

    def recipes(self) -> list[Recipe]:
        """One for each size and level in range, but for a level that no puzzle of that size has."""
        require_whole("size", self.size, least=0)
        require_whole("first_digit", self.first_digit)
        require_whole("min_board_size", self.min_board_size, least=_SMALLEST_SIZE)
        require_whole("max_board_size", self.max_board_size, least=self.min_board_size)
        require_whole("min_difficulty", self.min_difficulty, least=0)
        require_whole("max_difficulty", self.max_difficulty, least=self.min_difficulty)
        if self.max_difficulty >= len(LEVELS):
            raise OptionError(f"max_difficulty must be at most {len(LEVELS) - 1}")
        recipes = []
        for size in range(self.min_board_size, self.max_board_size + 1):
            for level in LEVELS[self.min_difficulty : self.max_difficulty + 1]:
                with suppress(NoSuchLevelError):
                    recipes.append(self._recipe(size, level))
        if not recipes:
            raise OptionError("no puzzle of these sizes is of these difficulties")
        return recipes

    def _recipe(self, size: int, level: str) -> Recipe:
        digits = range(self.first_digit, self.first_digit + size)
        return Recipe(
            size, ops=self.ops, hide_operators=self.hide_operators, difficulty=level, digits=digits
        )


class KenKenDataset(ProceduralDataset):  # type: ignore[misc]
    """Puzzles with exactly one solution. An entry depends only on the configuration and index."""

    def __init__(self, config: KenKenConfig) -> None:
        super().__init__(config=config, seed=config.seed, size=config.size)
        self._recipes = config.recipes()

    @property
    def category(self) -> str:
        return "games"

    def __getitem__(self, index: int) -> dict[str, Any]:
        # Not seed + index, or the sets of neighbouring seeds would be nearly the same.
        recipe = Random(f"{self.seed}/{index}").choice(self._recipes)
        puzzle = make_puzzle(recipe, self.seed, index, timeout=0)
        config = self.config
        return {
            "question": prompt(puzzle),
            "answer": "\n".join(" ".join(map(str, row)) for row in puzzle.solution or ()),
            "metadata": {
                "source_dataset": NAME,
                "source_index": index,
                "puzzle": to_record(clues_only(puzzle)),
                "board_size": puzzle.size,
                "level": recipe.difficulty,
                "difficulty": {
                    "board_size": (config.min_board_size, config.max_board_size),
                    "difficulty": (config.min_difficulty, config.max_difficulty),
                },
            },
        }

    def score_answer(self, answer: str | None, entry: dict[str, Any]) -> float:
        puzzle = from_record(entry["metadata"]["puzzle"])
        return score_answer(puzzle, answer if isinstance(answer, str) else None)


class KenKenCurriculum(BaseCurriculum):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(type(self).__name__, KenKenConfig)
        self._define_attributes(
            _range_of("board_size", [4, 5, 6, 7, 9], "The side of the grid"),
            _range_of("difficulty", list(range(len(LEVELS))), f"The level: {', '.join(LEVELS)}"),
        )


def _range_of(name: str, levels: list[int], description: str) -> Any:
    return RangeAttributeDefinition(
        name=name,
        levels=levels,
        description=description,
        lower_field_name=f"min_{name}",
        upper_field_name=f"max_{name}",
    )
