"""The options that every interval takes."""

from typing import Any, NamedTuple

import numpy as np

from ..arguments import check_number


class Options(NamedTuple):
    """The confidence level, and the size and seed of any bootstrap."""

    level: float
    resamples: int
    seed: int

    def generator(self, *stream: int) -> np.random.Generator:
        """Random numbers for one piece of work, the same on whichever thread it runs."""
        return np.random.default_rng(np.random.SeedSequence(self.seed, spawn_key=stream))


def read_options(level: Any, resamples: Any, random_state: Any) -> Options:
    """Validate them."""
    if 1 < check_number("level", level) < 100:
        raise ValueError(f"level is a share between 0 and 1. For {level}%, pass {level / 100:g}.")
    if not isinstance(resamples, int | np.integer) or resamples < 2:
        raise ValueError(f"resamples must be a whole number, at least 2, not {resamples!r}.")
    seed = np.random.SeedSequence().entropy if random_state is None else random_state
    if not isinstance(seed, int | np.integer) or seed < 0:
        raise ValueError(
            "random_state must be a whole number from 0 up, or None for a new one each time, "
            f"not {random_state!r}."
        )
    return Options(check_number("level", level, above=0, below=1), int(resamples), int(seed))
