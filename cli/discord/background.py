"""Post while a table is served, on a thread of its own so that no step waits for Discord."""

from collections.abc import Callable
from pathlib import Path
from threading import Event, Thread
from time import monotonic
from typing import TYPE_CHECKING

from cli.discord.channel import Channel, connection_file
from cli.table.campaign.folder import stamp_of
from eventsrc.encounter import Encounter
from eventsrc.errors import DbuError
from projections.battlefield import fold

if TYPE_CHECKING:
    from cli.discord.sending import Present, Report, Sender

LOOK_SECONDS, FIRST_RETRY_SECONDS = 0.5, 1.0
_LAST_RETRY_SECONDS = 60.0
_UNCONNECTED = 5  # A fight with no webhook is looked at this many times less often.
_PARTING_SECONDS = 2.0  # For a reply on its way, without which its post would be repeated.


class BackgroundSender:
    """An idle table costs a look at its files' times: no file is opened, and nothing is sent."""

    def __init__(self, path: Path, tell: Callable[[str], None], present: "Present") -> None:
        self._path, self._tell, self._present = path, tell, present
        self._setting, self._fights = connection_file(path), list[Path]()
        self._stop, self._thread = Event(), Thread(target=self._run, daemon=True)
        self._sender: Sender | None = None
        self._told = ""

    def start(self) -> None:
        if not self._thread.ident:
            self._thread.start()

    def stop(self) -> None:
        self._stop.set()
        if self._thread.is_alive():
            self._thread.join(_PARTING_SECONDS)

    def _run(self) -> None:
        setting, settled, retry_at, delay = "", list[str](), 0.0, FIRST_RETRY_SECONDS
        while not self._stop.wait(LOOK_SECONDS if setting else LOOK_SECONDS * _UNCONNECTED):
            if setting != (setting := stamp_of(self._setting, settled=False)):
                settled, retry_at, delay = [], 0.0, FIRST_RETRY_SECONDS
            if not setting or monotonic() < retry_at:
                continue
            stamps = [stamp_of(it) for it in (self._path, *self._fights)]
            if stamps == settled and all(stamps):
                continue
            if self._send():
                settled, delay = stamps, FIRST_RETRY_SECONDS
            else:
                retry_at, delay = monotonic() + delay, min(delay * 2, _LAST_RETRY_SECONDS)
        if self._sender:
            self._sender.close()

    def _send(self) -> bool:
        """Whether nothing is left to send."""
        try:
            report = self._attempt()
        except DbuError as error:
            self._say(f"Posting to Discord is paused. {error}")
            return False
        except Exception as error:  # Its text might hold the address, and the thread must go on.
            self._say(f"Posting to Discord is paused by a fault in dbu ({type(error).__name__}).")
            return False
        for notice in report.notices:
            self._tell(notice)
        if report.outcome != "busy":
            self._fights = report.files
            self._say(report.trouble)
        return report.outcome not in ("busy", "waiting")

    def _attempt(self) -> "Report":
        from cli.discord.sending import Sender  # Only a table with a webhook loads httpx.

        self._sender = self._sender or Sender(self._present, self._stop)
        with Encounter.open(self._path, fold) as log:
            channel = Channel.of(log)
        return self._sender.send(channel)

    def _say(self, trouble: str) -> None:
        if self._told != trouble and trouble:
            self._tell(trouble)
        self._told = trouble
