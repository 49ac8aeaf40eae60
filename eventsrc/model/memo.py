"""Remembering what was worked out from a frozen value that is dear to hash, such as a sheet."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

V = TypeVar("V")
R = TypeVar("R")

_MOST = 1_000


def by_identity(work: Callable[[V], R]) -> Callable[[V], R]:
    """Whoever is given a result must not change it."""
    known: dict[int, tuple[V, R]] = {}  # With the value, so that no other comes to have its id.

    @wraps(work)
    def remembering(value: V) -> R:
        if (found := known.get(id(value))) is None:
            if len(known) >= _MOST:
                known.clear()
            found = known[id(value)] = value, work(value)
        return found[1]

    return remembering
