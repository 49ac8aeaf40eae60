"""The secrets of a fight in play, without reading its whole log for every call."""

from threading import Lock

from cli.table.seats import Seat
from cli.table.sight import Sight
from eventsrc.encounter import Encounter
from projections.frames.secrets import Keeper, Secrets


class Secrecy:
    def __init__(self) -> None:
        self._keeper, self._lock = Keeper(), Lock()
        self._read = (0, "")  # The last entry, and its receipt.

    def sight(self, seat: Seat, fight: Encounter) -> Sight:
        head = fight.head
        secrets = Secrets() if seat.is_arc else self._secrets(fight, head)
        return Sight(seat, fight.state_at(head), secrets)

    def _secrets(self, fight: Encounter, head: int) -> Secrets:
        with self._lock:
            count, receipt = self._read
            if count and (count > fight.count or fight.receipt(count) != receipt):
                self._keeper = Keeper()  # Another file has taken its place.
            secrets = self._keeper.secrets(fight, head)
            self._read = (count := fight.count), fight.receipt(count)
            return secrets
