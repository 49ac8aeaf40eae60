"""Remembering what was worked out, where `functools.cache` would cost too much."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

V = TypeVar("V")
R = TypeVar("R")

_MOST = 1_000


class Made(dict[V, R]):
    """Makes each value when it is first looked up. It is for keys that are few, such as classes."""

    def __init__(self, make: Callable[[V], R]) -> None:
        self._make = make

    def __missing__(self, key: V) -> R:
        return self.setdefault(key, self._make(key))


def by_identity(work: Callable[[V], R]) -> Callable[[V], R]:
    """For a frozen value that is dear to hash, such as a sheet. The result is only to be read."""
    known: dict[int, tuple[V, R]] = {}  # With the value, so that no other comes to have its id.

    @wraps(work)
    def remembering(value: V) -> R:
        if (found := known.get(id(value))) is None:
            if len(known) >= _MOST:
                known.clear()
            found = known[id(value)] = value, work(value)
        return found[1]

    return remembering
