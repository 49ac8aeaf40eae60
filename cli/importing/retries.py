"""Errors for a file that could be imported with other options, which a page can offer."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from eventsrc.errors import Malformed

Options = Mapping[str, Mapping[str, object]]  # Those of `any_file.read`, by a file's name.
NO_OPTIONS: Options = MappingProxyType({})
OFFERED = {"no_picture": bool, "length": int, "sheet": str}


class Retry(NamedTuple):
    title: str
    options: Mapping[str, object]


class OptionNeeded(Malformed):
    file = ""  # Which of the dropped files it is about.

    def __init__(self, reason: str, retries: Sequence[Retry]) -> None:
        super().__init__(reason)
        self.retries = retries
