"""The generator's options, checked once, with the defaults worked out."""

from dataclasses import dataclass
from functools import cached_property

from kenken_cp.errors import OptionError
from kenken_cp.limits import MAX_SOLVING_SIZE, require_size, require_whole
from kenken_cp.logic.levels import EASY, LEVELS
from kenken_cp.model.forms import primes_up_to
from kenken_cp.operators import ARITHMETIC, Op

_NEWSPAPER_MAX_CAGE = 4
_SPELLINGS = str.maketrans("xX×·÷:−–", "****//--", " ,")


@dataclass(frozen=True)
class Recipe:
    """Raises OptionError for options that are known to be impossible."""

    size: int
    unique: bool = True
    ops: str = "+-*/"
    max_cage: int | None = None
    singles: int | None = None
    regions: int | None = None
    hide_operators: bool = False
    difficulty: str | None = None

    def __post_init__(self) -> None:
        require_whole("size", self.size)
        require_size(self.size)
        if self.unique:
            require_size(self.size, MAX_SOLVING_SIZE, "a puzzle that is proved unique")
        for name, least in ("max_cage", 1), ("singles", 0), ("regions", 1):
            if getattr(self, name) is not None:
                require_whole(name.replace("_", "-"), getattr(self, name), least)
        asked = self.ops.translate(_SPELLINGS) if isinstance(self.ops, str) else ""
        if not asked or any(symbol not in ARITHMETIC for symbol in asked):
            raise OptionError(f"ops must be some of + - * /, not {self.ops!r}")
        object.__setattr__(self, "ops", "".join(op for op in ARITHMETIC if op in asked))
        if self.difficulty not in (None, *LEVELS):
            raise OptionError(
                f"unknown difficulty {self.difficulty!r}; expected one of {', '.join(LEVELS)}"
            )
        if reason := self._why_no_cages() or self._why_not_unique():
            raise OptionError(f"no {self.size}x{self.size} puzzle meets these options: {reason}")

    @cached_property
    def operators(self) -> tuple[Op, ...]:
        return tuple(map(Op, self.ops))

    @cached_property
    def largest_cage(self) -> int:
        cells = self.size**2
        if self.regions is not None:
            return min(self.max_cage or cells, max(cells - self.regions + 1, 1))
        # Without a number of regions, - and / go on pairs only.
        most = cells if "+" in self.ops or "*" in self.ops else 2
        return min(self.max_cage or _NEWSPAPER_MAX_CAGE, most, cells)

    @cached_property
    def most_singles(self) -> int:
        if self.singles is not None:
            return self.singles
        usual = (self.size + 1) // 2
        if self.ops == "/" and self.size > 4:
            usual = self.size**2  # so few pairs divide that most cells are left over
        elif self.size == 2 and self.largest_cage == 2:
            usual = 2  # pairs cannot leave just one, and with none there are two solutions
        return max(usual, self._fewest_singles)

    @property
    def _fewest_singles(self) -> int:
        size, cells = self.size, self.size**2
        if self.largest_cage == 1:
            return cells
        fewest = max(2 * (self.regions or 0) - cells, 0)
        if self.largest_cage == 2:
            fewest = max(fewest, cells % 2)
        if self.ops == "/" and self.largest_cage == 2:
            # A prime above size / 2 divides evenly with 1 alone, and the ones go round only once.
            lonely = sum(2 * prime > size for prime in primes_up_to(size))
            fewest = max(fewest, (lonely - 1) * size)
        return fewest

    def _why_no_cages(self) -> str | None:
        cells = self.size**2
        if self.regions is not None and self.regions > cells:
            return f"{cells} cells cannot make {self.regions} regions"
        if self.regions is not None and self.regions * self.largest_cage < cells:
            return (
                f"{self.regions} regions of at most {self.largest_cage} cells "
                f"cannot cover {cells} cells"
            )
        if self._fewest_singles > self.most_singles:
            return (
                f"such cages leave at least {self._fewest_singles} single cells, "
                f"and singles allows {self.most_singles}"
            )
        return None

    def _why_not_unique(self) -> str | None:
        if not self.unique:
            return "a difficulty needs a unique solution" if self.difficulty else None
        if self.size > 1 and self.regions == 1:
            return "with one region, every Latin square is a solution"
        # On an even grid, pairs leave an even number of cells.
        has_no_single = self.most_singles < (2 if self.largest_cage == 2 else 1)
        has_no_single &= self.size % 2 == 0
        if self.size == 2 and has_no_single:
            return "without a single cell, exchanging 1 and 2 gives a second solution"
        if self.ops == "-" and self.largest_cage == 2 and has_no_single:
            return (
                "with differences alone and no single cell, replacing each digit d by "
                f"{self.size + 1} - d gives a second solution"
            )
        if self.difficulty not in (None, EASY) and (self.size < 3 or self.largest_cage == 1):
            return f"every such puzzle is {EASY}"
        return None
