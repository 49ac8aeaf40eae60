"""A table that is paused while its file is damaged."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from cli.table.choices import Choice
from cli.table.outcomes import Outcome
from cli.table.requests import Request
from cli.table.safekeeping import Safekeeping
from cli.table.seats import ARC, Seat
from cli.table.service import Table
from eventsrc.encounter import Encounter
from eventsrc.errors import Damaged, DbuError


class CheckedTable(Table):
    def __init__(self, unchecked: Table, safekeeping: Safekeeping) -> None:
        @contextmanager
        def opened() -> Iterator[Encounter]:
            safekeeping.raise_if_damaged()
            try:
                with unchecked.log(ARC) as fight:
                    yield fight
            except Damaged:  # This read came before the next check, which knows the way out.
                safekeeping.check()
                safekeeping.raise_if_damaged()
                raise

        super().__init__(unchecked.path, opened, unchecked.close)
        self._safekeeping = safekeeping

    def submit(
        self, seat: Seat, request: Request | Choice, expected: int | None = None, key: str = ""
    ) -> Outcome:
        self._safekeeping.check()
        outcome = super().submit(seat, request, expected, key)
        # The reply shows the writer a new last entry, which their next write may name as seen.
        with suppress(DbuError), self._fight() as fight:
            self._seen_entries.note(fight, fight.count)
        return outcome
