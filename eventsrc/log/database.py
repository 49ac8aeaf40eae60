"""The SQLite file: its schema, its transactions, and the translation of its errors."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePath
from time import monotonic
from typing import Any, Self
from urllib.parse import quote

from eventsrc import progress
from eventsrc.errors import Damaged, DbuError, Newer, Unusable, WayOut
from eventsrc.log.watch import FileWatch, Stamp
from eventsrc.model import limits
from eventsrc.worded import Worded

APPLICATION_ID = int.from_bytes(b"DBU1")
FORMAT_VERSION = 3
_WAIT_SECONDS = 20
_POLL_SECONDS = 0.1
# No hash covers the header, and format 3 is one flipped bit away from both 1 and 2.
_IF_NOT_NEWER = WayOut("If no newer dbu has touched it, try", "salvage --ignore-format")
_HOW_TO_MEND = 'It cannot be repaired from the browser: see "Keeping a fight safe" in the manual.'

# `parent` repeats what the hashed body says, so that a timeline is found without decoding it.
SCHEMA = (
    "CREATE TABLE entries (number INTEGER PRIMARY KEY, parent INTEGER, hash BLOB, body BLOB)",
    "CREATE TABLE tip (count INTEGER, hash BLOB)",
    "CREATE TABLE seed (seed BLOB, checksum BLOB)",
    "CREATE TABLE snapshots (entry INTEGER PRIMARY KEY, model INTEGER, checksum BLOB, state BLOB)",
)


class Locked(Unusable):
    """Another writer holds the file's lock."""


class Database:
    def __init__(self, path: Path, *, any_thread: bool = False) -> None:
        """Connect to an existing file. Readers open it read-write too, to roll back a crash."""
        self.path = path
        self._any_thread = any_thread
        self._depth = 0
        self._absolute = path.absolute()
        self._watch = FileWatch(path)
        self._watching = False
        self._trusted: Stamp | None = None  # The file's stamp at the last successful check.
        self._connect()

    @classmethod
    def open(cls, path: Path, *, any_thread: bool = False) -> Self:
        """Open a file. With `any_thread`, the caller must let only one thread use it at a time."""
        database = cls(path, any_thread=any_thread)
        try:
            database._initialise()
            database._watching = True
            with suppress(Damaged):  # A later read reports the damage in more detail.
                database.check_unswapped()
        except DbuError:
            database.close()
            raise
        return database

    @classmethod
    def open_damaged(cls, path: Path, *, ignore_format: bool = False) -> Self:
        """Open a file for salvage. Only plain tables are read, since a view could run anything."""
        database = cls(path)
        try:
            database.run("PRAGMA trusted_schema = OFF")
            database.run("PRAGMA query_only = ON")
            # Without this, SQLite refuses the whole of a file that was cut short.
            database.run("PRAGMA writable_schema = ON")
            schema = database._schema()
            # An unknown table shows that the newer format number is real, and not a flipped bit.
            doubted = ignore_format and schema == set(SCHEMA)
            if (SCHEMA[0] in schema or database._has_our_id()) and not doubted:
                database._format(None if ignore_format else _IF_NOT_NEWER)
            if SCHEMA[0] not in schema:
                raise Unusable(f"{path} has no table of entries, so nothing in it can be saved.")
            database._connection.set_authorizer(_tables_only)
        except Damaged as error:
            database.close()
            raise Unusable(str(error)) from None  # Damaged would advise salvaging again.
        except DbuError:
            database.close()
            raise
        return database

    @classmethod
    def create(cls, path: Path) -> Self:
        """Create the schema in an empty file."""
        database = cls(path)
        database._configure()
        with database.transaction():
            database.run(f"PRAGMA application_id = {APPLICATION_ID}")
            database.run(f"PRAGMA user_version = {FORMAT_VERSION}")
            for statement in SCHEMA:
                database.run(statement)
        return database

    def close(self) -> None:
        self._connection.close()

    def check_unswapped(self) -> None:
        """Raise an error if the file was replaced, unless by an up-to-date copy of this fight."""
        if self._depth or not self._watching:
            return
        self._trusted, stamp = None, self._watch.stamp()
        self._query("PRAGMA shrink_memory")  # Empties the cache of pages.
        if stamp.file != self._file:
            stale = self._connection
            self._connect()
            stale.close()
        if not self._initialised:
            self._initialise()
        self._watch.follow(self._query)
        self._trusted = stamp

    def check_afresh(self) -> None:
        """Repeat every check of `open`, and check that the file is still the same fight."""
        self._initialised = False
        self.check_unswapped()

    def claim_format(self) -> None:
        """Mark the file with this format on each write, so that an older dbu asks for an upgrade.

        This also detects a newer dbu that has written to the file since it was opened.
        """
        if self._format() < FORMAT_VERSION:
            self.run(f"PRAGMA user_version = {FORMAT_VERSION}")

    def damaged(self, what: str, *, plain: str = "") -> Damaged:
        """`what` follows the file's name in a shell. A page gets `plain`, or the way to mend it."""
        plain = plain or f"{self.path} is damaged or was edited. {_HOW_TO_MEND}"
        return Damaged(Worded(f"{self.path} {what}.", plain))

    def newer(self, how: str, way_out: WayOut | None = None) -> Newer:
        written, upgrade = f"{self.path} was written by a newer dbu", "Upgrade dbu to open it."
        message = Worded(f"{written}: {how}. {upgrade}", plain=f"{written}. {upgrade}")
        return Newer(message, way_out=way_out)

    def copy_to(self, empty: Path) -> None:
        """Copy a consistent snapshot of the database into an empty file."""
        try:
            self._connection.execute("VACUUM INTO ?", (str(empty.absolute()),))
        except sqlite3.OperationalError as error:
            raise Unusable(f"Cannot copy {self.path} to {empty}: {error}.") from None
        except (sqlite3.Error, UnicodeError) as error:
            raise self._translated(error) from None

    def run(self, statement: str, *values: object) -> list[Any]:
        if self._watching and not self._depth and self._watch.stamp() != self._trusted:
            self.check_unswapped()
        return self._query(statement, *values)

    @contextmanager
    def transaction(self, *, keep: bool = True, wait: float | None = None) -> Iterator[None]:
        """Hold the write lock, and store all or nothing. Transactions nest."""
        outermost = self._depth == 0
        if not (outermost or self._connection.in_transaction):
            raise Unusable(f"An earlier write to {self.path} failed. Nothing was written.")
        self.check_unswapped()  # Always check, as some disks keep only whole-second mtimes.
        if outermost:
            self._begin(_WAIT_SECONDS if wait is None else wait)
        else:
            self._query("SAVEPOINT inner")
        self._depth += 1
        kept = False
        try:
            locked = self._locked() if outermost and self._watching else None
            yield
            if keep:
                if locked:
                    self._commit(locked)
                else:
                    self._query("COMMIT" if outermost else "RELEASE inner")
                kept = True
        finally:
            self._depth -= 1
            # After some errors, such as a full disk, SQLite has already rolled back.
            if not kept and self._connection.in_transaction:
                self._query("ROLLBACK" if outermost else "ROLLBACK TO inner")
                if not outermost:
                    self._query("RELEASE inner")

    def _begin(self, wait: float) -> None:
        """Take the lock in short waits, as SQLite's own wait has no progress or Ctrl-C."""
        deadline, waits = monotonic() + wait, progress.waiting()
        try:
            self._wait_up_to(min(wait, _POLL_SECONDS))
            while not self._connection.in_transaction:
                try:
                    self._query("BEGIN IMMEDIATE")
                except Locked:
                    if monotonic() >= deadline:
                        raise
                    next(waits)
        except BaseException:
            self._connection.rollback()  # Ctrl-C may have arrived just after the lock was taken.
            raise
        finally:
            self._wait_up_to(_WAIT_SECONDS)

    def _wait_up_to(self, seconds: float) -> None:
        self._query(f"PRAGMA busy_timeout = {int(1000 * seconds)}")

    def _query(self, statement: str, *values: object) -> list[Any]:
        try:
            return self._connection.execute(statement, values).fetchall()
        except sqlite3.ProgrammingError:
            raise  # This is misuse of the connection, and not a problem with the file.
        except (sqlite3.Error, UnicodeError, OverflowError) as error:
            raise self._translated(error) from None

    def _locked(self) -> Stamp:
        """Check the file again once it is locked, since the wait may have been long."""
        stamp = self._watch.stamp()
        if stamp.file != self._file:
            raise self._watch.swapped("was replaced, just before a write")
        self._watch.follow(self._query)
        return stamp

    def _commit(self, locked: Stamp) -> None:
        """Commit, unless the file changed: copying over it ignores the lock that we hold."""
        if self._watch.stamp() != locked:
            raise self._watch.swapped("was replaced or changed in the middle of a write")
        tips = self._query("SELECT count, hash FROM tip LIMIT 1")
        self._query("COMMIT")
        self._watch.tip = tips[0] if tips else None

    def _connect(self) -> None:
        try:
            if not self._absolute.is_file():
                raise Unusable(
                    Worded(
                        f"There is no file {self.path}. Begin one with: dbu new {self.path}",
                        plain=f"There is no file {self.path}.",
                    )
                )
            file = self._watch.stamp().file
            self._connection = sqlite3.connect(
                uri(self._absolute),
                uri=True,
                timeout=_WAIT_SECONDS,
                isolation_level=None,
                check_same_thread=not self._any_thread,
            )
            self._file, self._initialised = file, False
            # So that a huge value in a stranger's file is refused before it is read.
            self._connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, limits.ENTRY_BYTES + 100_000)
        except OSError as error:
            raise Unusable(f"Cannot open {self.path}: {error.strerror}.") from None
        except sqlite3.Error as error:
            raise self._translated(error) from None

    def _initialise(self) -> None:
        self._check_format()
        self._configure()
        # Keep changes in memory until the commit, so they cannot damage a swapped-in file.
        self._query("PRAGMA cache_spill = OFF")
        self._initialised = True

    def _configure(self) -> None:
        # Not WAL: a copy of an open WAL file loses rows, and ARCs copy this file.
        # EXTRA is FULL plus a sync of the folder, since deleting the journal is the commit.
        self._query("PRAGMA journal_mode = DELETE")
        self._query("PRAGMA synchronous = EXTRA")
        # On macOS a plain sync leaves the data in the drive's cache. Other systems ignore this.
        self._query("PRAGMA fullfsync = ON")

    def _check_format(self) -> None:
        self._query("PRAGMA trusted_schema = OFF")
        if not self._has_our_id():
            if self._schema() == set(SCHEMA):
                raise self.damaged("is damaged: its header does not name dbu")
            raise self._not_ours()
        if self._format(_IF_NOT_NEWER) < 1 or self._schema() != set(SCHEMA):
            raise self.damaged("lacks its tables, or has tables or triggers not by dbu")

    def _has_our_id(self) -> bool:
        return self._query("PRAGMA application_id") == [(APPLICATION_ID,)]

    def _format(self, way_out: WayOut | None = None) -> int:
        """Return the file's format version. Raises Newer if this dbu does not know it."""
        [(version,)] = self._query("PRAGMA user_version")
        if version > FORMAT_VERSION:
            how = f"it is in format {version}, and this one reads up to {FORMAT_VERSION}"
            raise self.newer(how, way_out)
        return int(version)

    def _schema(self) -> set[object]:
        return {sql for (sql,) in self._query("SELECT sql FROM sqlite_master LIMIT 10")}

    def _not_ours(self) -> Unusable:
        return Unusable(
            Worded(
                f"{self.path} is not a dbu encounter, or its beginning is lost. "
                "Begin one with: dbu new NAME.dbu",
                plain=f"{self.path} is no fight or campaign, or its beginning is lost.",
            )
        )

    def _translated(self, error: Exception) -> Unusable:
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_NOTADB:
                return self._not_ours()
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                trouble = "is held by another program. Nothing was written; try again"
                return Locked(f"{self.path} {trouble}.")
            case sqlite3.SQLITE_FULL:
                trouble = "is on a full disk. Nothing was written; free some space and try again"
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                trouble = "or its folder is read-only. Nothing was written; work on a copy"
                if Path(f"{self.path}-journal").exists():  # A copy without it would be damaged.
                    trouble += f", and copy {self.path.name}-journal along with it"
            case sqlite3.SQLITE_IOERR:
                trouble = (
                    f"could not be read or written ({error}). Check the disk, then the last step"
                )
            case _:
                return self.damaged(f"is damaged: {error}")
        return Unusable(f"{self.path} {trouble}.")


def uri(absolute: PurePath) -> str:
    """Build a file URI by hand, as SQLite rejects what `as_uri` gives for a network share."""
    name = quote(os.fsencode(absolute.as_posix()), safe="/:")
    root = "" if name.startswith("/") else "/"  # A Windows drive letter needs a slash before it.
    return f"file://{root}{name}?mode=rw"


def _tables_only(_: int, *about: str | None) -> int:
    """Deny any access made by a view or trigger, which SQLite names in the last argument."""
    return sqlite3.SQLITE_DENY if about[-1] else sqlite3.SQLITE_OK
