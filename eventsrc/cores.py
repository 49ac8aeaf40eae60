"""Long work that falls into parts can use the machine's other cores.

Not `multiprocessing`, whose children run a program's main module again, and print their Ctrl-C.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from itertools import pairwise
from tempfile import TemporaryFile
from typing import IO, TypeVar

P = TypeVar("P")
R = TypeVar("R")

AT_HAND = min(4, os.cpu_count() or 1)
_CHILD = """
import gc, pickle, sys
gc.set_threshold(50_000)
sys.path, task = pickle.load(sys.stdin.buffer)
work, part = pickle.loads(task)
for result in work(part):
    pickle.dump(result, sys.stdout.buffer)
"""


def stretches(whole: range, cores: int, shortest: int) -> list[range]:
    """One for each core, but none too short to repay the start of a process."""
    count = max(1, min(cores, len(whole) // shortest))
    ends = (len(whole) * number // count for number in range(count + 1))
    return [whole[first:last] for first, last in pairwise(ends)]


def shared_out(work: Callable[[P], Iterable[R]], parts: Sequence[P]) -> Iterator[R]:
    """The results of each part, in order: the first made here, and each other in its own process.

    A part that fails there is done again here, so its error is raised as it would have been.
    """
    with ExitStack() as stack:
        spools = [stack.enter_context(TemporaryFile()) for _ in parts[1:]]
        children = [_started(work, *it, stack) for it in zip(parts[1:], spools, strict=True)]
        yield from work(parts[0])
        for part, child, spool in zip(parts[1:], children, spools, strict=True):
            if child.wait():
                yield from work(part)
                continue
            end = spool.seek(0, os.SEEK_END)
            spool.seek(0)
            while spool.tell() < end:
                yield pickle.load(spool)


def _started(
    work: Callable[[P], object], part: P, spool: IO[bytes], stack: ExitStack
) -> "subprocess.Popen[bytes]":
    """Its results wait on disk, so that a long fight is never held whole."""
    child = subprocess.Popen(
        [sys.executable, "-P", "-c", _CHILD],
        stdin=subprocess.PIPE,
        stdout=spool,
        stderr=subprocess.DEVNULL,
    )
    stack.enter_context(child)
    stack.callback(child.kill)
    assert child.stdin
    with child.stdin:
        pickle.dump((sys.path, pickle.dumps((work, part))), child.stdin)
    return child
