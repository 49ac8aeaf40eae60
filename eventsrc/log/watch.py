"""Detect that the open file has been replaced by another.

SQLite does not notice. It goes on reading a file that was deleted or renamed, and it trusts its
cached pages while the header's commit count is unchanged, which another fight's may match.
"""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from eventsrc.errors import Unusable
from eventsrc.worded import Worded, plainly, prefixed

Query = Callable[..., list[Any]]

_NOW = """
    SELECT count, hash, (SELECT hash FROM entries WHERE number = count),
    (SELECT hash FROM entries WHERE number = 1), (SELECT hash FROM entries WHERE number = ?)
    FROM tip LIMIT 2
"""


class FileReplaced(Unusable):
    """The file has gone, or no longer holds the entries that it was seen to hold."""


class Stamp(NamedTuple):
    """A file's identity and version, from stat: on POSIX, closing a file drops SQLite's locks."""

    file: tuple[int, int]
    contents: tuple[int, int]


class FileWatch:
    def __init__(self, path: Path) -> None:
        self._path, self._absolute = path, os.fspath(path.absolute())
        self._first: object = None
        self.tip: tuple[int, bytes] | None = None  # The last entry that is known to be stored.

    def stamp(self) -> Stamp:
        try:
            it = os.stat(self._absolute)  # noqa: PTH116  Before every read, so without pathlib.
        except FileNotFoundError:
            raise self.swapped("was deleted, moved or renamed") from None
        except OSError as error:
            raise Unusable(f"Cannot reach {self._path}: {error.strerror}.") from None
        return Stamp((it.st_dev, it.st_ino), (it.st_size, it.st_mtime_ns))

    def follow(self, query: Query) -> None:
        """Raise an error unless the log has only grown. One hash covers all earlier entries."""
        count, seal = self.tip or (0, None)
        match query(_NOW, count):
            # A tip that does not match the entries is damage, which the chain reports.
            case [(int(last), bytes(tip), sealed, first, held)] if tip == sealed:
                if held != seal and self.tip:
                    raise self.swapped(
                        prefixed("was replaced by ", self._describe(first, last, count))
                    )
                self._first, self.tip = first, (last, tip)

    def swapped(self, how: str) -> FileReplaced:
        opening = f"While it was open, {self._path} "
        ending = ". Nothing more was written. To go on, open the file that you mean to play."
        return FileReplaced(Worded(opening + how + ending, plain=opening + plainly(how) + ending))

    def _describe(self, first: object, last: int, count: int) -> str:
        if first != self._first:
            return "another fight"
        if last < count:
            return Worded(
                f"a copy that ends at entry {last}, though the fight had reached entry {count}",
                plain="an older copy",
            )
        forked = "a copy in which play went another way"
        return Worded(f"{forked}, at entry {count} or before", plain=forked)
