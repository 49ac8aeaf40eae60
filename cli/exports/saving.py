"""Put an export on disk whole or not at all, and never in the place of something precious."""

import os
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from cli.exports import authorship
from eventsrc.errors import Malformed, Unusable
from eventsrc.log.draft import replacing

Disposable = Callable[[Path, Path], bool]  # Of the file in the way, and the new export.

_SQLITE = b"SQLite format 3\0"


def check(path: Path, *, replace: bool) -> None:
    with _writing(path):
        if not path.exists():
            return
        if not path.is_file():
            raise Malformed(f"{path} is not a plain file. Choose another name.")
        with path.open("rb") as file:
            if file.read(len(_SQLITE)) == _SQLITE:  # With -f, an encounter may have any name.
                raise Malformed(f"{path} holds an encounter or a database. Choose another name.")
    if not replace:
        raise Malformed(f"{path} already exists. Choose another name, or add --overwrite.")


def write(
    path: Path, content: Iterable[bytes], disposable: Disposable | None = None
) -> Path | None:
    """Gives the name under which what was there is now kept. Without `disposable`, nothing is."""
    kept = None
    with _writing(path):
        try:
            with replacing(path, _mode(path)) as draft:
                with draft.open("wb") as file:
                    file.writelines(content)
                authorship.seal(draft)
                if disposable and os.path.lexists(path) and _is_theirs(path, draft, disposable):
                    kept = _set_aside(path)
        except BaseException:
            if kept and not os.path.lexists(path):
                kept.rename(path)
            raise
    return kept


def _is_theirs(path: Path, fresh: Path, disposable: Disposable) -> bool:
    """dbu makes no links and protects no file, so either is somebody's doing."""
    found = path.lstat()
    if stat.S_ISLNK(found.st_mode) or not found.st_mode & stat.S_IWUSR:
        return True
    return found.st_size > 0 and not disposable(path, fresh)


def _mode(path: Path) -> int:
    """Nobody may read the export who could not read what it replaces."""
    return path.stat().st_mode & 0o666 | 0o600 if path.exists() else 0o666


def _set_aside(path: Path) -> Path:
    kept = _claim_name_beside(path)
    try:
        return path.replace(kept)
    except OSError:
        kept.unlink()
        raise


def _claim_name_beside(path: Path) -> Path:
    """By making the file, since a rename would replace one that had appeared meanwhile."""
    kept, number = path.with_stem(f"{path.stem}.kept"), 1
    while True:
        try:
            kept.touch(exist_ok=False)
        except FileExistsError:
            number += 1
            kept = path.with_stem(f"{path.stem}.kept-{number}")
        else:
            return kept


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Unusable(f"Cannot write {path}: {error.strerror}.") from None
