"""Tell a fault of dbu's from a file that was made to cause one."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from eventsrc.errors import Damaged, DbuError, Newer
from projections.battlefield import fold

_SURPRISES = (LookupError, ValueError, ArithmeticError, TypeError, AssertionError, StopIteration)


@contextmanager
def suspecting(file: Callable[[], Path]) -> Iterator[None]:
    """Anyone can compute hashes, so a sealed entry may still tell of what no rule would do.

    Checking for that on every read would mean deciding every step again. It is done only when
    something has broken, and if the file is sound the error is ours, and stands.
    """
    try:
        yield
    except _SURPRISES as surprise:
        from eventsrc.integrity.verification import verify

        try:
            report = verify(path := file(), fold)
        except (Damaged, Newer) as damage:
            raise damage from None
        except DbuError:
            raise surprise from None
        if not report.differing:
            raise
        raise Damaged(
            f"{path} cannot be played: entry {report.disagreements[0].entry} is not what the "
            "rules make of its command. See `dbu verify`."
        ) from None
