"""Long work that falls into parts can use the machine's other cores.

Not `multiprocessing`, whose children run a program's main module again, and print their Ctrl-C.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from itertools import pairwise
from typing import TypeVar

P = TypeVar("P")
R = TypeVar("R")

AT_HAND = min(4, os.cpu_count() or 1)
_CHILD = """
import gc, pickle, sys
gc.set_threshold(50_000)
sys.path, task = pickle.load(sys.stdin.buffer)
work, part = pickle.loads(task)
pickle.dump(work(part), sys.stdout.buffer)
"""


def stretches(whole: range, cores: int, shortest: int) -> list[range]:
    """One for each core, but none too short to repay the start of a process."""
    count = max(1, min(cores, len(whole) // shortest))
    ends = (len(whole) * number // count for number in range(count + 1))
    return [whole[first:last] for first, last in pairwise(ends)]


def shared_out(work: Callable[[P], R], parts: Sequence[P]) -> Iterator[R]:
    """The work on each part, in order: the first here, and each other in a process of its own.

    A part that fails there is done again here, so its error is raised as it would have been.
    """
    with ExitStack() as stack:
        children = [_started(work, part, stack) for part in parts[1:]]
        yield work(parts[0])
        for part, child in zip(parts[1:], children, strict=True):
            assert child.stdout
            result = child.stdout.read()
            yield work(part) if child.wait() else pickle.loads(result)


def _started(work: Callable[[P], R], part: P, stack: ExitStack) -> "subprocess.Popen[bytes]":
    child = subprocess.Popen(
        [sys.executable, "-P", "-c", _CHILD],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
    stack.enter_context(child)
    stack.callback(child.kill)
    assert child.stdin
    with child.stdin:
        pickle.dump((sys.path, pickle.dumps((work, part))), child.stdin)
    return child
