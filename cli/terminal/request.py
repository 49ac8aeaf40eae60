"""What a table command parses to. Each face performs it and shows the lines in its own way."""

import shutil
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import ClassVar

from attrs import frozen

from eventsrc.encounter import Encounter


@frozen
class Screen:
    width: int = 80
    height: int = 24
    interactive: bool = False

    @classmethod
    def current(cls) -> "Screen":
        columns, rows = shutil.get_terminal_size()
        return cls(columns, rows, sys.stdin.isatty() and sys.stdout.isatty())


class Request(ABC):
    writes: ClassVar[bool] = False

    @abstractmethod
    def perform(self, fight: Encounter, screen: Screen) -> Iterable[str]:
        """Do it, and give the lines to show. One that writes has written when this returns."""


class Lookup(Request):
    """A request that needs no encounter, so the shell opens none for it."""

    @abstractmethod
    def lines(self, screen: Screen) -> list[str]: ...

    def perform(self, fight: Encounter, screen: Screen) -> Iterable[str]:
        return self.lines(screen)
