"""Long work counts itself here, and whichever face is watching shows it or breaks it off."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")
Watcher = Callable[[Iterable[Any], int, str], Iterator[Any]]

_WATCHER = ContextVar[Watcher]("watcher", default=lambda items, most, label: iter(items))


def counted(items: Iterable[T], most: int, label: str) -> Iterator[T]:
    return _WATCHER.get()(items, most, label)


@contextmanager
def watched(watcher: Watcher) -> Iterator[None]:
    token = _WATCHER.set(watcher)
    try:
        yield
    finally:
        _WATCHER.reset(token)
