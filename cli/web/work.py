"""Long work on another thread, as a page is told of it."""

from collections.abc import Callable, Iterable, Iterator
from threading import Event
from time import monotonic
from typing import TypeVar

from cli.terminal.progress import PATIENCE_SECONDS
from eventsrc import progress
from eventsrc.errors import Refused

T = TypeVar("T")


class Work:
    def __init__(self) -> None:
        self._under_way: dict[Event, str] = {}  # What stops each, and how far it has come.

    @property
    def told(self) -> str:
        """Empty, unless something has been going for a while."""
        return next(filter(None, list(self._under_way.values())), "")

    def stop(self) -> None:
        """Also what has yet to count anything, such as a retry that waits behind the original."""
        for stopped in list(self._under_way):
            stopped.set()

    def do(self, work: Callable[[], T]) -> T:
        stopped, due = Event(), monotonic() + PATIENCE_SECONDS
        self._under_way[stopped] = ""

        def watch(items: Iterable[T], most: int, label: str) -> Iterator[T]:
            for done, item in enumerate(items):
                if stopped.is_set():
                    raise Refused("Stopped. Nothing was changed.")
                if monotonic() >= due:
                    self._under_way[stopped] = f"{label}: {100 * done // most}%"
                yield item

        try:
            with progress.watched(watch):
                return work()
        finally:
            del self._under_way[stopped]
