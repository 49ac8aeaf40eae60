"""Watch an open fight for damage, and back it up, on a thread of its own."""

import shlex
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from math import inf
from pathlib import Path
from threading import Event, Lock, Thread
from time import monotonic
from typing import Any

from eventsrc import progress
from eventsrc.errors import Damaged, DbuError, Unusable
from eventsrc.integrity.recent_backups import RecentBackups
from eventsrc.integrity.soundness import Tip, check_hashes, read_through
from eventsrc.log.chain import Chain
from eventsrc.log.database import Database
from eventsrc.log.watch import FileWatch, Stamp
from eventsrc.worded import Worded, plainly

POLL_SECONDS, BACKUP_SECONDS = 2.0, 300.0
_ENTRIES_A_REST, _REST_SECONDS = 20, 0.004


class _Stopped(Exception):
    """The fight was closed in the middle of a check."""


class Safekeeping:
    def __init__(self, path: Path, tell: Callable[[str], None] = lambda news: None) -> None:
        """`tell` is given news for the ARC: damage, or that no backup can be kept."""
        self._path, self._tell = path, tell
        self._watch, self._backups = FileWatch(path), RecentBackups(path)
        self._thread = Thread(target=self._run, daemon=True)
        self._stopped, self._checking = Event(), Lock()
        self._stamp: Stamp | None = None  # The file as it was last checked.
        self._tip, self._damage = Tip(), ""
        self._unread = True  # Whether this file's entries have yet to be decoded.
        self._backed_up, self._backup_due, self._warned = Tip(), -inf, False

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        if self._thread.is_alive():
            self._thread.join()  # So that no half-made backup is left.

    def raise_if_damaged(self) -> None:
        """Go by what is known so far, without waiting."""
        if damage := self._damage:
            raise Unusable(damage)

    def check(self) -> None:
        """Check the hashes if the file has changed. Call it before a write."""
        # Any other trouble, such as a missing file, is reported by whatever uses the file.
        with self._checking, suppress(DbuError):
            if (stamp := self._watch.stamp()) == self._stamp:
                return
            try:
                self._tip, self._damage = self._check_hashes(stamp), ""
            except Damaged as error:
                self._found(error)
            self._stamp = stamp

    def _check_hashes(self, stamp: Stamp) -> Tip:
        with closing(Database.open(self._path)) as database:
            chain, (entry, seal) = Chain(database), self._tip
            same_file = self._stamp and self._stamp.file == stamp.file
            if same_file and 0 < entry < chain.count() and chain.hash_of(entry) == seal:
                return check_hashes(chain, self._tip)  # Play went on.
            self._unread = True
            return check_hashes(chain, Tip())

    def _found(self, error: Damaged) -> None:
        self._tip = Tip()
        before, self._damage = self._damage, with_ways_out(self._path, error).reason
        if self._damage != before:
            self._tell(self._damage)

    def _run(self) -> None:
        with suppress(_Stopped), progress.watched(self._gently):
            while not self._stopped.is_set():
                self.check()
                if self._tip.entry:
                    self._back_up_or_read()
                self._stopped.wait(POLL_SECONDS)

    def _back_up_or_read(self) -> None:
        unread, self._unread = self._unread, False
        if self._tip != self._backed_up and monotonic() >= self._backup_due:
            tip, self._backup_due = self._tip, monotonic() + BACKUP_SECONDS
            try:
                if self._backups.add():
                    unread = False  # Making the backup checked every entry.
                self._backed_up = tip
            except Damaged:
                unread = True  # The fault may be the copy's alone.
            except DbuError as error:
                if not self._warned:
                    self._tell(f"Play goes on, but no backup was made. {error}")
                self._warned = True
        if unread:
            self._read_through()

    def _read_through(self) -> None:
        with suppress(DbuError):
            file = self._watch.stamp().file
            try:
                with closing(Database.open(self._path)) as database:
                    read_through(chain := Chain(database), progress.READING)
                    chain.check_storage()
            except Damaged as error:
                with self._checking:
                    if self._watch.stamp().file == file:  # It may have been replaced since.
                        self._found(error)

    def _gently(self, items: Iterable[Any], most: int, label: str) -> Iterator[Any]:
        """Rest often, since decoding holds the GIL that play needs."""
        for number, item in enumerate(items, 1):
            if number % _ENTRIES_A_REST == 0 and self._stopped.wait(_REST_SECONDS):
                raise _Stopped
            yield item


def with_ways_out(path: Path, damage: Damaged) -> Unusable:
    """The error for the ARC, which says how to play on."""

    def command(file: Path, *words: str) -> str:
        return f"`{shlex.join(['dbu', '-f', file.as_posix(), *words])}`"

    told = f"{damage.reason} Play is stopped. {command(path, 'salvage')} saves what is sound."
    if newest := RecentBackups(path).newest_sound():
        restore = command(newest, "backup", path.as_posix())
        told += f" Or move the damaged file away, and restore the newest sound backup: {restore}."
    return Unusable(Worded(told, plain=f"Play is stopped. {plainly(damage.reason)}"))
