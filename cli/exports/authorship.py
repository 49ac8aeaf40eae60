"""Whether a file is an export of dbu's, just as dbu left it. In any doubt, it is not.

No mark can go inside a CSV or JSON Lines file, which programs parse, and a mark that survived an
edit would prove nothing. So the seal is the fraction of a second in the file's time, which is made
from its contents. A file that has no seal, being older or from a coarser disk, is ours if exporting
the fight again makes it.
"""

import os
import time
from contextlib import suppress
from hashlib import file_digest
from pathlib import Path

from cli.exports import Format, Order

_SECOND, _TICK = 1_000_000_000, 100  # In nanoseconds. NTFS keeps nothing finer than the tick.


def seal(path: Path) -> None:
    now = time.time_ns()
    sealed = now - (now - _fraction(_digest(path))) % _SECOND
    with suppress(OSError):  # Some shares let nobody set a time.
        os.utime(path, ns=(now, sealed))


def is_ours(path: Path, fresh: Path, form: Format, order: Order) -> bool:
    """`fresh`: what has just been made of the order."""
    digest = _digest(path)
    if path.stat().st_mtime_ns % _SECOND == _fraction(digest) or digest == _digest(fresh):
        return True
    with path.open("rb") as old, fresh.open("rb") as new:
        if old.read(form.signature) != new.read(form.signature):
            return False
    return form.recognises(path.read_bytes(), order)


def _fraction(digest: bytes) -> int:
    """Never none at all, which is what a coarse disk gives every file."""
    return (1 + int.from_bytes(digest) % (_SECOND // _TICK - 1)) * _TICK


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return file_digest(file, "sha256").digest()
