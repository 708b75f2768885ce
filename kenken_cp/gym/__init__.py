"""The task "kenken" for reasoning-gym, which the extra `gym` installs."""

from importlib.util import find_spec

from kenken_cp.core.errors import OptionError


def register() -> None:
    """Add the task and its curriculum to reasoning-gym. Calling it again changes nothing."""
    if find_spec("reasoning_gym") is None:
        raise OptionError(
            "the task needs reasoning-gym; in a clone of kenken-cp, run: pip install '.[gym]'"
        )
    from reasoning_gym.factory import DATASETS, register_dataset

    from kenken_cp.gym.task import NAME, KenKenConfig, KenKenCurriculum, KenKenDataset

    if DATASETS.get(NAME) != (KenKenDataset, KenKenConfig):
        register_dataset(NAME, KenKenDataset, KenKenConfig, KenKenCurriculum)
