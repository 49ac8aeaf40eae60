"""Lets the work that the whole table waits for go first, since threads share one core."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Lock

from cli.table.seats import ARC
from cli.table.service import Table

_LONGEST_WAIT_SECONDS = 0.25  # So that one slow or rate-limited seat cannot hold up the others.


class Priority:
    def __init__(self) -> None:
        self._urgent = 0
        self._clear = asyncio.Event()

    @contextmanager
    def urgent(self) -> Iterator[None]:
        self._urgent += 1
        self._clear.clear()
        try:
            yield
        finally:
            self._urgent -= 1
            if not self._urgent:
                self._clear.set()

    async def give_way(self) -> None:
        if self._urgent:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._clear.wait(), _LONGEST_WAIT_SECONDS)


class AwaitedSeats:
    """The seats that must act or answer. Every open page asks after a step, so it is cached."""

    def __init__(self, table: Table) -> None:
        self._table, self._lock = table, Lock()
        self._receipt, self._names = "", frozenset[str]()

    def names(self) -> frozenset[str]:
        with self._lock, self._table.log(ARC) as fight:
            if (receipt := fight.receipt()) != self._receipt:
                state = fight.state_at()
                actors = [state.question.who] if state.question else state.acting
                seats = (it.with_minions(state) for it in self._table.seats())
                self._names = frozenset(it.name for it in seats if any(map(it.plays, actors)))
                self._receipt = receipt
            return self._names
