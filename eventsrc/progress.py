"""Long work counts itself here, and whichever face is watching shows it or breaks it off."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import repeat
from typing import Any, TypeVar

T = TypeVar("T")
Watcher = Callable[[Iterable[Any], int, str], Iterator[Any]]

READING, LOOKING_BACK = "Reading the fight", "Looking back"

_WATCHER = ContextVar[Watcher]("watcher", default=lambda items, most, label: iter(items))


def counted(items: Iterable[T], most: int, label: str) -> Iterator[T]:
    """`most` is 0 if there is no telling."""
    return _WATCHER.get()(items, most, label)


def waiting() -> Iterator[None]:
    """An item for each short wait for the turn to write."""
    return counted(repeat(None), 0, "Waiting for another write to end")


@contextmanager
def watched(watcher: Watcher) -> Iterator[None]:
    token = _WATCHER.set(watcher)
    try:
        yield
    finally:
        _WATCHER.reset(token)
